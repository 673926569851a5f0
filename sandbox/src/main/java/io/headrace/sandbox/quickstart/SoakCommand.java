package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.jira.Soak;
import io.headrace.sandbox.jira.StreamCheck;
import io.headrace.simulator.jira.Deployment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "soak",
        description =
                "Kills an exactly-once worker and a default one with kill -9, side by side, while a simulated Jira"
                        + " keeps changing. Fails if a row is lost or left behind, or repeated under exactly-once.")
final class SoakCommand implements Callable<Integer> {
    private static final int ISSUES = 5_000;

    @Option(names = "--kills", description = "For each of the two workers. Default: 20.")
    private int kills = 20;

    @Option(names = "--deployment", description = "cloud (the default) or data_center.")
    private Deployment deployment = Deployment.CLOUD;

    @Option(names = "--seed", description = "The seed of the site and its edits. Default: 1.")
    private long seed = 1;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        Path directory = Project.newRunDirectory("soak");
        System.out.println("Logs: " + directory);
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try (Broker broker = Broker.start(directory)) {
            List<Callable<Boolean>> soaks = List.of(() -> soak(broker, true), () -> soak(broker, false));
            boolean passed = true;
            for (Future<Boolean> soak : threads.invokeAll(soaks)) {
                passed &= soak.get();
            }
            return passed ? 0 : 1;
        } finally {
            threads.shutdownNow();
        }
    }

    private boolean soak(Broker broker, boolean exactlyOnce) throws Exception {
        String mode = exactlyOnce ? "exactly-once" : "at-least-once";
        List<StreamCheck.Count> counts = new Soak(
                        deployment, exactlyOnce, Soak.Pace.DEFAULT_WORKER, ISSUES, kills, seed)
                .run(broker, mode, kill -> System.out.println(mode + ": kill " + kill + " of " + kills));
        System.out.print(counts.stream()
                .map(count -> "%s, %s: %d records, %d rows lost, %d left behind, %d records repeated%n"
                        .formatted(
                                mode,
                                count.stream(),
                                count.records(),
                                count.lost(),
                                count.leftBehind(),
                                count.repeated()))
                .collect(Collectors.joining()));
        return counts.stream().allMatch(count -> count.isExact() && !(exactlyOnce && count.repeated() > 0));
    }
}
