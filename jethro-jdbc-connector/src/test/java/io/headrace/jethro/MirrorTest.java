package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jethro.Fault;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MirrorTest {
    private final Rig rig = new Rig().set("mode", " Mirror", "key.columns", "id", "exactly.once.support", "required");
    private int runs;

    @AfterEach
    void stop() {
        rig.close();
    }

    @ParameterizedTest
    @CsvSource({"1, required", "4, required", "4, requested"})
    void aRunSendsOnlyWhatChangedOrWent(int splits, String exactlyOnce) {
        rig.table(300, "INTEGER", "n").splitBy("id", splits).set("exactly.once.support", exactlyOnce, "tasks.max", "4");
        assertThat(next("p.rows")).hasSize(300);
        assertThat(next("p.rows")).isEmpty();

        rig.load("UPDATE t SET v = NULL WHERE id = 7", "DELETE FROM t WHERE id = 8", "INSERT INTO t VALUES (-5, 1)");

        assertThat(next("p.rows"))
                .containsExactlyInAnyOrder(
                        "Struct{id=7} Struct{id=7}", "Struct{id=8} null", "Struct{id=-5} Struct{id=-5,v=1}");
        assertThat(rig.lastRun()).containsEntry("rows", "300").containsEntry("outcome", "success");
        rig.load("UPDATE t SET v = -1 WHERE id = 7");
        assertThat(next("p.rows")).containsExactly("Struct{id=7} Struct{id=7,v=-1}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'é''x'",
                "1.50::numeric",
                "1.5::numeric(4,2)",
                "true",
                "1.5::real",
                "'\\x00ff'::bytea",
                "'2026-03-08'::date",
                "'02:30'::time",
                "'2026-03-08 02:30:00.000001'::timestamp",
                "'2026-03-08 02:30+09'::timestamptz",
                "gen_random_uuid()",
                "9000000000"
            })
    void aTombstoneHasTheVeryKeyOfItsRow(String key) {
        String url = PostgreSql.newDatabase("CREATE TABLE t AS SELECT 1 AS id, " + key + " AS k");
        rig.onUrl(url).set("jethro.username", PostgreSql.USER, "key.columns", "k, id");
        next("p.rows");
        PostgreSql.execute(url, "DELETE FROM t");
        next("p.rows");

        assertThat(rig.records())
                .extracting(SourceRecord::key)
                .hasSize(2)
                .containsOnly(rig.records().get(0).key());
        assertThat(rig.records().get(1).value()).isNull();
    }

    @Test
    void aMassDisappearanceIsHeldUntilReleased() {
        rig.table(300, "INTEGER", "n");
        next("p.rows");
        rig.load("DELETE FROM t WHERE id > 150");

        assertThat(next("p.rows")).isEmpty();
        assertThat(rig.events("deletions-held"))
                .singleElement()
                .satisfies(event -> assertThat(event).containsEntry("rows", "150"));
        rig.load("DELETE FROM t WHERE id = 1");
        assertThat(next("p.rows")).containsExactly("Struct{id=1} null");
        rig.set("delete.release.until", "2200-01-01");
        assertThat(next("p.rows")).hasSize(150);
    }

    @Test
    void rowsThatANarrowerQueryLeavesOutAreNotHeld() {
        rig.table(300, "INTEGER", "n");
        next("p.rows");
        rig.set("import.query", "SELECT * FROM t WHERE id <= 100");

        assertThat(next("p.rows")).hasSize(200).allMatch(record -> record.endsWith("null"));
    }

    @Test
    void aRowTooLargeFailsTheRunWithTheRemedy() {
        rig.table(1, "VARCHAR", "REPEAT('x', 1100000)").set("trigger.id", "first");

        assertThat(rig.failure()).contains("payload.store");
    }

    @Test
    void aNewColumnSendsEveryRowAgain() {
        rig.table(20, "INTEGER", "n");
        next("p.rows");
        rig.set("import.query", "SELECT id, v AS renamed FROM t");

        assertThat(next("p.rows")).hasSize(20).allMatch(record -> record.contains("renamed="));
    }

    @Test
    void domainRowsGetTombstones() {
        rig.table(3, "INTEGER", "n")
                .set(
                        "key.columns",
                        null,
                        "domain.entity",
                        "issues",
                        "import.query",
                        "SELECT id, v AS story_point FROM t");
        assertThat(next("p.domain.issues")).hasSize(3);
        rig.load("DELETE FROM t WHERE id = 2");

        assertThat(next("p.domain.issues")).containsExactly("Struct{id=jethro:JethroIssue:1:2} null");
    }

    @ParameterizedTest
    @CsvSource({"'(2, 2)', id=2", "'(2, 9)', id=2", "'(4, 1), (4, 1)', id=4", "'(NULL, 1)', no value for id"})
    void aKeyThatIsNotUniqueFailsTheRunAndIsNamed(String rows, String named) {
        rig.table(3, "INTEGER", "n");
        next("p.rows");
        rig.load("DELETE FROM t WHERE id = 1", "INSERT INTO t VALUES " + rows).set("trigger.id", "next");

        assertThat(rig.failure()).contains(named, "key.columns");
        assertThat(rig.records()).allMatch(record -> record.value() != null);
    }

    @Test
    void anotherKeyIsRefused() {
        rig.table(3, "INTEGER", "n");
        next("p.rows");

        assertThat(rig.set("key.columns", "v", "trigger.id", "next").failure())
                .contains("key was (id", "delete the topic");
    }

    @Test
    void tooManyRowsAreRefusedBeforeAnyIsSent() {
        rig.onH2("SELECT 1").set("import.query", "SELECT x AS id FROM SYSTEM_RANGE(1, 10000001)");

        assertThat(rig.failure()).contains("over 10,000,000 rows");
        assertThat(rig.records()).isEmpty();
    }

    @Test
    void aLostConnectionRemovesNothingAndRepeatsNothing() {
        rig.table(3000, "INTEGER", "n").splitBy("id", 2);
        next("p.rows");
        rig.load("UPDATE t SET v = 0 WHERE id IN (1, 3000)");
        Fault lost = rig.server.inject(new Fault(Fault.Kind.CUT, "SELECT \\*.*id. <=.*").afterRows(700));

        assertThat(next("p.rows")).hasSize(2).noneMatch(record -> record.endsWith("null"));
        assertThat(lost.reached()).isTrue();
    }

    @Test
    void aLaterRunIsDividedByTheLedgerAndStillReadsEveryRow() {
        rig.table(20_000, "INTEGER", "n").splitBy("id", 3);
        next("p.rows");
        long cuts = rig.sent("headrace_cut");
        rig.load("INSERT INTO t VALUES (-1, 1), (900000, 1)", "DELETE FROM t WHERE id = 10000");

        assertThat(next("p.rows")).hasSize(3);
        assertThat(rig.sent("headrace_cut")).isEqualTo(cuts);
        assertThat(Stream.of("rows.0", "rows.1", "rows.2")
                        .map(rig.lastRun()::get)
                        .map(Integer::valueOf))
                .allSatisfy(rows -> assertThat(rows).isBetween(5_000, 8_000));
    }

    @Test
    void theLedgerTakesAtMostEightBytesARow() {
        rig.table(20_000, "INTEGER", "n");
        next("p.rows");

        long characters = rig.worker.offsets().entrySet().stream()
                .filter(offset -> "bucket".equals(offset.getKey().get("state")))
                .mapToLong(offset -> (offset.getValue().get("entries") + ""
                                + offset.getValue().get("stamp"))
                        .length())
                .sum();
        assertThat(characters * 3 / 4).isBetween(20_000L * 5, 20_000L * 8);
    }

    @Test
    void settingsThatAMirrorCannotKeepAreRefused() {
        rig.table(3, "INTEGER", "n");

        assertThat(new JethroSourceConnector().exactlyOnceSupport(rig.settings))
                .isEqualTo(ExactlyOnceSupport.SUPPORTED);
        assertThat(rig.splitBy("v", 2).problems()).containsKey("split.by");
        assertThat(rig.set("bounding.query", "SELECT MIN(v), MAX(v) FROM t").problems())
                .containsKey("bounding.query");
        rig.set("bounding.query", null);
        assertThat(rig.splitBy("id", 2).set("post.run.query", "DROP TABLE t").problems())
                .containsKey("post.run.query");
        assertThat(rig.set("incremental.column", "id").problems()).containsKey("incremental.column");
        assertThat(rig.set("incremental.column", null, "key.columns", null).problems())
                .containsKey("key.columns");
        assertThat(rig.set("mode", "incrementing").problems().get("mode")).contains("incremental.column");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUNCATE t; INSERT INTO t SELECT n, n FROM generate_series(1, 49) n",
                "ALTER TABLE t ALTER v TYPE integer USING v + 0",
                "UPDATE t SET v = 50 - v",
                "CREATE TABLE s AS TABLE t; DROP TABLE t; ALTER TABLE s RENAME TO t"
            })
    void aChangeUnderTheSnapshotIsNotTakenForDeletions(String change) throws SQLException {
        // The function hides PostgreSQL's own, to hold the run between its snapshot and its splits.
        String url = PostgreSql.newDatabase(
                "CREATE TABLE t AS SELECT n AS id, n AS v FROM generate_series(1, 50) n",
                "CREATE FUNCTION public.pg_export_snapshot() RETURNS text LANGUAGE sql AS 'SELECT pg_catalog.pg_export_snapshot() FROM pg_advisory_xact_lock_shared(1)'");
        rig.onUrl(url + "?currentSchema=public,pg_catalog")
                .set("jethro.username", PostgreSql.USER)
                .splitBy("v", 2);
        assertThat(next("p.rows")).hasSize(50);

        try (Connection holder = DriverManager.getConnection(url, PostgreSql.USER, "");
                Statement sql = holder.createStatement()) {
            sql.execute("DELETE FROM t WHERE id = 50; SELECT pg_advisory_lock(1)");
            rig.set("trigger.id", "held").start().until(() -> isAwaited(sql));
            sql.execute(change);
        }

        assertThat(rig.untilFirings(2).records().stream().skip(50).map(record -> record.key() + " " + record.value()))
                .containsExactly("Struct{id=50} null");
    }

    @Test
    void aSnapshotThatEndsBeforeTheSplitsBeginIsDoneWithout() {
        String url = PostgreSql.newDatabase(
                "CREATE TABLE t AS SELECT n AS id, n AS v FROM generate_series(1, 50) n",
                "CREATE FUNCTION public.pg_export_snapshot() RETURNS text LANGUAGE sql AS $$ SELECT '000000FF-000000FF-1' $$");
        rig.onUrl(url + "?currentSchema=public,pg_catalog")
                .set("jethro.username", PostgreSql.USER)
                .splitBy("v", 2);

        assertThat(next("p.rows")).hasSize(50);
        assertThat(rig.lastRun()).containsEntry("rows.0", "50");
    }

    private static boolean isAwaited(Statement lockHolder) {
        try (var waiting = lockHolder.executeQuery(
                "SELECT 1 FROM pg_stat_activity WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))")) {
            return waiting.next();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachDatabaseIsMirrored(TestDatabase database, @TempDir Path folder) {
        database.fill(
                        rig,
                        folder,
                        "CREATE TABLE t (id INTEGER, v INTEGER)",
                        "INSERT INTO t VALUES (1, 1), (2, 2), (3, 3)")
                .splitBy("id", 2);
        assertThat(next("p.rows")).hasSize(3);

        rig.set("action.command", "UPDATE t SET v = 0 WHERE id = 1; DELETE FROM t WHERE id = 3");
        assertThat(next("p.rows"))
                .map(record -> record.toLowerCase(Locale.ROOT))
                .containsExactlyInAnyOrder("struct{id=1} struct{id=1,v=0}", "struct{id=3} null");
    }

    /** Restarts the connector for one more run, and gives its records. */
    private List<String> next(String topic) {
        int before = rig.worker.records(topic).size();
        rig.trigger("run " + ++runs);
        return rig.worker.records(topic).stream()
                .skip(before)
                .map(record -> record.key() + " " + record.value())
                .toList();
    }
}
