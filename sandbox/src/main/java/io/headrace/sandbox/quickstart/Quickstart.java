package io.headrace.sandbox.quickstart;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;

/** The entry point behind {@code ./quickstart}. */
public final class Quickstart {
    private static volatile boolean interrupted;

    private Quickstart() {}

    public static void main(String[] arguments) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupted = true));
        System.exit(new CommandLine(new JiraCommand())
                .addSubcommand(new WarehouseCommand())
                .addSubcommand(new JethroCommand())
                .addSubcommand(new BenchCommand())
                .addSubcommand(new SoakCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(Quickstart::execute)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    // Ctrl-C ends the servers under whatever still talks to them.
                    if (!interrupted) {
                        command.getErr()
                                .println("\n" + (failure.getMessage() == null ? failure : failure.getMessage()));
                    }
                    return 1;
                })
                .execute(arguments));
    }

    /** An option before a subcommand goes to the Jira tour, which then does not run. */
    private static int execute(ParseResult parsed) {
        if (parsed.hasSubcommand() && !parsed.matchedOptions().isEmpty() && !parsed.isUsageHelpRequested()) {
            CommandLine command = parsed.subcommand().commandSpec().commandLine();
            throw new ParameterException(command, "Put the options after " + command.getCommandName() + ".");
        }
        return new RunLast().execute(parsed);
    }
}
