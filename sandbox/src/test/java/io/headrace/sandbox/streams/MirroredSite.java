package io.headrace.sandbox.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.ObjectRow;
import io.headrace.simulator.jira.SiteObjects;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** A simulated site, a connector that reads all its streams, and their topics. */
final class MirroredSite {
    private static final String STATUS_PERIODS = "issue_status_periods";

    private final AtomicReference<Duration> timeSkipped = new AtomicReference<>(Duration.ZERO);
    private final JiraSimulator jira;
    private final Connector connector;
    private final Topic status;
    private final Map<String, Topic> topics = new TreeMap<>();

    MirroredSite(Sandbox sandbox, Deployment deployment) {
        InstantSource time = () -> Instant.now().plus(timeSkipped.get());
        Clock clock = time.withZone(ZoneOffset.UTC);
        SimulatedSite site = sandbox.closeLater(SimulatedSite.serve(
                JiraSimulator.builder(deployment).issues(100).clock(clock)));
        jira = site.jira();
        objects().change("worklog_deleted");
        passHiddenMinute();
        String name = sandbox.name() + (site.isCloud() ? "-cloud" : "-dc");
        connector = sandbox.create(
                sandbox.worker(),
                name,
                site.config(Map.of(
                        "tasks.max", "2",
                        "streams", "*",
                        "stream.*.poll.interval", "2s",
                        "reconcile.interval", "2s",
                        "refresh.interval", "2s")));
        status = sandbox.topic(name + "-status");
        objects().names().forEach(stream -> topics.put(stream, sandbox.topic(name + "." + stream)));
        topics.put(STATUS_PERIODS, sandbox.topic(name + "." + STATUS_PERIODS));
    }

    SiteObjects objects() {
        return jira.objects();
    }

    /** Gives the streams that can change. */
    List<String> changeEachStream() {
        List<String> changed =
                objects().names().stream().filter(objects()::change).toList();
        passHiddenMinute();
        return changed;
    }

    /** Gives the streams whose rows can go. */
    List<String> deleteFromEachStream() {
        List<String> shrunk =
                objects().names().stream().filter(objects()::delete).toList();
        passHiddenMinute();
        return shrunk;
    }

    void awaitEqualTopics() {
        for (String stream : objects().names()) {
            Map<List<String>, String> truth = truth(stream);
            connector.awaitAsserted(() -> {
                Map<List<String>, JsonNode> rows = rows(stream);
                assertThat(rows.keySet()).as(stream).isEqualTo(truth.keySet());
                truth.forEach(
                        (key, label) -> assertThat(rows.get(key).valueStream().map(JsonNode::asText))
                                .as("%s %s", stream, key)
                                .anyMatch(text -> label.isEmpty() || text.equals(label)));
            });
        }
        Map<Long, String> statuses =
                jira.truth().issues().stream().collect(Collectors.toMap(IssueTruth::id, IssueTruth::status));
        connector.awaitAsserted(() -> assertThat(openPeriods()).isEqualTo(statuses));
    }

    void awaitSkipped(String... streams) {
        connector.awaitAsserted(() -> assertThat(status.compacted().values())
                .map(JsonNode::toString)
                .filteredOn(event -> event.contains("\"skipped\""))
                .map(event -> event.replaceFirst(".*no way to list (\\w+).*", "$1"))
                .containsExactlyInAnyOrder(streams));
    }

    /** Waits until the catalogue has been read from start to end, and the issues have been polled meanwhile. */
    void awaitWholeRound() {
        long rounds = jira.counters().requests("statuscategory");
        connector.await("a whole round", () -> jira.counters().requests("statuscategory") >= rounds + 2);
    }

    Map<String, Integer> recordCounts() {
        Map<String, Integer> counts = new TreeMap<>();
        topics.forEach((stream, topic) -> counts.put(stream, topic.messages().size()));
        return counts;
    }

    boolean hasTombstone(String stream) {
        return topics.get(stream).messages().stream().anyMatch(Message::isTombstone);
    }

    /** Jira's feed of deleted worklogs leaves out the last minute. */
    private void passHiddenMinute() {
        timeSkipped.updateAndGet(skipped -> skipped.plusSeconds(61));
    }

    private Map<List<String>, String> truth(String stream) {
        return objects().rows(stream).stream().collect(Collectors.toMap(ObjectRow::key, ObjectRow::label));
    }

    private Map<List<String>, JsonNode> rows(String stream) {
        Map<List<String>, JsonNode> rows = new HashMap<>();
        topics.get(stream).compacted().forEach((key, row) -> {
            List<String> identity = identifyingColumns(stream, key).stream()
                    .map(column -> row.path(column).asText())
                    .toList();
            assertThat(rows.put(identity, row))
                    .as("a second row %s in %s", identity, stream)
                    .isNull();
        });
        return rows;
    }

    /** The simulator knows a few kinds of row by other columns than those of their Kafka key. */
    private List<String> identifyingColumns(String stream, JsonNode key) {
        boolean cloud = jira.deployment() == Deployment.CLOUD;
        return switch (stream) {
            case "attachments", "comments", "worklogs" -> List.of("id");
            case "issue_changelogs" -> List.of("historyId", "itemIndex");
            case "sprint_issues" -> List.of("sprintId", "issueId");
            case "audit" -> List.of(cloud ? "id" : "summary");
            case "issue_custom_field_options" ->
                cloud ? List.of("fieldId", "contextId", "id") : List.of("fieldId", "id");
            default -> key.propertyStream().map(Map.Entry::getKey).toList();
        };
    }

    private Map<Long, String> openPeriods() {
        return topics.get(STATUS_PERIODS).compacted().values().stream()
                .filter(period -> period.path("endDate").isNull())
                .collect(Collectors.toMap(
                        period -> period.path("issueId").asLong(),
                        period -> period.path("status").asText(),
                        (first, second) -> first + " and " + second));
    }
}
