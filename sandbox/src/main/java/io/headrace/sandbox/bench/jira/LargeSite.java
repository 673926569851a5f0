package io.headrace.sandbox.bench.jira;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.Report;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A million issues, without latency, through a worker with a 512 MB heap. The worker exits if that runs out. */
final class LargeSite {
    private static final int ISSUES = 1_000_000;
    private static final int IDLE_POLLS = 10;
    private static final double SLOW_BYTES_PER_SECOND = 100_000;
    private static final Map<String, String> SETTINGS = Map.of("poll.interval", "1s");

    private LargeSite() {}

    static void growth(Bench bench) throws IOException, InterruptedException {
        Report report = bench.report();
        Worker worker = Workload.warmWorker(bench, new WorkerOptions().heapMegabytes(512), Map.of());
        WorkerMetrics metrics = bench.closeLater(new WorkerMetrics(worker));

        Workload tenth = new Workload(bench, JiraSimulator.cloud(), bench.scaled(ISSUES / 10));
        double tenthSeconds;
        try (Load load = tenth.start(worker, SETTINGS)) {
            tenthSeconds = describeLoad(report, tenth, load, metrics);
        }

        Workload whole = new Workload(bench, JiraSimulator.cloud(), bench.scaled(ISSUES));
        try (Load load = whole.start(worker, SETTINGS)) {
            double seconds = describeLoad(report, whole, load, metrics);
            report.atMost("Time for 10 times the issues", seconds / tenthSeconds, "x", 11);
            restart(report, whole.site.jira(), load);
            report.figure("Live heap after the restart", metrics.liveHeapBytes() / 1e6, "MB");
        }
    }

    private static double describeLoad(Report report, Workload workload, Load load, WorkerMetrics metrics)
            throws IOException, InterruptedException {
        double seconds = workload.await(load, SETTINGS);
        report.figure(
                workload.issues + " issues, in " + Report.number(seconds) + " s",
                workload.issues / seconds,
                "issues/s");
        report.figure("  Live heap", metrics.liveHeapBytes() / 1e6, "MB");
        report.atMost("  Ledger", (double) Workload.ledgerBytes(load) / workload.issues, "B/issue", 16);

        workload.site.jira().counters().reset();
        Thread.sleep(Duration.ofSeconds(IDLE_POLLS).toMillis());
        report.atMost(
                "  Requests of the idle task",
                (double) workload.site.jira().counters().requests() / IDLE_POLLS,
                "per poll",
                3);
        return seconds;
    }

    private static void restart(Report report, JiraSimulator jira, Load load) {
        List<Long> ids = jira.truth().ids("issuetype = Epic");
        long edited = ids.get(0);
        long deleted = ids.get(ids.size() - 1);
        try (Topic issues = load.stream("issues");
                Topic tombstones = load.stream("issues")) {
            load.connector().stop();
            issues.skip();
            tombstones.skip();
            jira.site().edit(edited, edit -> edit.summary("Edited"));
            jira.site().delete(deleted);
            double first = Responsiveness.secondsUntil(load, issues, edited, load.connector()::resume);
            double second = Responsiveness.secondsUntil(load, tombstones, deleted, () -> {});
            report.figure("From a restart to an edit made while stopped", first, "s");
            report.figure("From that restart to a tombstone, which takes a reconciliation", first + second, "s");
        }
    }

    static void slowBroker(Bench bench) throws IOException, InterruptedException {
        Report report = bench.report();
        Worker worker = bench.startWorker(new WorkerOptions().heapMegabytes(512));
        WorkerMetrics metrics = bench.closeLater(new WorkerMetrics(worker));
        Workload workload = new Workload(bench, JiraSimulator.cloud(), bench.scaled(ISSUES));
        Duration slowFor = Duration.ofSeconds(Math.max(20, bench.scaled(120)));

        bench.broker().throttleProducers(SLOW_BYTES_PER_SECOND);
        bench.closeLater(() -> bench.broker().throttleProducers(null));
        try (Load load = workload.start(worker, Map.of())) {
            Thread.sleep(slowFor.toMillis());
            report.figure(
                    "Issues in Kafka after " + slowFor.toSeconds() + " s at 100 kB/s",
                    (double) load.length("issues"),
                    "");
            report.figure("Live heap by then", metrics.liveHeapBytes() / 1e6, "MB");
            bench.broker().throttleProducers(null);
            report.figure(
                    "All " + workload.issues + " issues, with the throttle then lifted",
                    workload.await(load, Map.of()),
                    "s");
            report.figure("Live heap at the end", metrics.liveHeapBytes() / 1e6, "MB");
        }
    }
}
