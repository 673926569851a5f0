package io.headrace.jethro;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jethro.Fault;
import io.headrace.simulator.jethro.Fault.Kind;
import io.headrace.simulator.jethro.JethroServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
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

    /** Writers hold transactions open across runs, and commit them while a run is under way. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyCommittedRowArrivesDespiteLostConnectionsAndCrashes(int seed) throws SQLException {
        var random = new Random(seed);
        rig.table(0, "INTEGER", "n").splitBy(seed == 1 ? "v" : "id", 2).set("tasks.max", "2");
        List<Connection> writers = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            writers.add(rig.server.backDoor());
            writers.get(i).setAutoCommit(false);
        }
        int inserted = 0;
        var flushed = Map.copyOf(rig.worker.offsets());
        for (int round = 0; round < 8; round++) {
            for (Connection writer : writers) {
                int rows = 1 + random.nextInt(random.nextInt(4) == 0 ? 900 : 20);
                String value = List.of("n", "n", "n", "n - MOD(n, 50)", "n / 3", "NULL", "n + 1000000")
                        .get(random.nextInt(7));
                execute(
                        writer,
                        "INSERT INTO t SELECT n, %s FROM SYSTEM_RANGE(%d, %d) r(n)"
                                .formatted(value, inserted + 1, inserted + rows));
                inserted += rows;
            }
            writers.get(random.nextInt(4)).commit();
            if (random.nextInt(3) == 0) {
                rig.server.inject(new Fault(Kind.CUT, random.nextBoolean() ? "DESC" : "IS NOT NULL")
                        .afterRows(random.nextInt(10)));
            }
            String trigger = "round" + round;
            int statements = rig.server.statements().size() + random.nextInt(16);
            rig.set("trigger.id", trigger)
                    .start()
                    .until(() -> rig.server.statements().size() >= statements || completed(trigger));
            writers.get(random.nextInt(4)).commit();
            if (random.nextInt(3) == 0) {
                crashBackTo(flushed, random);
            } else {
                rig.until(() -> completed(trigger));
                flushed = Map.copyOf(rig.worker.offsets());
            }
        }
        for (Connection writer : writers) {
            writer.commit();
            writer.close();
        }

        rig.set("trigger.id", "last").start().until(() -> completed("last"));

        assertThat(new TreeSet<>(rig.column("id")).stream().toList()).isEqualTo(Rig.ids(inserted));
    }

    /** Each offset may or may not have been stored since the last flush. */
    private void crashBackTo(Map<Map<String, ?>, Map<String, Object>> flushed, Random random) {
        rig.worker.stopTasks();
        var lost = new Random(random.nextLong());
        flushed.keySet().stream()
                .sorted(comparing(key -> new TreeMap<>(key).toString()))
                .filter(key -> lost.nextBoolean())
                .forEach(key -> rig.worker.offsets().put(key, flushed.get(key)));
    }

    private boolean completed(String trigger) {
        return rig.events("firing-completed").stream().anyMatch(event -> event.containsValue("trigger:" + trigger));
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
