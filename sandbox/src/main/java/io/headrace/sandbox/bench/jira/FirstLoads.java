package io.headrace.sandbox.bench.jira;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.util.Map;

/** One first load of 100,000 issues, timed from the POST, to compare kinds of worker or releases. */
final class FirstLoads {
    private static final int ISSUES = 100_000;

    private FirstLoads() {}

    static void issuesAlone(Bench bench) throws IOException {
        time(bench, false, Map.of());
    }

    static void fourStreams(Bench bench) throws IOException {
        time(bench, true, Workload.FOUR_STREAMS);
    }

    private static void time(Bench bench, boolean latency, Map<String, String> settings) throws IOException {
        Worker worker = Workload.warmWorker(bench, new WorkerOptions(), settings);
        Workload workload = new Workload(bench, JiraSimulator.cloud(), bench.scaled(ISSUES));
        workload.site.jira().behaviour().latencyModel(latency);
        double rate = workload.issuesPerSecond(worker, settings);
        bench.report().figure(workload.issues + " issues", workload.issues / rate, "s");
        bench.report().figure("Their rate", rate, "issues/s");
    }
}
