package io.headrace.sandbox.quickstart;

import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(name = "quickstart", mixinStandardHelpOptions = true, scope = ScopeType.INHERIT)
final class JiraCommand {}
