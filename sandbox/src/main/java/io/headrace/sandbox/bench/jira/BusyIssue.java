package io.headrace.sandbox.bench.jira;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.Report;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Site;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** An issue with 20,000 comments that gets another every minute. */
final class BusyIssue {
    private static final int COMMENTS = 20_000;
    private static final long BUSY = 10_000;
    private static final long NEIGHBOUR = 10_001;
    private static final int ISSUES = 200;
    private static final int EDIT_SECONDS = 130;
    private static final int COMMENT_EVERY_SECONDS = 60;
    private static final int POLL_INTERVAL_SECONDS = 15;

    private static final String OFFSETS = "busy-issue-offsets";

    /** Longer than a poll, so that a second look at an edit is counted too. */
    private static final Duration QUIET = Duration.ofSeconds(17);

    private BusyIssue() {}

    static void run(Bench bench) throws IOException {
        Worker worker =
                Workload.warmWorker(bench, new WorkerOptions().property("offset.storage.topic", OFFSETS), Map.of());
        Workload workload = new Workload(bench, JiraSimulator.cloud(), ISSUES);
        Site site = workload.site.jira().site();
        site.edit(
                BUSY,
                issue -> IntStream.range(0, bench.scaled(COMMENTS)).forEach(n -> issue.addComment("Comment " + n)));
        try (Load load = workload.start(worker, Map.of());
                Topic issues = load.stream("issues");
                Topic offsets = bench.broker().topic(OFFSETS)) {
            load.connector().await("the load", Duration.ofHours(1), () -> load.length("issues") >= ISSUES);
            load.awaitQuiet(QUIET);
            issues.skip();
            Report report = bench.report();
            report.atMost(
                    "Offsets written for a comment on it",
                    offsetKilobytes(load, issues, offsets, site, BUSY),
                    "kB",
                    34);
            report.atMost(
                    "For a comment on its neighbour",
                    offsetKilobytes(load, issues, offsets, site, NEIGHBOUR),
                    "kB",
                    34);
            workload.withLatency();
            editOthers(report, load, issues, site);
        }
    }

    private static double offsetKilobytes(Load load, Topic issues, Topic offsets, Site site, long id) {
        offsets.skip();
        Responsiveness.secondsUntil(load, issues, id, () -> site.addComment(id, "One more"));
        load.awaitQuiet(QUIET);
        AtomicLong bytes = new AtomicLong();
        offsets.drain(message -> bytes.addAndGet(
                message.raw().serializedKeySize() + Math.max(0, message.raw().serializedValueSize())));
        issues.skip();
        return bytes.get() / 1000.0;
    }

    /** Edits another issue every second, so that one of them comes just after each poll. */
    private static void editOthers(Report report, Load load, Topic issues, Site site) {
        long start = System.nanoTime();
        Map<Long, Double> editedAt = new HashMap<>();
        List<Double> delays = new ArrayList<>();
        List<Double> busyArrivals = new ArrayList<>();
        AtomicInteger edits = new AtomicInteger();
        load.connector().await("all edits", Duration.ofHours(1), () -> {
            double now = (System.nanoTime() - start) / 1e9;
            if (edits.get() < Math.min(now, EDIT_SECONDS)) {
                int edit = edits.getAndIncrement();
                if (edit % COMMENT_EVERY_SECONDS == 0) {
                    site.addComment(BUSY, "Minute " + edit / COMMENT_EVERY_SECONDS);
                }
                site.edit(NEIGHBOUR + edit, issue -> issue.summary("Edited"));
                editedAt.put(NEIGHBOUR + edit, now);
            }
            issues.drain(message -> {
                long id = message.key().path("id").asLong();
                double arrival = (System.nanoTime() - start) / 1e9;
                if (id == BUSY) {
                    busyArrivals.add(arrival);
                }
                Optional.ofNullable(editedAt.remove(id)).ifPresent(edited -> delays.add(arrival - edited));
            });
            return delays.size() == EDIT_SECONDS && !busyArrivals.isEmpty();
        });
        report.atMost(
                "The slowest of " + delays.size() + " other edits, polling every 15 s",
                Collections.max(delays),
                "s",
                POLL_INTERVAL_SECONDS + 2);
        report.figure("The busy issue's first comment", busyArrivals.get(0), "s");
    }
}
