package io.headrace.sandbox.bench.jira;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.jirabaseline.JiraBaseline;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A generated site, and the rows that a complete load of it has. */
final class Workload {
    static final Map<String, String> FOUR_STREAMS = Map.of("streams", SimulatedSite.FOUR_STREAMS);

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int WARM_UP_ISSUES = 5_000;

    final SimulatedSite site;
    final int issues;
    private final Bench bench;
    private final Map<String, Long> rows;

    Workload(Bench bench, JiraSimulator.Builder builder, int issues) {
        this(bench, builder, issues, jira -> {});
    }

    /** @param edits made before the rows are counted */
    Workload(Bench bench, JiraSimulator.Builder builder, int issues, Consumer<JiraSimulator> edits) {
        this.bench = bench;
        this.issues = issues;
        this.site = bench.closeLater(SimulatedSite.serve(builder.issues(issues).seed(bench.seed())));
        edits.accept(site.jira());
        this.rows = site.rowCounts();
    }

    /** Starts a worker and lets its compiler see one load, as it has in any worker that has run for a minute. */
    static Worker warmWorker(Bench bench, WorkerOptions options, Map<String, String> settings) throws IOException {
        Worker worker = bench.startWorker(options, JiraBaseline.class);
        new Workload(bench, JiraSimulator.cloud(), bench.scaled(WARM_UP_ISSUES)).issuesPerSecond(worker, settings);
        return worker;
    }

    Workload withLatency() {
        site.jira().behaviour().latencyModel(true);
        return this;
    }

    Map<String, Long> rows() {
        return rows;
    }

    /** Starts the shipped configuration, with some settings changed, and counts requests from now. */
    Load start(Worker worker, Map<String, String> settings) {
        site.jira().counters().reset();
        return bench.start(worker, site.config(settings));
    }

    double issuesPerSecond(Worker worker, Map<String, String> settings) {
        try (Load load = start(worker, settings)) {
            return issues / await(load, settings);
        }
    }

    /** Checks the rows of each stream that is named in the settings, and the lists inside the issue records. */
    double await(Load load, Map<String, String> settings) {
        Map<String, Long> expected = new HashMap<>();
        for (String stream : settings.getOrDefault("streams", "issues").split(",", -1)) {
            Long count = rows.get(rawTwin(stream));
            if (count != null) {
                expected.put(stream, count);
            }
        }
        String issuesTopic = load.topicOf("issues");
        AtomicLong embedded = new AtomicLong();
        double seconds = load.await(expected, message -> {
            if (message.raw().topic().equals(issuesTopic)) {
                JsonNode issue = message.value();
                embedded.addAndGet(lengthOf(issue.path("comments")) + lengthOf(issue.path("worklog")));
            }
        });
        // The flat layout leaves a list to its own stream, if that is selected.
        boolean flat = "flat".equals(settings.get("record.layout"));
        long wanted = Stream.of("comments", "worklogs")
                .filter(list -> !(flat && expected.containsKey(list)))
                .mapToLong(list -> rows.getOrDefault(list, 0L))
                .sum();
        if (embedded.get() != wanted) {
            throw new IllegalStateException("The issues hold " + embedded + " of " + wanted + " comments and worklogs");
        }
        return seconds;
    }

    double requestsPerThousandIssues() {
        return site.jira().counters().requests() * 1000.0 / issues;
    }

    /** The size of the ledger's pages in Connect's offsets, before Base64. */
    static long ledgerBytes(Load load) {
        return load.connector().offsets().stream()
                .map(entry -> entry.at("/offset/entries").asText())
                .mapToLong(page -> Base64.getDecoder().decode(page).length)
                .sum();
    }

    /** The flat layout sends a list as JSON text. */
    private static long lengthOf(JsonNode list) {
        try {
            return (list.isTextual() ? JSON.readTree(list.textValue()) : list).size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String rawTwin(String stream) {
        return switch (stream) {
            case "domain.issues" -> "issues";
            case "domain.issue_comments" -> "comments";
            case "domain.issue_worklogs" -> "worklogs";
            default -> stream;
        };
    }
}
