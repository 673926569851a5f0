package io.headrace.sandbox.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.simulator.jethro.JethroServer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@BlackBox
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JethroImportIT {
    private Site.StandIn standIn;
    private Site.RealPostgres postgres;

    @BeforeAll
    void startDatabases(Sandbox sandbox) throws Exception {
        standIn = sandbox.closeLater(new Site.StandIn());
        postgres = sandbox.closeLater(new Site.RealPostgres());
    }

    @Test
    void fourTasksDeliverExactlyTheStandInsRows(Sandbox sandbox) throws Exception {
        Connector connector = deliversTheSample(sandbox, standIn);

        try (var metrics = new WorkerMetrics(sandbox.worker())) {
            assertThat(metrics.values(connector.name(), "split-rows"))
                    .containsExactlyInAnyOrder(5000d, 5000d, 5000d, 5000d, 0d);
            assertThat(metrics.sum(connector.name(), "splits-done")).isEqualTo(5);
            assertThat(metrics.sum(connector.name(), "items-done")).isEqualTo(Site.ROWS);
        }
        assertThat(List.of(
                        sandbox.worker().jvm().log(),
                        connector.offsets().toString(),
                        sandbox.statusTopic().messages().stream()
                                .map(Message::value)
                                .toList()
                                .toString()))
                .noneMatch(text -> text.contains(JethroServer.PASSWORD));
    }

    @Test
    void fourTasksDeliverExactlyPostgresqlsRows(Sandbox sandbox) throws Exception {
        deliversTheSample(sandbox, postgres);
    }

    @Test
    void postgresqlsTypesMapWhateverTheWorkersZone(Sandbox sandbox) throws Exception {
        postgres.postgres.load(
                "CREATE TABLE kinds AS SELECT * FROM (VALUES (TIMESTAMPTZ '1970-01-01 23:59:59.000001+00'), ('infinity'), ('1970-01-01 00:00:00+01')) v (id)");
        Connector connector = sandbox.create(postgres.config(
                "import.query",
                "SELECT id, id::date AS day, true AS flag, 1.50::numeric AS free, 1.5::numeric(4, 1) AS fixed, 7::smallint AS small,"
                        + " '\\x01'::bytea AS data, '{\"a\": 1}'::jsonb AS document, TIME '00:00:01' AS clock, 1234::money AS price,"
                        + " '00000000-0000-0000-0000-000000000001'::uuid AS uuid, ${path} AS path FROM kinds WHERE $CONDITIONS",
                "parameters",
                "path=C:\\temp"));
        Topic topic = sandbox.stream("sales");
        connector.await("three rows", () -> topic.messages().size() == 3);

        assertThat(topic.messages())
                .extracting(message -> message.value().get("id").asLong())
                .containsExactlyInAnyOrder(-3_600_000_000L, 86_399_000_001L, Long.MAX_VALUE);
        assertThat(topic.messages())
                .extracting(message -> message.value().toString())
                .contains(
                        "{\"id\":86399000001,\"day\":0,\"flag\":true,\"free\":\"1.50\",\"fixed\":1.5,\"small\":7,\"data\":\"AQ==\","
                                + "\"document\":\"{\\\"a\\\": 1}\",\"clock\":1000000,\"price\":\"$1,234.00\","
                                + "\"uuid\":\"00000000-0000-0000-0000-000000000001\",\"path\":\"C:\\\\temp\"}");
    }

    @Test
    void stoppingCancelsPostgresqlInMidResult(Sandbox sandbox) throws Exception {
        Connector connector = sandbox.create(postgres.config("import.query", postgres.heldQuery(), "tasks.max", "1"));
        connector.await("four held queries", () -> postgres.waiting() == 4);

        connector.stop();

        connector.await("no held query", () -> postgres.waiting() == 0);
    }

    @Test
    void aRestartRepeatsNeitherAScheduleNorATrigger(Sandbox sandbox) throws Exception {
        Connector connector = sandbox.create(standIn.config(
                "import.query",
                        "SELECT id, ${time} AS fired, ${day} AS fired_on, ${cause} AS cause FROM sales WHERE id <= 2 AND $CONDITIONS",
                "tasks.max", "2",
                "schedules", "often",
                "schedule.often.cron", "*/2 * * * * ?",
                "schedule.often.parameters", "cause=schedule"));
        Topic topic = sandbox.stream("sales");
        connector.await("two firings", () -> rows(topic, "schedule").size() >= 4);
        connector.patch(Map.of("trigger.id", "now", "trigger.parameters", "cause=trigger"));
        connector.await("the trigger", () -> rows(topic, "trigger").size() == 2);

        connector.stop();
        int before = rows(topic, "schedule").size();
        connector.resume();
        connector.await("two more firings", () -> rows(topic, "schedule").size() >= before + 4);

        assertThat(rows(topic, "trigger")).hasSize(2);
        assertThat(rows(topic, "schedule"))
                .doesNotHaveDuplicates()
                .allSatisfy(row -> assertThat(row.get("fired").asText())
                        .startsWith(row.get("fired_on").asText())
                        .matches(".*[02468]\\.0{6}"));
    }

    private static List<JsonNode> rows(Topic topic, String cause) {
        return topic.messages().stream()
                .map(Message::value)
                .filter(row -> row.get("cause").asText().equals(cause))
                .toList();
    }

    private static Connector deliversTheSample(Sandbox sandbox, Site site) throws Exception {
        Connector connector = sandbox.create(site.config("tasks.max", "4"));
        Topic status = sandbox.statusTopic();
        connector.awaitRunning(4);
        connector.await(
                "the end of the run",
                () -> !Site.details(status, "run-finished").isEmpty());

        Topic topic = sandbox.stream("sales");
        connector.await("every row", () -> topic.messages().size() >= Site.ROWS);
        assertThat(topic.messages().stream()
                        .map(message -> message.value().toString())
                        .sorted()
                        .toList())
                .isEqualTo(LongStream.rangeClosed(1, Site.ROWS)
                        .mapToObj(JethroImportIT::sampleRow)
                        .sorted()
                        .toList());
        assertThat(Site.details(status, "run-finished").get(0).get("outcome").asText())
                .isEqualTo("success");
        return connector;
    }

    private static String sampleRow(long id) {
        return "{\"id\":%d,\"quantity\":%s,\"discount\":%s,\"amount\":%s,\"product\":\"Product %d\",\"sold_at\":%d}"
                .formatted(
                        id,
                        id % 10 == 0 ? "null" : id % 10,
                        id % 4 / 8.0,
                        id * 7919 % 100_000 / 100.0,
                        id % 997,
                        Instant.parse("2026-01-01T00:00:00Z").toEpochMilli() * 1000 + id * 1_000_003);
    }
}
