package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.Seeds;
import io.headrace.testkit.ThreadedWorker;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.awaitility.Awaitility;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs follow each other on PostgreSQL while writers hold transactions open and commit late, the server ends the
 * connector's sessions, and the worker dies. A seed fixes what is done, but not how the threads meet it. {@code
 * -Dheadrace.writer.histories=100} tries more.
 */
class ConcurrentWritersTest {
    private static final int WRITERS = 4;
    private static final int STEPS = 60;

    /** More than an incremental run keeps hashes of. */
    private static final int FIRST_ROWS = 1500;

    /** Only these are ever deleted. They are too few to be held back as a mass. */
    private static final int DELETABLE = 100;

    private static final List<String> VALUES =
            List.of("n", "n", "n", "n - n % 50", "n / 3", "NULL::int", "n + 1000000");

    @ParameterizedTest
    @CsvSource({"false, AT_LEAST_ONCE", "false, EXACTLY_ONCE", "true, AT_LEAST_ONCE", "true, EXACTLY_ONCE"})
    void theTopicComesToEqualTheTable(boolean mirror, DeliveryMode mode) {
        Seeds.check("headrace.writer.histories", 2, seed -> {
            try {
                new History(seed, mirror, mode).check();
            } catch (SQLException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private static final class History {
        private final String url = PostgreSql.newDatabase(
                "CREATE TABLE t (id int PRIMARY KEY, v int)",
                "CREATE INDEX ON t (v)",
                "INSERT INTO t SELECT n, n FROM generate_series(1, " + FIRST_ROWS + ") n");
        private final Map<String, String> settings = new HashMap<>(Map.of(
                "name", "connector-" + UUID.randomUUID(),
                "topic.prefix", "p",
                "reference.name", "rows",
                "jdbc.url", url,
                "jethro.username", PostgreSql.USER,
                "import.query", "SELECT * FROM t WHERE $CONDITIONS",
                "key.columns", "id",
                "num.splits", "3",
                "trigger.query", "SELECT clock_timestamp()",
                "trigger.interval", "20ms"));
        private final List<WritingSession> writers = new ArrayList<>();
        private final SplittableRandom random;
        private final boolean mirror;
        private final ThreadedWorker worker;
        private int lastId = FIRST_ROWS;

        History(long seed, boolean mirror, DeliveryMode mode) {
            this.mirror = mirror;
            random = new SplittableRandom(seed);
            // A mirrored row moves between splits by v, so only a shared snapshot keeps it from being missed.
            settings.put("split.by", seed % 2 == 0 ? "v" : "id");
            settings.putAll(mirror ? Map.of("mode", "mirror") : Map.of("incremental.column", "v"));
            var connector = new JethroSourceConnector();
            if (mode == DeliveryMode.EXACTLY_ONCE
                    && connector.exactlyOnceSupport(settings) == ExactlyOnceSupport.SUPPORTED) {
                settings.put("exactly.once.support", "required");
            }
            connector.start(settings);
            worker = new ThreadedWorker(mode, connector::taskConfigs, JethroSourceTask::new);
        }

        void check() throws SQLException, InterruptedException {
            try (worker) {
                for (int i = 0; i < WRITERS; i++) {
                    writers.add(new WritingSession(url));
                }
                worker.start(2);
                for (int step = 0; step < STEPS; step++) {
                    takeStep();
                    worker.deliver();
                }
                for (WritingSession writer : writers) {
                    writer.close();
                }
                // One run may be over but not yet delivered, and another under way.
                awaitRuns(3);
            }

            Map<Object, Object> topic = new HashMap<>();
            worker.broker()
                    .compacted("p.rows")
                    .values()
                    .forEach(record -> topic.put(idOf(record), ((Struct) record.value()).get("v")));
            Map<Object, Object> table = table();
            assertThat(Stream.concat(table.keySet().stream(), topic.keySet().stream())
                            .filter(id -> table.containsKey(id) != topic.containsKey(id)
                                    || !Objects.equals(table.get(id), topic.get(id)))
                            .limit(10))
                    .as("rows that differ")
                    .isEmpty();
            assertThat(worker.broker().log().stream()
                            .filter(record -> record.topic().equals("p.rows") && record.value() == null)
                            .map(History::idOf)
                            .filter(id -> id > DELETABLE))
                    .as("tombstones without cause")
                    .isEmpty();
        }

        private void takeStep() throws InterruptedException {
            int writer = random.nextInt(WRITERS);
            switch (random.nextInt(20)) {
                case 0, 1, 2, 3, 4, 5, 6, 7 -> writers.get(writer).send(change(writer));
                case 8, 9, 10, 11 -> writers.get(writer).send("COMMIT");
                case 12 -> writers.get(writer).send("ROLLBACK");
                case 13, 14 -> worker.flush();
                case 15, 16 -> awaitRuns(1);
                case 17 -> endSessions();
                case 18 -> {
                    worker.crash(random);
                    worker.start(1 + random.nextInt(3));
                }
                default -> worker.deliver();
            }
        }

        /** Each writer changes rows of its own, so that none waits for another. */
        private String change(int writer) {
            String own = "id % " + WRITERS + " = " + writer + " AND id % 7 = " + random.nextInt(7);
            return switch (mirror ? random.nextInt(5) : 0) {
                case 1, 2 -> "UPDATE t SET v = NULLIF(" + FIRST_ROWS + " - COALESCE(v, 1), id) WHERE " + own;
                case 3 -> "DELETE FROM t WHERE id <= " + DELETABLE + " AND " + own;
                default -> {
                    int first = lastId + 1;
                    lastId += 1 + random.nextInt(random.nextInt(4) == 0 ? 1200 : 20);
                    yield "INSERT INTO t SELECT n, %s FROM generate_series(%d, %d) n"
                            .formatted(VALUES.get(random.nextInt(VALUES.size())), first, lastId);
                }
            };
        }

        /** All of the connector's, or only those in a transaction, such as the one that holds the snapshot. */
        private void endSessions() {
            PostgreSql.execute(
                    url,
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"
                            + " AND pid <> pg_backend_pid() AND application_name <> '" + WritingSession.APPLICATION
                            + "'"
                            + (random.nextBoolean() ? "" : " AND xact_start IS NOT NULL"));
        }

        private void awaitRuns(int more) throws InterruptedException {
            long wanted = finishedRuns() + more;
            Awaitility.await()
                    .atMost(Duration.ofMinutes(2))
                    .pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> {
                        if (mirror) {
                            // Without transactions, a mirror sends new rows only once their keys are stored.
                            worker.flush();
                        }
                        worker.deliver();
                        return finishedRuns() >= wanted;
                    });
        }

        private long finishedRuns() {
            return worker.broker().log().stream()
                    .filter(record -> record.topic().endsWith("-status")
                            && ((Struct) record.value()).getString("event").equals("run-finished"))
                    .count();
        }

        private static int idOf(IngestionRecord record) {
            return ((Struct) record.key()).getInt32("id");
        }

        private Map<Object, Object> table() throws SQLException {
            try (Connection connection = DriverManager.getConnection(url, PostgreSql.USER, "");
                    Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery("SELECT id, v FROM t")) {
                Map<Object, Object> table = new HashMap<>();
                while (rows.next()) {
                    table.put(rows.getObject(1), rows.getObject(2));
                }
                return table;
            }
        }
    }
}
