package io.headrace.sandbox.bench.jira;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Report;
import io.headrace.sandbox.bench.jira.WatchedSite.Access;
import io.headrace.sandbox.bench.jira.WatchedSite.Requests;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** How soon, and for how many requests, a deletion reaches Kafka. Six connectors are measured side by side. */
final class DeletionSpeed {
    private static final int SMALL = 2_000;
    private static final int LARGE = 1_000_000;
    private static final int SAMPLES = 20;
    private static final Duration SAMPLE_GAP = Duration.ofMillis(1_125);
    private static final int SCATTERED = 200;
    private static final int QUIET_POLLS = 2;
    private static final int REQUESTS_EACH = 40;

    private final WatchedSite site;
    private final Report report;
    private final double goalSeconds;
    private Requests ofTwoPolls = new Requests(0, 0);

    private DeletionSpeed(Bench bench, WatchedSite site) {
        this.site = site;
        this.report = bench.report();
        this.goalSeconds = 60.0 + (bench.usesDefaultWorker() ? WorkerOptions.DEFAULT_FLUSH.toSeconds() : 0);
    }

    static void sideBySide(Bench bench) throws IOException, InterruptedException, ExecutionException {
        // Simulated sites issue the same tokens, which one worker would take for one grant.
        Worker forSmall = bench.startWorker(new WorkerOptions());
        Worker forLarge = bench.startWorker(new WorkerOptions().heapMegabytes(2048));
        List<Callable<Boolean>> runs = new ArrayList<>();
        for (Access access : Access.values()) {
            // No issue starts as Blocked, and half are Done. Of fewer than 2,000, a loss of 200 would be held.
            runs.add(new DeletionSpeed(bench, new WatchedSite(bench, forSmall, access, SMALL, "Blocked"))::run);
            int large = Math.max(bench.scaled(LARGE), 3 * SMALL);
            runs.add(new DeletionSpeed(bench, new WatchedSite(bench, forLarge, access, large, "Done"))::run);
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CompletionService<Boolean> running = new ExecutorCompletionService<>(threads);
            runs.forEach(running::submit);
            for (int left = runs.size(); left > 0; left--) {
                running.take().get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private boolean run() throws InterruptedException {
        site.awaitLoad();
        site.passPolls(1);
        report.atMost(label("an idle poll"), site.passPolls(QUIET_POLLS).all() / QUIET_POLLS, "requests", 3);
        site.keepEditing();
        site.passPolls(1);
        ofTwoPolls = site.passPolls(QUIET_POLLS);

        report.atMost(label("one deletion"), costOf(site::delete).all(), "requests", REQUESTS_EACH);
        report.atMost(label("one issue leaving the filter"), costOf(site::close).all(), "requests", REQUESTS_EACH);
        staggered();

        double listing = site.pages();
        Requests scattered = costOf(() -> {
            for (int each = 0; each < SCATTERED; each++) {
                site.delete();
            }
        });
        report.figure(label("200 deletions, confirmations included"), scattered.all(), "requests");
        report.atMost(label("of those, finding them; goal: a listing"), scattered.searches(), "requests", listing);
        return true;
    }

    /** The samples span three polls, so that they meet every phase of one. */
    private void staggered() throws InterruptedException {
        List<Long> deleted = new ArrayList<>();
        List<Long> closed = new ArrayList<>();
        Requests cost = costOf(() -> {
            for (int each = 0; each < SAMPLES; each++) {
                deleted.add(site.delete());
                site.watchFor(SAMPLE_GAP);
                closed.add(site.close());
                site.watchFor(SAMPLE_GAP);
            }
        });
        report.atMost(label("deletion to Kafka, 95th percentile"), percentile95(deleted), "s", goalSeconds);
        report.atMost(label("leaving to Kafka, 95th percentile"), percentile95(closed), "s", goalSeconds);
        report.atMost(label("each of those 40"), cost.all() / (2 * SAMPLES), "requests", REQUESTS_EACH);
    }

    private interface Removals {
        void make() throws InterruptedException;
    }

    /** The requests beyond those of polls and edits, over the whole polls until every tombstone has arrived. */
    private Requests costOf(Removals removals) throws InterruptedException {
        Requests before = site.requests();
        int firstPoll = site.polls();
        removals.make();
        site.awaitTombstones();
        site.passPolls(1);
        return site.requests().minus(before).minus(ofTwoPolls.times((double) (site.polls() - firstPoll) / QUIET_POLLS));
    }

    private double percentile95(Collection<Long> ids) {
        double[] seconds =
                ids.stream().mapToDouble(site::secondsToTombstone).sorted().toArray();
        return seconds[(int) Math.ceil(seconds.length * 0.95) - 1];
    }

    private String label(String figure) {
        return site.name() + ": " + figure;
    }
}
