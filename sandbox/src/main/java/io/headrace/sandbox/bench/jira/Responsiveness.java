package io.headrace.sandbox.bench.jira;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.Report;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** Whether anything waits for longer than it must. */
final class Responsiveness {
    private static final long REQUEST_MILLIS = 300;
    private static final int POLL_INTERVAL_SECONDS = 15;
    private static final Map<String, String> ALL_STREAMS = Map.of("streams", "*");

    private Responsiveness() {}

    static void smallSite(Bench bench) throws IOException {
        Report report = bench.report();
        Worker worker = Workload.warmWorker(bench, new WorkerOptions(), Workload.FOUR_STREAMS);
        Workload workload = new Workload(bench, JiraSimulator.cloud(), 200).withLatency();
        Queue<Long> requestStarts = new ConcurrentLinkedQueue<>();
        workload.site.jira().beforeRequest(request -> requestStarts.add(System.currentTimeMillis()));
        report.note("Requests are taken to need the time during which at least one of them is in its first 300 ms.");

        long start = System.currentTimeMillis();
        Map<String, List<String>> errors = worker.validate(workload.site.config(ALL_STREAMS));
        if (!errors.isEmpty()) {
            throw new IllegalStateException("Validation failed: " + errors);
        }
        compare(report, "Validation", start, System.currentTimeMillis() - start, requestStarts);

        start = System.currentTimeMillis();
        try (Load load = workload.start(worker, ALL_STREAMS)) {
            workload.await(load, Workload.FOUR_STREAMS);
            load.awaitQuiet(Duration.ofSeconds(8));
            compare(report, "200 issues, all streams", start, Math.round(load.seconds() * 1000), requestStarts);
        }
    }

    private static void compare(Report report, String what, long start, long millis, Queue<Long> requestStarts) {
        List<Long> starts = requestStarts.stream()
                .filter(time -> time >= start && time < start + millis)
                .sorted()
                .toList();
        long needed = REQUEST_MILLIS;
        for (int i = 1; i < starts.size(); i++) {
            needed += Math.min(REQUEST_MILLIS, starts.get(i) - starts.get(i - 1));
        }
        report.figure(what + ", in " + starts.size() + " requests", millis / 1000.0, "s");
        report.atMost("Against the time that those requests need", (double) millis / needed, "x", 2);
        // The measure above forgives requests that wait for each other without need. This one does not.
        report.figure("Requests in flight, on average", (double) starts.size() * REQUEST_MILLIS / millis, "of 10");
    }

    static void editDuringLoad(Bench bench) throws IOException {
        Worker worker = Workload.warmWorker(bench, new WorkerOptions(), Map.of());
        // Large enough to be still loading when the edit is due, at any scale.
        Workload workload = new Workload(bench, JiraSimulator.cloud(), 30_000).withLatency();
        try (Load load = workload.start(worker, Map.of());
                Topic issues = load.stream("issues")) {
            load.connector().await("the first issue", () -> !issues.messages().isEmpty());
            long id = issues.messages().get(0).key().path("id").asLong();
            double seconds = secondsUntil(
                    load, issues, id, () -> workload.site.jira().site().edit(id, edit -> edit.summary("Edited")));
            bench.report().figure("Issues loaded by then, of " + workload.issues, (double) load.length("issues"), "");
            bench.report()
                    .atMost("From the edit to Kafka, polling every 15 s", seconds, "s", POLL_INTERVAL_SECONDS + 2);
        }
    }

    /** The time from an action until a consumer that has caught up reads the next record of an issue. */
    static double secondsUntil(Load load, Topic issues, long id, Runnable action) {
        long start = System.nanoTime();
        action.run();
        AtomicBoolean seen = new AtomicBoolean();
        load.connector().await("a record of issue " + id, Duration.ofHours(1), () -> {
            issues.drain(message ->
                    seen.compareAndSet(false, message.key().path("id").asLong() == id));
            return seen.get();
        });
        return (System.nanoTime() - start) / 1e9;
    }
}
