package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.jira.Soak;
import io.headrace.simulator.jira.Deployment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "soak",
        description = "Kills a worker with kill -9 while a simulated Jira keeps changing, exactly-once and then"
                + " at-least-once. Fails if an issue is lost, or repeated under exactly-once.")
final class SoakCommand implements Callable<Integer> {
    private static final int ISSUES = 20_000;

    @Option(names = "--kills", description = "For each of the two modes. Default: 20.")
    private int kills = 20;

    @Option(names = "--deployment", description = "cloud (the default) or data_center.")
    private Deployment deployment = Deployment.CLOUD;

    @Option(names = "--seed", description = "The seed of the site and its edits. Default: 1.")
    private long seed = 1;

    @Override
    public Integer call() throws IOException {
        Path directory = Project.newRunDirectory("soak");
        System.out.println("Logs: " + directory);
        boolean kept = true;
        try (Broker broker = Broker.start(directory)) {
            for (boolean exactlyOnce : List.of(true, false)) {
                String mode = exactlyOnce ? "exactly-once" : "at-least-once";
                Soak.Outcome outcome = new Soak(deployment, exactlyOnce, ISSUES, kills, seed)
                        .run(broker, mode, kill -> System.out.println(mode + ": kill " + kill + " of " + kills));
                System.out.printf(
                        "%s: %d records, %d issues lost, %d records repeated, %d deleted issues left in the topic%n",
                        mode,
                        outcome.records(),
                        outcome.mirror().lost().size(),
                        outcome.repeats(),
                        outcome.mirror().leftOver().size());
                kept &= outcome.mirror().lost().isEmpty() && !(exactlyOnce && outcome.repeats() > 0);
            }
        }
        return kept ? 0 : 1;
    }
}
