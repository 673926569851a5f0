package io.headrace.sandbox.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@BlackBox
class DomainLayerIT {
    private static final List<String> TABLES = List.of(("issues boards board_issues sprints board_sprints sprint_issues"
                    + " issue_comments issue_changelogs issue_worklogs issue_labels issue_assignees issue_relationships"
                    + " accounts")
            .split(" "));

    @Test
    void theManualsQueriesGiveEachPlatformsOwnFiguresAndNoKeyDangles(Sandbox sandbox) throws Exception {
        SimulatedSite cloud =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(120)));
        SimulatedSite dataCenter = sandbox.closeLater(
                SimulatedSite.serve(JiraSimulator.dataCenter().issues(60).seed(2)));
        dataCenter.jira().faults().add(Fault.status(403).on("/user").always());
        dataCenter.jira().catalogue().remove(Kind.BOARDS, 3);
        RetiredTracker tracker = sandbox.closeLater(new RetiredTracker(40));
        List<Ticket> tickets = new ArrayList<>(tracker.tickets());
        tickets.addAll(Ticket.of(cloud.jira(), 1));
        tickets.addAll(Ticket.of(dataCenter.jira(), 2));

        List<Connector> jiras = List.of(
                create(sandbox, "cloud", config(cloud, Map.of())),
                create(sandbox, "dc", config(dataCenter, Map.of("connection.id", "2", "tasks.max", "2"))));
        Map<Topic, String> tables = new HashMap<>();
        jiras.forEach(jira -> TABLES.forEach(table -> tables.put(topic(sandbox, jira, table), table)));
        for (String table : RetiredTracker.QUERIES.keySet()) {
            Connector jethro = create(sandbox, table, tracker.config(table));
            tables.put(topic(sandbox, jethro, table), table);
        }

        jiras.get(0).awaitAsserted(() -> {
            try (DomainDatabase database = new DomainDatabase()) {
                for (Map.Entry<Topic, String> table : tables.entrySet()) {
                    Collection<JsonNode> rows = table.getKey().compacted().values();
                    assertThat(rows).as(table.getKey().name()).isNotEmpty();
                    database.load(table.getValue(), rows);
                }
                for (var metric : Ticket.metrics(tickets).entrySet()) {
                    assertSame(metric.getKey(), database.metricByBoard(metric.getKey()), metric.getValue());
                }
                assertThat(database.danglingIds())
                        .containsKey("sprints.original_board_id")
                        .allSatisfy((key, ids) -> assertThat(ids).as(key).isEmpty());
            }
        });
    }

    @Test
    void whatIsRemovedGetsATombstoneAndARebuildWithOtherTasksIsIdentical(Sandbox sandbox) {
        SimulatedSite site =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(60)));
        Site jira = site.jira().site();
        long edited = jira.create("ALPHA", edit -> edit.labels("old").assign(3).sprints(1));
        long comment = jira.addComment(edited, "Soon gone");
        long deleted = jira.create("TO", edit -> edit.labels("old"));
        jira.addWorklog(deleted, 60);
        jira.edit(deleted, edit -> edit.transition("Done"));
        jira.link(edited, deleted);
        Connector live = create(sandbox, "live", config(site, Map.of("reconcile.interval", "2s")));
        awaitLoaded(sandbox, live, site);

        jira.delete(deleted);
        jira.edit(
                edited,
                edit -> edit.labels("new")
                        .assign(4)
                        .sprints(2)
                        .deleteComment(comment)
                        .move("BETA"));
        site.jira().catalogue().remove(Kind.BOARDS, 4);
        Connector rebuilt = create(sandbox, "rebuilt", config(site, Map.of("tasks.max", "3")));
        awaitLoaded(sandbox, rebuilt, site);

        live.awaitAsserted(() -> TABLES.forEach(table -> assertThat(compactedBytes(topic(sandbox, live, table)))
                .as(table)
                .isNotEmpty()
                .containsExactlyInAnyOrderEntriesOf(compactedBytes(topic(sandbox, rebuilt, table)))));
        assertThat(TABLES)
                .filteredOn(
                        table -> topic(sandbox, live, table).messages().stream().noneMatch(Message::isTombstone))
                .containsExactly("sprints", "accounts");
        assertThat(sandbox.broker().topicNames(rebuilt.name() + ".")).hasSameSizeAs(TABLES);
    }

    private static void awaitLoaded(Sandbox sandbox, Connector connector, SimulatedSite site) {
        int issues = site.jira().truth().ids().size();
        int placings = Ticket.of(site.jira(), 1).size();
        connector.await(
                "every issue, on its boards",
                () -> topic(sandbox, connector, "issues").compacted().size() == issues
                        && topic(sandbox, connector, "board_issues").compacted().size() == placings
                        && TABLES.stream()
                                .noneMatch(table -> topic(sandbox, connector, table)
                                        .compacted()
                                        .isEmpty()));
    }

    private static void assertSame(String metric, Map<String, Double> actual, Map<String, Double> expected) {
        assertThat(actual.keySet())
                .as(metric)
                .isEqualTo(expected.keySet())
                .anyMatch(board -> board.startsWith("jira:"))
                .anyMatch(board -> board.startsWith("jethro:"));
        expected.forEach((board, value) ->
                assertThat(actual.get(board)).as("%s of %s", metric, board).isCloseTo(value, within(1e-6)));
    }

    private static Map<String, String> compactedBytes(Topic topic) {
        Map<String, String> latest = new HashMap<>();
        for (Message message : topic.messages()) {
            latest.compute(
                    new String(message.raw().key(), UTF_8),
                    (key, earlier) -> message.isTombstone()
                            ? null
                            : new String(message.raw().value(), UTF_8));
        }
        return latest;
    }

    private static Map<String, String> config(SimulatedSite site, Map<String, String> changes) {
        Map<String, String> config = site.pointHere(Project.sampleConfig("jira-domain.json"));
        config.putAll(Map.of("poll.interval", "1s", "stream.domain.*.poll.interval", "2s"));
        config.putAll(changes);
        return config;
    }

    private static Connector create(Sandbox sandbox, String suffix, Map<String, String> config) {
        return sandbox.create(sandbox.worker(), sandbox.name() + "-" + suffix, config);
    }

    private static Topic topic(Sandbox sandbox, Connector connector, String table) {
        return sandbox.topic(connector.name() + ".domain." + table);
    }
}
