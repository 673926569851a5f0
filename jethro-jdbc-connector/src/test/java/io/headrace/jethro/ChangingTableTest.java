package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.simulator.jethro.Fault;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that change, and connections that end, while a run reads. */
class ChangingTableTest {
    private static final int ROWS = 30_000;
    private static final String END_CONNECTIONS =
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";

    /** The short queue holds the readers up whenever the test does not poll. */
    @AutoClose
    private final Rig rig = new Rig().set("queue.max.bytes", "64KB");

    /** Gives the start of the second. */
    private Runnable startFirstOfTwoTasks() {
        List<Map<String, String>> tasks =
                rig.splitBy("v", 2).set("tasks.max", "2").taskConfigs();
        rig.worker.start(new JethroSourceTask(), tasks.get(0));
        return () -> rig.worker.start(new JethroSourceTask(), tasks.get(1));
    }

    private String onPostgresql(String... commands) {
        String url = PostgreSql.newDatabase(commands);
        rig.onUrl(url).set("jethro.username", PostgreSql.USER);
        return url;
    }

    private String onMariaDb(String... commands) {
        String url = MariaDb.newDatabase(commands);
        rig.onUrl(url).set("jethro.username", MariaDb.USER, "jdbc.driver.class", "com.mysql.cj.jdbc.Driver");
        return url;
    }

    private void startReading() {
        rig.start().until(() -> !rig.records().isEmpty());
    }

    @Test
    void changedColumnsFailTheRunAndARestartSendsTheNewOnes() {
        String url = onPostgresql(
                "CREATE TABLE t AS SELECT n id, 'ssn'::text ssn, 'mail'::text email FROM generate_series(1, " + ROWS
                        + ") n");
        startReading();
        PostgreSql.execute(url, END_CONNECTIONS, "ALTER TABLE t DROP ssn, ADD country text");

        assertThatThrownBy(() -> rig.untilFirings(1)).hasMessageContaining("columns changed");
        assertThat(rig.column("ssn")).containsOnly("ssn");
        assertThat(new HashSet<>(rig.run().column("id"))).hasSize(ROWS);
        assertThat(new HashSet<>(rig.column("email"))).containsOnly("mail");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noRowIsMissedThoughRowsSwapPlaces(boolean snapshotEnds) {
        String url = onPostgresql("CREATE TABLE t AS SELECT n id, n v FROM generate_series(1, " + ROWS + ") n");
        rig.splitBy("v", 2);
        startReading();
        PostgreSql.execute(url, "UPDATE t SET v = " + (ROWS + 1) + " - v", snapshotEnds ? END_CONNECTIONS : "SELECT 1");

        assertThat(new HashSet<>(rig.untilFirings(1).column("id"))).hasSize(ROWS);
        assertThat(rig.records().size() > ROWS).as("rows are repeated").isEqualTo(snapshotEnds);
    }

    @Test
    void aSplitThatStartsLateReadsTheSameSnapshot() {
        String url = onPostgresql("CREATE TABLE t AS SELECT n id, n v FROM generate_series(1, 100) n");
        Runnable startSecond = startFirstOfTwoTasks();
        rig.until(() -> rig.records().size() == 50);
        PostgreSql.execute(url, "UPDATE t SET v = 101 - v");
        startSecond.run();

        assertThat(rig.untilFirings(1).column("id")).containsExactlyInAnyOrderElementsOf(Rig.ids(100));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 200})
    void aTableRewrittenUnderTheSnapshotIsReadAgain(int nulls) {
        String url = onPostgresql(
                "CREATE TABLE t AS SELECT n id, n v FROM generate_series(1, 100) n",
                "INSERT INTO t SELECT -n, NULL FROM generate_series(1, " + nulls + ") n");
        Runnable startSecond = startFirstOfTwoTasks();
        // Each of the first task's splits holds a lock until its end is acknowledged.
        rig.until(() ->
                rig.worker.offsets().keySet().containsAll(List.of(Map.of("split", "0"), Map.of("split", "nulls"))));
        PostgreSql.execute(url, "ALTER TABLE t ALTER v TYPE integer USING v + 0");
        startSecond.run();

        assertThat(rig.untilFirings(1).column("id")).containsAll(Rig.ids(100));
    }

    @Test
    void withoutSnapshotsRowsThatChangeSplitsStillArrive() {
        String url = onMariaDb("CREATE TABLE t (id INT, v INT)", "INSERT INTO t SELECT seq, seq FROM seq_1_to_100");
        Runnable startSecond = startFirstOfTwoTasks();
        rig.until(() -> rig.records().size() == 50);
        MariaDb.execute(url, "UPDATE t SET v = 101 - v");
        startSecond.run();

        assertThat(rig.untilFirings(1).column("id")).containsAll(Rig.ids(100));
    }

    @Test
    void aResumedSplitOfAnEnumLosesNoRow() {
        onMariaDb(
                "CREATE TABLE t (id INT, v ENUM('small', 'large'))",
                "INSERT INTO t SELECT seq, 1 + seq % 2 FROM seq_1_to_" + ROWS);
        rig.splitBy("v", 1).start().until(() -> rig.records().size() >= 5000);

        assertThat(new HashSet<>(rig.run().column("id"))).hasSize(ROWS);
        assertThat(rig.lastRun()).as("read again as one split").doesNotContainKey("rows.nulls");
    }

    @Test
    void aRowUpdatedAfterItWasReadIsNotTruncated() {
        rig.table(30, "INTEGER", "n").set("post.run.query", "TRUNCATE TABLE t");
        Fault recheck = rig.server.inject(new Fault(Fault.Kind.HOLD, "^SELECT \\* (?!.*LIMIT)").afterRows(30));
        rig.start().until(recheck::reached).load("UPDATE t SET v = 0 WHERE id = 1");
        recheck.release();

        assertThatThrownBy(() -> rig.untilFirings(1)).hasMessageContaining("was not run: rows have changed");
        assertThat(rig.sent("TRUNCATE")).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "postgresql | CALL p()",
                "postgresql | /* nightly */ DO $$ BEGIN CALL p(); END $$",
                "mariadb | EXECUTE IMMEDIATE 'BEGIN NOT ATOMIC INSERT INTO t VALUES (1); COMMIT; DELETE FROM missing; END'",
                "mariadb | INSERT INTO t VALUES (1), (1)"
            })
    void aCommandThatFailsAfterACommitIsInDoubt(String server, String command) throws SQLException {
        String url = server.equals("mariadb")
                ? onMariaDb("CREATE TABLE t (id INT PRIMARY KEY) ENGINE=MyISAM")
                : onPostgresql(
                        "CREATE TABLE t (id INT)",
                        "CREATE PROCEDURE p() LANGUAGE plpgsql AS $$ BEGIN INSERT INTO t VALUES (1); COMMIT; DELETE FROM missing; END $$");
        rig.set("action.command", command);

        assertThat(rig.failure()).contains("may or may not have run");
        assertThat(rig.failure()).contains("may or may not have run");
        try (Connection connection = DriverManager.getConnection(url, rig.settings.get("jethro.username"), "");
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM t")) {
            count.next();
            assertThat(count.getInt(1)).isOne();
        }
    }
}
