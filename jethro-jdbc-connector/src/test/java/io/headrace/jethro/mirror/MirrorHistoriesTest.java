package io.headrace.jethro.mirror;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.Threads;
import io.headrace.jethro.run.RunSettings;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Planner;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.HistorySource;
import io.headrace.testkit.MirrorHistory;
import io.headrace.testkit.Seeds;
import io.headrace.testkit.SteppedWorker;
import io.headrace.testkit.WorkerClock;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Changes, crashes, restarts and recreated topics around the runs of a mirror of a real table. */
class MirrorHistoriesTest {
    @ParameterizedTest
    @EnumSource
    void theTopicComesToEqualTheTable(DeliveryMode mode) {
        Seeds.check("headrace.table.histories", 8, seed -> {
            SplittableRandom random = new SplittableRandom(seed);
            try (Table table = new Table(random)) {
                SteppedWorker worker =
                        new SteppedWorker(mode, WorkerClock.at(Instant.EPOCH), Map.of(), table::register);
                new MirrorHistory(random, worker, table, List.of(task -> task.step("run")), "mirror").check();
            }
        });
    }

    private static final class Table implements HistorySource, AutoCloseable {
        private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
        private final RunSettings settings = RunSettings.from(Map.of(
                "topic.prefix",
                "p",
                "reference.name",
                "rows",
                "jdbc.url",
                url,
                "mode",
                "mirror",
                "key.columns",
                "id",
                "import.query",
                "SELECT * FROM t WHERE $CONDITIONS",
                "split.by",
                "id",
                "num.splits",
                "2"));
        private final Database database =
                new Database(settings.connection(), 3, new Metrics(Clock.systemUTC()), Threads.withoutTask());
        private final Map<Integer, String> rows = new TreeMap<>();
        private final SplittableRandom random;
        private final Connection connection;
        private int added = 100;

        Table(SplittableRandom random) {
            this.random = random;
            try {
                connection = DriverManager.getConnection(url);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
            execute("CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR)");
        }

        void register(Jobs jobs) {
            if (jobs.taskIndex() == 0) {
                ImportSettings importing = settings.importing().orElseThrow();
                QueryMirror mirror = new QueryMirror(
                        settings.mirroring().orElseThrow(),
                        importing,
                        settings.output(),
                        Parameters.NONE,
                        database,
                        jobs);
                jobs.repeat(
                        "run",
                        Duration.ofMinutes(1),
                        () -> mirror.run(new Planner(importing, Parameters.NONE, database)));
            }
        }

        @Override
        public void change() {
            put(random.nextInt(8), random.nextInt(3) == 0 ? null : "name " + random.nextInt(3));
        }

        @Override
        public NewRow addRow() {
            int id = added++;
            put(id, "First");
            return new NewRow("p.rows", name -> put(id, name), () -> put(id, null), () -> put(id, "First"));
        }

        private void put(int id, String name) {
            rows.compute(id, (same, old) -> name);
            execute(
                    name == null
                            ? "DELETE FROM t WHERE id = " + id
                            : "MERGE INTO t VALUES (" + id + ", '" + name + "')");
        }

        @Override
        public Map<String, List<?>> rows() {
            return Map.of("p.rows", List.copyOf(rows.entrySet()));
        }

        @Override
        public Optional<?> rowOf(IngestionRecord record) {
            Struct value = (Struct) record.value();
            return Optional.of(Map.entry(value.get("ID"), value.get("NAME")));
        }

        private void execute(String sql) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void close() {
            database.close();
            execute("SHUTDOWN");
        }
    }
}
