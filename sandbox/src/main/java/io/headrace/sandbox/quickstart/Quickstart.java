package io.headrace.sandbox.quickstart;

import picocli.CommandLine;

/** The entry point behind {@code ./quickstart}. */
public final class Quickstart {
    private Quickstart() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new JiraCommand())
                .addSubcommand(new JethroCommand())
                .addSubcommand(new BenchCommand())
                .addSubcommand(new SoakCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("\n" + (failure.getMessage() == null ? failure : failure.getMessage()));
                    return 1;
                })
                .execute(arguments));
    }
}
