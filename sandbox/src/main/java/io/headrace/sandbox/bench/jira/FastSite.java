package io.headrace.sandbox.bench.jira;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.Report;
import io.headrace.sandbox.bench.Rounds;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;

/** First loads from a site that answers at once. It shares the processors with the worker and the broker. */
final class FastSite {
    private static final String RATE = "issues/s";
    private static final String EXACTLY_ONCE = "Exactly-once";
    private static final String AT_LEAST_ONCE = "At-least-once";
    private static final String CEILING = "The ceiling: one task repeating the same records";
    private static final String FOUR = "Four streams";
    private static final String WITH_DOMAIN = "Four streams and the issue-owned domain streams";
    private static final String PERIODS = "issue_status_periods,issue_sprint_periods,issue_field_periods";
    private static final int WARMING_ROUNDS = 2;
    private static final int ATTACHMENT_BYTES = 5_000_000;

    private FastSite() {}

    static void cpu(Bench bench) throws IOException {
        Report report = bench.report();
        if (bench.usesDefaultWorker()) {
            report.note("Skipped: it compares the two kinds of worker. Run it without --default-worker.");
            return;
        }
        Workload workload = new Workload(bench, JiraSimulator.cloud(), bench.scaled(100_000));
        Worker worker = bench.startWorker(new WorkerOptions());
        Worker other = bench.startWorker(new WorkerOptions().exactlyOnce(false));
        Rounds rounds = new Rounds()
                .add(EXACTLY_ONCE, () -> workload.issuesPerSecond(worker, Map.of()))
                .add(CEILING, bench.ceiling(worker, workload.site.config(), "issues", workload.issues))
                .add(AT_LEAST_ONCE, () -> workload.issuesPerSecond(other, Map.of()))
                .run(WARMING_ROUNDS)
                .report(report, RATE);
        double exactlyOnce = rounds.median(EXACTLY_ONCE);
        report.atLeast("Share of the ceiling", 100 * exactlyOnce / rounds.median(CEILING), "%", 40);
        report.atLeast("Exactly-once against at-least-once", 100 * exactlyOnce / rounds.median(AT_LEAST_ONCE), "%", 70);
    }

    static void features(Bench bench) throws IOException {
        Report report = bench.report();
        Worker worker = bench.startWorker(new WorkerOptions());
        Workload workload = new Workload(bench, JiraSimulator.cloud().markedPeople(), bench.scaled(10_000));
        Map<String, String> pseudonyms = Map.of(
                "personal.data", "pseudonymize", "personal.data.key", "a key for the benchmark alone, long enough");
        Function<Map<String, String>, DoubleSupplier> load =
                settings -> () -> workload.issuesPerSecond(worker, settings);
        Function<String, DoubleSupplier> beside = streams -> load.apply(Map.of("streams", "issues," + streams));
        Rounds rounds = new Rounds()
                .add("Issues", load.apply(Map.of()))
                .add("Issues, flat", load.apply(Map.of("record.layout", "flat")))
                .add("Issues, as Markdown", load.apply(Map.of("text.format", "markdown")))
                .add("Issues, pseudonymized", load.apply(pseudonyms))
                .add("Issues, personal data dropped", load.apply(Map.of("personal.data", "drop")))
                .add("Issues and issue_events, which a first load leaves empty", beside.apply("issue_events"))
                .add("Issues, issue_field_values and issue_labels", beside.apply("issue_field_values,issue_labels"))
                .add("Issues and the three period streams", beside.apply(PERIODS))
                .add(FOUR, load.apply(Workload.FOUR_STREAMS))
                .add(WITH_DOMAIN, load.apply(SlowSite.WITH_DOMAIN_STREAMS))
                .run(WARMING_ROUNDS)
                .report(report, RATE);
        report.note(
                "Rows are counted only in the four streams and their domain twins. An issue's other rows commit with those.");
        report.atLeast(
                "With domain streams against without", 100 * rounds.median(WITH_DOMAIN) / rounds.median(FOUR), "%", 80);
        attachments(bench, worker);
        everyStream(bench, worker, workload, "nested");
        everyStream(bench, worker, workload, "flat");
    }

    private static void attachments(Bench bench, Worker worker) {
        Workload workload = new Workload(bench, JiraSimulator.cloud(), 0);
        JiraSimulator jira = workload.site.jira();
        long files = bench.scaled(100);
        for (int file = 0; file < files; file++) {
            jira.site().attach(jira.site().create("ALPHA"), "file.bin", ATTACHMENT_BYTES + file);
        }
        Map<String, String> settings = Map.of(
                "streams",
                "attachment_contents",
                "payload.store",
                bench.directory().resolve("payloads").toUri().toString());
        bench.closeLater(() ->
                FileUtils.deleteDirectory(bench.directory().resolve("payloads").toFile()));
        double seconds = bench.time(worker, workload.site.config(settings), Map.of("attachment_contents", files));
        bench.report()
                .figure(files + " attachments of 5 MB, to a folder", files * ATTACHMENT_BYTES / 1e6 / seconds, "MB/s");
    }

    private static void everyStream(Bench bench, Worker worker, Workload workload, String layout) {
        try (Load load = workload.start(worker, Map.of("streams", "*,domain.*", "record.layout", layout))) {
            workload.await(load, Map.of("streams", SimulatedSite.FOUR_STREAMS, "record.layout", layout));
            long records = load.awaitQuiet(Duration.ofSeconds(5));
            bench.report()
                    .figure(
                            "Every stream at once, " + layout + ", " + records + " records",
                            records / load.seconds(),
                            "records/s");
            bench.report()
                    .note("The time until each stream was complete (the rows of only the four above are checked):");
            int prefix = load.connector().name().length() + 1;
            load.secondsByTopic().entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .forEach(topic ->
                            bench.report().figure("  " + topic.getKey().substring(prefix), topic.getValue(), "s"));
        }
    }
}
