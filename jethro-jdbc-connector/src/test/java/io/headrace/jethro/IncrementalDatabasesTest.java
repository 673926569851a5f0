package io.headrace.jethro;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IncrementalDatabasesTest {
    @TempDir
    private Path folder;

    @AutoClose
    private final Rig rig =
            new Rig().set("incremental.column", "v", "import.query", "SELECT id FROM t WHERE $CONDITIONS");

    @ParameterizedTest
    @EnumSource
    void lateRowsArriveOnce(TestDatabase database) {
        database.fill(rig, folder).splitBy("id", 2).set("incremental.start", "2020-01-02 10:00");
        String rows = IntStream.rangeClosed(1, 1100)
                .mapToObj(id -> "(" + id + ", '" + LocalDate.of(2020, 1, 1).plusDays(id) + " 10:00:00')")
                .collect(joining(", "));
        execute(
                "CREATE TABLE t (id INTEGER, v "
                        + (database == TestDatabase.MYSQL || database == TestDatabase.MARIADB
                                ? "DATETIME)"
                                : "TIMESTAMP)"),
                "INSERT INTO t VALUES (0, '2020-01-02 09:59:59'), " + rows);
        rig.trigger("1");

        execute("INSERT INTO t VALUES (1101, '2022-06-01 10:00:00'), (1102, NULL), (1103, '2207-01-01 00:00:00')");
        rig.trigger("2");
        execute("INSERT INTO t VALUES (1104, '2027-01-01 00:00:00')");
        rig.trigger("3").trigger("4");

        assertThat(sentIds()).isEqualTo(Rig.ids(1104));
    }

    @Test
    void aTransactionThatCommitsLateArrivesBelowInfinity() throws SQLException {
        String url = PostgreSql.newDatabase("CREATE TABLE t (id SERIAL, v TIMESTAMPTZ DEFAULT now())");
        rig.onUrl(url).set("jethro.username", PostgreSql.USER);
        try (var slow = DriverManager.getConnection(url, PostgreSql.USER, "");
                var statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO t DEFAULT VALUES");
            execute("INSERT INTO t (v) VALUES (now()), ('infinity')");
            rig.trigger("1");
            slow.commit();
        }

        rig.trigger("2").trigger("3");

        assertThat(sentIds()).isEqualTo(Rig.ids(3));
    }

    @Test
    void aSearchPathSetOnTheServerHasItsOwnWatermark() throws SQLException {
        String url = PostgreSql.newDatabase(
                "CREATE TABLE t AS SELECT 1 id, 1 v", "CREATE SCHEMA s", "CREATE TABLE s.t AS SELECT 1 id, 1 v");
        rig.onUrl(url).set("jethro.username", PostgreSql.USER).trigger("1");

        execute("ALTER DATABASE " + url.substring(url.lastIndexOf('/') + 1) + " SET search_path = s");

        assertThat(rig.trigger("2").lastRun()).containsEntry("rows", "1");
    }

    private List<Object> sentIds() {
        return rig.records().stream()
                .map(record -> (Struct) record.value())
                .<Object>map(row -> ((Number) row.get(row.schema().fields().get(0))).intValue())
                .sorted()
                .toList();
    }

    private void execute(String... commands) {
        // DuckDB refuses a second connection with other options.
        rig.worker.stopTasks();
        Commands.run(
                rig.settings.get("jdbc.url"),
                rig.settings.get("jethro.username"),
                rig.settings.get("jethro.password"),
                commands);
    }
}
