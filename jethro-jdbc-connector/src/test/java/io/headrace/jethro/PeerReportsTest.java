package io.headrace.jethro;

import static io.headrace.jethro.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jethro.Fault;
import io.headrace.simulator.jethro.Fault.Kind;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Public bug reports against other JDBC importers, each reproduced against this one. */
class PeerReportsTest {
    private static final String READ = "^SELECT \\* .*ORDER BY";

    @AutoClose
    private final Rig rig = new Rig();

    /** confluentinc/kafka-connect-jdbc#598 */
    @Test
    void aRestartAmongTiesLosesNoneOfThem() {
        rig.table(26_000, "INTEGER", "CASE WHEN n <= 2000 THEN n ELSE 5000 END").splitBy("v", 1);
        rig.server.inject(new Fault(Kind.HOLD, READ).afterRows(14_000));

        rig.start().until(() -> rig.records().size() == 12_000).run();

        assertThat(new HashSet<>(rig.column("id"))).isEqualTo(new HashSet<>(ids(26_000)));
        assertThat(rig.records()).as("only the unfinished ties come twice").hasSize(36_000);
        assertThat(rig.lastRun()).containsEntry("rows", "26000");
    }

    /** confluentinc/kafka-connect-jdbc#1239 */
    @ParameterizedTest
    @ValueSource(ints = {3, 1001, 2500})
    void aLostConnectionAmongTiesLosesAndRepeatsNothing(int rowsBeforeTheCut) {
        rig.table(3000, "INTEGER", "(n + 2) / 3").splitBy("v", 1);
        Fault cut = rig.server.inject(new Fault(Kind.CUT, READ).afterRows(rowsBeforeTheCut));

        assertThat(rig.run().column("id").stream().sorted().toList()).isEqualTo(ids(3000));
        assertThat(cut.reached()).isTrue();
    }

    /** confluentinc/kafka-connect-jdbc#70 */
    @Test
    void theNewestRowIsSentOnceWithItsMicroseconds() {
        rig.table(1, "TIMESTAMP", "'2026-03-01 10:00:00.856665'").set("incremental.column", "v");

        rig.trigger("1").trigger("2").trigger("3");

        assertThat(rig.column("v")).containsExactly(micros("2026-03-01T10:00:00.856665Z"));
    }

    /** confluentinc/kafka-connect-jdbc#103 */
    @Test
    void theJvmsZoneChangesNeitherSqlNorRecords() {
        List<String> clocks = List.of(
                "1450-06-01T01:02:03.000004",
                "2026-03-08T02:30:00.000001",
                "2026-07-01T12:00:00.123456",
                "2026-11-01T01:30:00.999999");
        List<Long> expected = clocks.stream().map(clock -> micros(clock + "Z")).toList();
        String table =
                "CREATE TABLE t (\"v\" TIMESTAMP); INSERT INTO t VALUES ('" + String.join("'), ('", clocks) + "')";
        Set<Set<String>> statements = new HashSet<>();
        TimeZone original = TimeZone.getDefault();
        try {
            for (String zone : List.of("UTC", "Asia/Tokyo", "America/New_York")) {
                TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of(zone)));
                try (Rig jethro = new Rig();
                        Rig h2 = new Rig()) {
                    assertThat(jethro.load(table).splitBy("v", 4).run().column("v"))
                            .containsExactlyInAnyOrderElementsOf(expected);
                    assertThat(h2.onH2(table).splitBy("v", 4).run().column("v"))
                            .containsExactlyInAnyOrderElementsOf(expected);
                    statements.add(new HashSet<>(jethro.server.statements()));
                }
            }
        } finally {
            TimeZone.setDefault(original);
        }
        assertThat(statements).hasSize(1);
    }

    /** confluentinc/kafka-connect-jdbc#34 and #1170 */
    @Test
    void postgresqlIsStreamedAndItsConnectionLeftAloneMeanwhile() {
        rig.onUrl("jdbc:postgresql:strict")
                .set("jdbc.driver.class", StrictDriver.class.getName())
                .set("import.query", "SELECT CAST(x AS INTEGER) \"id\" FROM SYSTEM_RANGE(1, 5000) WHERE $CONDITIONS")
                .splitBy("id", 2);

        assertThat(rig.run().column("id").stream().sorted().toList()).isEqualTo(ids(5000));
    }

    /** confluentinc/kafka-connect-jdbc#1449 */
    @Test
    void aRestartRepeatsNothingAndRecordsNameTheirRun() {
        rig.table(10, "INTEGER", "n")
                .set("action.command", "INSERT INTO t VALUES (11, 11)", "heartbeat.interval", "100ms")
                .run();
        String first = rig.lastRun().get("run");
        int heartbeats = rig.events("heartbeat").size();

        rig.start().until(() -> rig.events("heartbeat").size() > heartbeats + 2);
        assertThat(rig.records()).hasSize(11);
        assertThat(rig.sent("INSERT")).isOne();

        rig.trigger("again");
        assertThat(rig.records().stream()
                        .map(record ->
                                record.headers().lastWithName("headrace.run").value())
                        .distinct())
                .containsExactly(first, rig.lastRun().get("run"));
    }

    /** confluentinc/kafka-connect-jdbc#1015 */
    @Test
    void lateRowsAtAndBelowTheHighestValueArrive() {
        rig.table(2, "INTEGER", "n * 2 + 97").set("incremental.column", "v").trigger("1");

        rig.load("INSERT INTO t VALUES (3, 100), (4, 101), (5, 102)")
                .trigger("2")
                .trigger("3");

        assertThat(rig.column("id")).containsExactlyInAnyOrder(1, 2, 3, 4, 5);
    }

    /** confluentinc/kafka-connect-jdbc#541 */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "TIMESTAMP | '1970-01-01', '1969-12-31 23:59:59.999999', '1400-01-01'",
                "INTEGER   | 0, -1, -2147483648",
                "BIGINT    | 0, -1, -9223372036854775808"
            })
    void noValueMeansNoPosition(String type, String values) {
        rig.table(3, type, "ARRAY[" + values + "][n]").splitBy("v", 3).set("incremental.column", "v");

        assertThat(rig.trigger("1").trigger("2").column("id")).containsExactlyInAnyOrder(1, 2, 3);
    }

    /** confluentinc/kafka-connect-jdbc#566 */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM t WHERE id <= 4 AND $CONDITIONS;",
                "SELECT * FROM t WHERE id <= 2 OR id < 5 AND $CONDITIONS -- it's $CONDITIONS; really",
                "select id from t where ($CONDITIONS or id = 9) and id < 5 order by id desc /* last */ ;\n",
                "SELECT DISTINCT (id + 1) / 2 AS id, 0 AS v FROM t WHERE id < 9 AND $CONDITIONS",
                "SELECT MAX(id) - 6 AS id, MOD(id, 4) AS v FROM t WHERE $CONDITIONS GROUP BY MOD(id, 4)",
                "SELECT q.id, '$CONDITIONS' AS note, q.v FROM (SELECT * FROM t WHERE $CONDITIONS) q WHERE q.id < 5"
            })
    void aQueryMeansTheSameWhenSplit(String query) {
        rig.table(10, "INTEGER", "-n").splitBy("v", 3).set("import.query", query);

        assertThat(rig.run().column("id")).containsExactlyInAnyOrderElementsOf(ids(4));
    }

    /** confluentinc/kafka-connect-jdbc#566 */
    @Test
    void aBrokenQueryFailsTheTask() {
        rig.table(1, "INTEGER", "n").set("import.query", "SELECT * FROM t WHERE id = = 1");

        assertThat(rig.failure()).contains("import.query", "Syntax error");
        assertThat(rig.lastRun()).containsEntry("outcome", "failure");
    }

    /** data-integrations/database-plugins#637 */
    @ParameterizedTest
    @CsvSource({"'NULLIF(MOD(n, 10), 0)', true", "'NULLIF(MOD(n, 10), 0)', false", "NULL, true", "NULL, false"})
    void rowsWithNoSplitValueAreRead(String value, boolean bounded) {
        rig.table(100, "INTEGER", value)
                .splitBy("v", 4)
                .set("bounding.query", bounded ? "SELECT MIN(v), MAX(v) FROM t" : null);

        assertThat(rig.run().column("id")).containsExactlyInAnyOrderElementsOf(ids(100));
    }

    /** apache/spark#16671 */
    @Test
    void skewedValuesAreBalancedByRows() {
        rig.table(4000, "BIGINT", "CASE WHEN n = 1 THEN 1000000000000 ELSE n END")
                .splitBy("v", 4)
                .set("tasks.max", "2");

        assertThat(rig.run().lastRun())
                .containsAllEntriesOf(Map.of(
                        "rows.0", "1000", "rows.1", "1000", "rows.2", "1000", "rows.3", "1000", "rows.nulls", "0"));
    }

    /** apache/spark#18800 */
    @Test
    void bothEndsOfBigintAreRead() {
        rig.table(3, "BIGINT", "ARRAY[-9223372036854775808, 0, 9223372036854775807][n]")
                .splitBy("v", 4)
                .set("bounding.query", "SELECT MIN(v), MAX(v) FROM t");

        assertThat(rig.run().column("v")).containsExactlyInAnyOrder(Long.MIN_VALUE, 0L, Long.MAX_VALUE);
    }

    /** apache/spark#12739 */
    @ParameterizedTest
    @CsvSource({"8, n - 1, 1", "8, 5, 8", "0, n, 0"})
    void narrowRangesAndEmptyTablesAreRead(int rows, String value, String inFirstSplit) {
        rig.table(rows, "INTEGER", value).splitBy("v", 8);

        assertThat(rig.run().column("id")).containsExactlyInAnyOrderElementsOf(ids(rows));
        assertThat(rig.lastRun()).containsEntry("outcome", "success").containsEntry("rows.0", inFirstSplit);
    }

    /** SQOOP-2949 */
    @Test
    void apostrophesInTextBoundsAreEscapedAndLookupsNeverSent() {
        rig.table(5, "VARCHAR", "ARRAY['D''Arcy', 'E${env:HOME}', 'F\\', 'N''Dour', 'O''Hara'][n]")
                .splitBy("v", 5)
                .set("bounding.query", "SELECT MIN(v), MAX(v) FROM t");

        assertThat(rig.run().column("id")).containsExactlyInAnyOrderElementsOf(ids(5));
        assertThat(rig.sent("'N''Dour'")).isPositive();
        assertThat(rig.sent("${")).isZero();
    }

    private static long micros(String instant) {
        Instant time = Instant.parse(instant);
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }
}
