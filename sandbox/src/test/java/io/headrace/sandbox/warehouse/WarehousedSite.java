package io.headrace.sandbox.warehouse;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.CodeLinks;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.ObjectRow;
import io.headrace.simulator.jira.SiteObjects;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.postgresql.util.PSQLState;

/** A simulated site, a connector that reads all its streams, and a sink that writes them to a database of their own. */
final class WarehousedSite {
    private static final Map<String, String> QUICK_ROUNDS = Map.of(
            "tasks.max",
            "2",
            "stream.*.poll.interval",
            "2s",
            "stream.domain.*.poll.interval",
            "2s",
            "reconcile.interval",
            "2s",
            "refresh.interval",
            "2s");

    private final AtomicReference<Duration> timeSkipped = new AtomicReference<>(Duration.ZERO);
    private final Sandbox sandbox;
    private final SimulatedSite site;
    private final String prefix;
    private final Warehouse warehouse;
    private final Connector source;
    private final Connector sink;

    /** @param script what happens in Jira before the connector starts */
    WarehousedSite(Sandbox sandbox, Deployment deployment, Consumer<JiraSimulator> script)
            throws IOException, SQLException {
        InstantSource time = () -> Instant.now().plus(timeSkipped.get());
        this.sandbox = sandbox;
        site = sandbox.closeLater(SimulatedSite.serve(
                JiraSimulator.builder(deployment).issues(100).clock(time.withZone(ZoneOffset.UTC))));
        script.accept(jira());
        new CodeLinks(jira())
                .link(jira().truth().ids().get(0), DomainTruth.REPOSITORY + "/-/commit/" + DomainTruth.SHA, "The fix");
        objects().change("worklog_deleted");
        passHiddenMinute();
        prefix = sandbox.name() + (site.isCloud() ? "_cloud" : "_dc");
        warehouse = sandbox.closeLater(new Warehouse(prefix));
        if (site.isCloud()) {
            // Here the sink completes the tables of views.sql. On Data Center it makes its own, and the views come
            // later.
            warehouse.createViews();
        }
        source = sandbox.create(sandbox.worker(), prefix, sourceConfig());
        sink = sandbox.closeLater(sandbox.worker().create(prefix + "-sink", warehouse.sinkConfig()));
    }

    /** The shipped source, pointed at this site. */
    Map<String, String> sourceConfig() {
        Map<String, String> config = site.pointHere(Project.sampleConfig(Warehouse.SOURCE_FILE));
        config.putAll(QUICK_ROUNDS);
        return config;
    }

    void changeSource(Map<String, String> changes) {
        source.patch(changes);
    }

    JiraSimulator jira() {
        return site.jira();
    }

    SiteObjects objects() {
        return jira().objects();
    }

    Warehouse warehouse() {
        return warehouse;
    }

    /** Waits for an assertion to hold, and gives up early if the sink fails. */
    void awaitAsserted(ThrowingRunnable assertion) {
        sink.awaitAsserted(assertion);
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

    /** Waits until the table of each raw stream has the site's rows and no others. */
    void awaitTablesEqualToSite() {
        objects().names().forEach(this::awaitTableEqualToSite);
        awaitRows(
                "SELECT issue_id, title FROM jira_remote_links",
                Stream.of(List.of(jira().truth().ids().get(0), "The fix")));
        awaitRows(
                "SELECT issue_id, status FROM jira_issue_status_periods WHERE end_date IS NULL",
                jira().truth().issues().stream().map(issue -> List.of(issue.id(), issue.status())));
        awaitRows(
                "SELECT issue_id, value FROM jira_issue_field_periods WHERE field_id = 'status' AND end_date IS NULL",
                jira().truth().issues().stream().map(issue -> List.of(issue.id(), issue.status())));
        awaitRows(
                "SELECT issue_id, sprint_id FROM jira_issue_sprint_periods WHERE end_date IS NULL",
                jira().truth().issues().stream()
                        .flatMap(issue -> issue.sprints().stream().map(sprint -> List.of(issue.id(), sprint.id()))));
        awaitRows(
                "SELECT issue_id, label FROM jira_issue_labels",
                jira().truth().issues().stream()
                        .flatMap(issue -> issue.labels().stream().map(label -> List.of(issue.id(), label))));
    }

    /** Waits until a query gives these rows, in any order. Cells are compared as text. */
    void awaitRows(String sql, Stream<? extends List<?>> expected) {
        List<List<String>> rows = expected.map(WarehousedSite::texts).toList();
        awaitAsserted(() -> assertThat(
                        query(sql).stream().map(row -> texts(row.values())).toList())
                .as(sql)
                .containsExactlyInAnyOrderElementsOf(rows));
    }

    void awaitSkipped(String... streams) {
        Topic status = sandbox.topic(prefix + "-status");
        source.awaitAsserted(() -> assertThat(status.compacted().values())
                .map(JsonNode::toString)
                .filteredOn(event -> event.contains("\"skipped\""))
                .map(event -> event.replaceFirst(".*no way to list (\\w+).*", "$1"))
                .containsExactlyInAnyOrder(streams));
    }

    /** Waits until the catalogue has been read from start to end, and the issues have been polled meanwhile. */
    void awaitWholeRound() {
        long rounds = jira().counters().requests("statuscategory");
        source.await("a whole round", () -> jira().counters().requests("statuscategory") >= rounds + 2);
    }

    Set<String> topics() {
        return sandbox.broker().topicNames(prefix + "_");
    }

    /** The number of records in the topic of each raw stream. */
    Map<String, Integer> recordCounts() {
        return objects().names().stream()
                .collect(toMap(
                        stream -> stream,
                        stream -> sandbox.topic(warehouse.table(stream))
                                .messages()
                                .size()));
    }

    /** Waits until every topic has a table with the same rows, cell for cell. */
    void awaitTablesEqualToTopics() {
        for (String topic : topics()) {
            awaitAsserted(() -> {
                Collection<JsonNode> records = sandbox.topic(topic).compacted().values();
                assertThat(query("SELECT * FROM " + topic).stream()
                                .map(WarehousedSite::cells)
                                .collect(toSet()))
                        .as(topic)
                        .isEqualTo(records.stream().map(WarehousedSite::cells).collect(toSet()));
            });
        }
    }

    private void awaitTableEqualToSite(String stream) {
        List<ObjectRow> truth = objects().rows(stream);
        String table = warehouse.table(stream);
        awaitAsserted(() -> {
            List<Map<String, Object>> rows = query("SELECT * FROM " + table);
            List<String> columns = identifyingColumns(stream);
            Map<List<String>, List<String>> byKey = rows.stream()
                    .collect(toMap(row -> texts(columns.stream().map(row::get).toList()), row -> texts(row.values())));
            assertThat(byKey.keySet())
                    .as(table)
                    .isEqualTo(truth.stream().map(ObjectRow::key).collect(toSet()));
            truth.stream()
                    .filter(row -> !row.label().isEmpty())
                    .forEach(row -> assertThat(byKey.get(row.key()))
                            .as("%s %s", table, row.key())
                            .contains(row.label()));
        });
    }

    /** A table that the sink has not made yet has no rows. */
    private List<Map<String, Object>> query(String sql) throws SQLException {
        try {
            return warehouse.query(sql);
        } catch (SQLException e) {
            if (PSQLState.UNDEFINED_TABLE.getState().equals(e.getSQLState())) {
                return List.of();
            }
            throw e;
        }
    }

    /** The simulator knows a few kinds of row by other columns than those of their key. */
    private List<String> identifyingColumns(String stream) throws SQLException {
        return switch (stream) {
            case "attachments", "comments", "worklogs" -> List.of("id");
            case "issue_changelogs" -> List.of("history_id", "item_index");
            case "sprint_issues" -> List.of("sprint_id", "issue_id");
            case "audit" -> List.of(site.isCloud() ? "id" : "summary");
            case "issue_custom_field_options" ->
                site.isCloud() ? List.of("field_id", "context_id", "id") : List.of("field_id", "id");
            default -> primaryKey(warehouse.table(stream));
        };
    }

    private List<String> primaryKey(String table) throws SQLException {
        SortedMap<Integer, String> columns = new TreeMap<>();
        try (Connection connection = warehouse.connect();
                ResultSet key = connection.getMetaData().getPrimaryKeys(null, null, table)) {
            while (key.next()) {
                columns.put(key.getInt("KEY_SEQ"), key.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(columns.values());
    }

    /** Jira's feed of deleted worklogs leaves out the last minute. */
    private void passHiddenMinute() {
        timeSkipped.updateAndGet(skipped -> skipped.plusSeconds(61));
    }

    private static List<String> texts(Collection<?> cells) {
        return cells.stream().map(String::valueOf).toList();
    }

    private static Map<String, String> cells(JsonNode record) {
        return record.propertyStream()
                .filter(cell -> !cell.getValue().isNull())
                .collect(toMap(Map.Entry::getKey, cell -> cell.getValue().asText()));
    }

    /** Times and dates as Connect's JSON has them. */
    private static Map<String, String> cells(Map<String, Object> row) {
        Map<String, String> cells = new HashMap<>();
        row.forEach((column, value) -> {
            if (value instanceof java.sql.Timestamp time) {
                cells.put(
                        column,
                        Long.toString(
                                time.toLocalDateTime().toInstant(ZoneOffset.UTC).toEpochMilli()));
            } else if (value instanceof java.sql.Date day) {
                cells.put(column, Long.toString(day.toLocalDate().toEpochDay()));
            } else if (value != null) {
                cells.put(column, value.toString());
            }
        });
        return cells;
    }
}
