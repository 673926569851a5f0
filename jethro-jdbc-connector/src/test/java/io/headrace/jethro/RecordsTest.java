package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jethro.Fault;
import io.headrace.simulator.jethro.Fault.Kind;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordsTest {
    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void jethrosTypesAreOptionalAndExact() {
        rig.load(
                "CREATE TABLE t (i INTEGER, b BIGINT, f REAL, d DOUBLE PRECISION, s VARCHAR, ts TIMESTAMP)",
                "INSERT INTO t VALUES (0, 9007199254740993, 0.1, 0.1, 'naïve', '1969-12-31 23:59:59.999999')",
                "INSERT INTO t VALUES (NULL, NULL, NULL, NULL, NULL, NULL)");

        List<SourceRecord> records = rig.run().records();

        assertThat(records.get(0).valueSchema().fields())
                .allMatch(field -> field.schema().isOptional())
                .extracting(field -> field.schema().type().getName())
                .containsExactly("int32", "int64", "float32", "float64", "string", "int64");
        assertThat(records)
                .extracting(RecordsTest::json)
                .containsExactly(
                        "{\"i\":0,\"b\":9007199254740993,\"f\":0.1,\"d\":0.1,\"s\":\"naïve\",\"ts\":-1}",
                        "{\"i\":null,\"b\":null,\"f\":null,\"d\":null,\"s\":null,\"ts\":null}");
        assertThat(records.get(0).key()).isNull();
    }

    @Test
    void millisecondsGiveConnectsTimestamp() {
        rig.table(1, "TIMESTAMP", "'1969-12-31 23:59:59.998999'").set("timestamp.precision", " Millis");

        SourceRecord record = rig.run().records().get(0);

        assertThat(record.valueSchema().field("v").schema().name())
                .isEqualTo("org.apache.kafka.connect.data.Timestamp");
        assertThat(json(record)).contains("\"v\":-2");
    }

    @Test
    void otherDatabasesTypesMap() {
        rig.onH2(
                "CREATE TABLE t AS SELECT TRUE a, CAST(7 AS SMALLINT) b, CAST(1.5 AS DECIMAL(6, 2)) c, DATE '1970-01-03' d,"
                        + " TIME '00:00:01' e, TIMESTAMP WITH TIME ZONE '1970-01-01 01:00:00.000001+01' f, X'01' g,"
                        + " CAST('00000000-0000-0000-0000-000000000001' AS UUID) h, CAST('long' AS CLOB) i, CAST(1.25 AS DECFLOAT) j, CAST(0.1 AS FLOAT(20)) k");

        assertThat(json(rig.run().records().get(0)))
                .isEqualTo("{\"A\":true,\"B\":7,\"C\":1.50,\"D\":2,\"E\":1000000,\"F\":1,\"G\":\"AQ==\","
                        + "\"H\":\"00000000-0000-0000-0000-000000000001\",\"I\":\"long\",\"J\":\"1.25\",\"K\":0.1}");
    }

    @Test
    void anUnknownTypeIsNamed() {
        assertThat(rig.onH2("CREATE TABLE t AS SELECT ROW(1, 2) tags").failure())
                .contains("TAGS", "ROW", "Cast it");
    }

    @Test
    void awkwardNamesBecomeFieldsAndKeys() {
        rig.table(1, "INTEGER", "2")
                .set(
                        "import.query",
                        "SELECT id \"order id\", v order_id, v \"1st\", v \"größe é\", v \"?\", v, v FROM t WHERE $CONDITIONS")
                .splitBy("Order Id", 2)
                .set("key.columns", "Order Id; _1st");

        SourceRecord record = rig.run().records().get(0);

        assertThat(record.valueSchema().fields())
                .extracting(Field::name)
                .containsExactly("order_id_2", "order_id", "_1st", "gro_e_e", "column", "v", "v_2");
        assertThat(record.key()).hasToString("Struct{order_id_2=1,_1st=2}");
    }

    @Test
    void chunksAreGzippedCsvFilesThatKeepNullAndEmptyApart(@TempDir Path store) throws IOException {
        rig.table(5, "VARCHAR", "ARRAY['a,\"b\"', '', NULL, 'd', 'e'][n]")
                .set("import.query", "SELECT v, '2026-01-02 03:04:05.000006'::TIMESTAMP AS at_time FROM t")
                .splitBy("id", 1)
                .set("csv.chunk.rows", "3", "payload.store", store.toUri().toString());
        rig.server.inject(new Fault(Kind.CUT, "ORDER BY").afterRows(4));

        List<String> files = new ArrayList<>();
        for (Object uri : rig.run().column("uri")) {
            try (var in = new GZIPInputStream(Files.newInputStream(Path.of(URI.create((String) uri))))) {
                files.add(new String(in.readAllBytes(), StandardCharsets.UTF_8)
                        .replace(",\"2026-01-02T03:04:05.000006Z\"\r\n", "|"));
            }
        }

        assertThat(files)
                .containsExactly("\"v\",\"at_time\"\r\n\"a,\"\"b\"\"\"|\"\"||", "\"v\",\"at_time\"\r\n\"d\"|\"e\"|");
        assertThat(rig.records())
                .extracting(record ->
                        record.headers().lastWithName("headrace.csv.rows").value())
                .containsExactly("3", "2");
    }

    @Test
    void aliasesFillADomainTable() {
        rig.table(1, "DOUBLE PRECISION", "7")
                .set("domain.entity", "Issues", "connection.id", "2")
                .set(
                        "import.query",
                        "SELECT id, v AS parent_issue_id, 'in progress' AS status, id AS story_point,"
                                + " '2026-01-01'::TIMESTAMP AS created_date, '2026-01-02'::TIMESTAMP AS resolution_date FROM t");

        SourceRecord record = rig.run().worker.records("p.domain.issues").get(0);

        assertThat(record.key()).hasToString("Struct{id=jethro:JethroIssue:2:1}");
        assertThat(json(record))
                .contains(
                        "\"parent_issue_id\":\"jethro:JethroIssue:2:7\"",
                        "\"status\":\"IN_PROGRESS\"",
                        "\"story_point\":1.0",
                        "\"lead_time_minutes\":1440",
                        "\"created_date\":1767225600000",
                        "\"origin_source\":\"rows\"",
                        "\"origin_key\":\"1\"");
    }

    @ParameterizedTest
    @CsvSource({
        "issues, type, Bug, BUG",
        "issues, type, user story, REQUIREMENT",
        "issues, type, Sub-task, SUBTASK",
        "issues, type, Epic, EPIC",
        "issues, original_type, Story, Story",
        "sprints, status, active, ACTIVE",
        "pull_requests, status, Merged, MERGED",
        "cicd_pipelines, status, in progress, IN_PROGRESS",
        "cicd_deployments, environment, production, PRODUCTION",
        "cicd_deployments, environment, eu-canary, eu-canary"
    })
    void aStandardValueIsSpeltAsQueriesExpectIt(String table, String column, String given, String sent) {
        rig.table(1, "VARCHAR", "'" + given + "'")
                .set("domain.entity", table, "import.query", "SELECT id, v AS " + column + " FROM t");

        Struct row =
                (Struct) rig.run().worker.records("p.domain." + table).get(0).value();

        assertThat(row.get(column)).isEqualTo(sent);
    }

    @Test
    void linkTablesAreKeyedByBothEnds() {
        rig.table(1, "VARCHAR", "'B'")
                .set("domain.entity", "board_issues", "import.query", "SELECT id AS issue_id, v AS board_id FROM t");

        assertThat(rig.run().worker.records("p.domain.board_issues").get(0).key())
                .hasToString("Struct{board_id=jethro:JethroBoard:1:B,issue_id=jethro:JethroIssue:1:1}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"SELECT v AS id FROM t | no value for id", "SELECT id, 'Closed' AS status FROM t | Closed"})
    void aDomainRowThatWouldMisleadFailsTheRun(String query, String problem) {
        assertThat(rig.table(1, "VARCHAR", "NULL")
                        .set("domain.entity", "issues", "import.query", query)
                        .failure())
                .contains(problem);
    }

    private static String json(SourceRecord record) {
        try (var converter = new JsonConverter()) {
            converter.configure(Map.of("schemas.enable", "false", "decimal.format", "NUMERIC"), false);
            return new String(
                    converter.fromConnectData(record.topic(), record.valueSchema(), record.value()),
                    StandardCharsets.UTF_8);
        }
    }
}
