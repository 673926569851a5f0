package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jethro.JethroServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest {
    @AutoClose
    private final Rig rig = new Rig().set("incremental.column", "v");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM t",
                "SELECT id FROM t",
                "SELECT id, v, ${time} AS loaded FROM t",
                "SELECT DISTINCT id, v FROM t"
            })
    void recentLateRowsArriveWithNoRepeat(String query) {
        rig.table(1500, "INTEGER", "n * 2").set("import.query", query).trigger("1");

        rig.load("INSERT INTO t VALUES (1501, 2999), (1502, 3000), (1503, NULL), (1504, 4000)")
                .trigger("2");
        rig.load("DELETE FROM t WHERE id = 1504", "INSERT INTO t VALUES (1505, 4000), (1506, NULL)")
                .trigger("3")
                .trigger("4");

        assertThat(rig.column("id").stream().sorted()).isEqualTo(Rig.ids(1506));
    }

    @Test
    void aSecondEqualRowArrives() {
        rig.table(1, "INTEGER", "7")
                .trigger("1")
                .load("INSERT INTO t VALUES (1, 7)")
                .trigger("2")
                .trigger("3");

        assertThat(rig.column("id")).containsExactly(1, 1);
    }

    @Test
    void aBackdatedRowRepeatsOnlyItsRange() {
        rig.table(6000, "INTEGER", "n").splitBy("id", 2).trigger("1");

        rig.load("INSERT INTO t VALUES (0, 4500)").trigger("2");

        assertThat(rig.column("id")).contains(0).hasSizeBetween(6001, 7002);
        assertThat(rig.trigger("3").lastRun()).containsEntry("rows", "0");
    }

    @Test
    void rowsArriveAfterOneDatedFarAhead() {
        rig.table(1, "TIMESTAMP", "'2207-01-01'").trigger("1");

        rig.load(
                        "INSERT INTO t SELECT n, DATEADD(SECOND, n, TIMESTAMP '2027-01-01 00:00:00') FROM SYSTEM_RANGE(2, 1200) r(n)")
                .trigger("2")
                .load("INSERT INTO t VALUES (1201, '2027-02-01')")
                .trigger("3");

        assertThat(rig.column("id").stream().sorted()).isEqualTo(Rig.ids(1201));
    }

    @Test
    void aLateRowArrivesThoughTheTriggerQueryGivesTheSameValue() {
        rig.table(2, "INTEGER", "n * 2")
                .set("trigger.query", "SELECT MAX(v) FROM t", "trigger.interval", "20ms")
                .run();

        rig.load("INSERT INTO t VALUES (3, 3)").untilFirings(2);

        assertThat(rig.column("id")).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void eachSetOfParametersHasItsOwnWatermark() {
        rig.table(4, "INTEGER", "n").set("import.query", "SELECT * FROM t WHERE MOD(id, 2) = ${region}");

        for (int run = 0; run < 4; run++) {
            rig.set("trigger.parameters", "region=" + run % 2 + "; unused=" + run)
                    .trigger("run" + run);
        }

        assertThat(rig.column("id")).containsExactlyInAnyOrder(1, 2, 3, 4);
    }

    @Test
    void eachDatabaseAndSchemaHasItsOwnWatermark() throws SQLException {
        String first = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
        String second = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
        for (String url : List.of(first, second)) {
            try (var connection = DriverManager.getConnection(url, JethroServer.USER, JethroServer.PASSWORD)) {
                execute(connection, "CREATE TABLE t AS SELECT 1 v; CREATE SCHEMA s; CREATE TABLE s.t AS SELECT 1 v");
            }
        }

        List<String> rows = Stream.of(first, second, second + ";SCHEMA=s", first + ";LOCK_TIMEOUT=5000")
                .map(url -> rig.onUrl(url)
                        .trigger(UUID.randomUUID().toString())
                        .lastRun()
                        .get("rows"))
                .toList();

        assertThat(rows).containsExactly("1", "1", "1", "0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "INTEGER   | n * 1000                                         | 3,000      | 2000",
                "TIMESTAMP | DATEADD(DAY, n, TIMESTAMP '2026-01-01 00:00:00') | 4 Jan 2026 | 2026-01-03"
            })
    void theStartLeavesOutOlderRowsUntilItIsLowered(String type, String value, String start, String lower) {
        rig.table(4, type, value).set("incremental.start", start).trigger("1");
        assertThat(rig.column("id")).containsExactlyInAnyOrder(3, 4);

        assertThat(rig.set("incremental.start", lower).trigger("2").column("id"))
                .containsExactlyInAnyOrder(2, 3, 4);
        assertThat(rig.set("incremental.start", "soon").problems()).containsOnlyKeys("incremental.start");
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
