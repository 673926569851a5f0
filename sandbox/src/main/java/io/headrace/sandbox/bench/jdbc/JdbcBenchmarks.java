package io.headrace.sandbox.bench.jdbc;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Benchmark;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.Rounds;
import io.headrace.sandbox.bench.jdbc.baseline.SingleQueryConnector;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.sandbox.jethro.Postgres;
import io.headrace.sandbox.jethro.SampleWarehouse;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** The Jethro connector on PostgreSQL and on the stand-in. Records have no key, as those of the baseline have none. */
public final class JdbcBenchmarks {
    private static final String TABLE = "sales";
    private static final int POSTGRES_ROWS = 2_000_000;
    private static final int WARMING_ROUNDS = 3;
    private static final int CAP = 20_000;
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final String BASELINE = "Baseline, one task";
    private static final String PARALLEL = "Headrace, a split and a task for each processor";
    private static final String EXACTLY_ONCE = "Headrace, exactly-once, a split and a task for each processor";
    private static final String ROWS_PER_SECOND = "rows/s";

    private JdbcBenchmarks() {}

    public static List<Benchmark> all() {
        return List.of(
                new Benchmark(
                        "jdbc-postgres",
                        "2,000,000 PostgreSQL rows, against one task reading one query",
                        JdbcBenchmarks::postgres),
                new Benchmark(
                        "jdbc-capped",
                        "10,000,000 rows in a 256 MB worker, each connection capped at 20,000 rows/s",
                        JdbcBenchmarks::capped),
                new Benchmark(
                        "jdbc-features", "Domain rows and CSV chunks beside plain records", JdbcBenchmarks::features));
    }

    private static void postgres(Bench bench) throws IOException, SQLException {
        long rows = bench.scaled(POSTGRES_ROWS);
        Postgres postgres = bench.closeLater(new Postgres()).loadSample(TABLE, rows);
        Worker worker = bench.startWorker(new WorkerOptions().exactlyOnce(false), SingleQueryConnector.class);
        Map<String, String> parallel = postgres.pointHere(ours(PROCESSORS));
        Map<String, String> baseline =
                SingleQueryConnector.config(postgres.url(), Postgres.USER, postgres.driverJar(), TABLE);
        Rounds rounds = new Rounds()
                .add(BASELINE, load(bench, worker, baseline, rows))
                .add("Headrace, 1 split", load(bench, worker, postgres.pointHere(ours(1)), rows))
                .add(PARALLEL, load(bench, worker, parallel, rows))
                .add(
                        "Headrace, 2 splits and tasks for each processor",
                        load(bench, worker, postgres.pointHere(ours(2 * PROCESSORS)), rows))
                .add("Ceiling, one task with no I/O", bench.ceiling(worker, parallel, TABLE, rows))
                .run(WARMING_ROUNDS)
                .report(bench.report(), ROWS_PER_SECOND);
        double ours = rounds.median(PARALLEL);
        bench.report().atLeast("Against the baseline", ours / rounds.median(BASELINE), "x", 2);
        try (Load load = bench.start(worker, baseline)) {
            load.await(Map.of(TABLE, rows));
            bench.report()
                    .figure("Processors that the baseline alone keeps busy", load.busyProcessors(), "of " + PROCESSORS);
        }
        if (bench.hasPeer()) {
            Map<String, String> placeholders = Map.of(
                    "url",
                    postgres.url(),
                    "user",
                    Postgres.USER,
                    "password",
                    "",
                    "host",
                    "127.0.0.1",
                    "port",
                    Integer.toString(postgres.port()),
                    "database",
                    "postgres",
                    "table",
                    TABLE);
            bench.report().figure("Peer", rows / bench.timePeer(worker, placeholders, rows), ROWS_PER_SECOND);
        }
        Worker other = bench.startWorker(new WorkerOptions().exactlyOnce(true));
        // As many loads as warmed our code in the first worker.
        double exactlyOnce = new Rounds()
                .add(EXACTLY_ONCE, load(bench, other, parallel, rows))
                .run(3 * WARMING_ROUNDS)
                .report(bench.report(), ROWS_PER_SECOND)
                .median(EXACTLY_ONCE);
        bench.report().atLeast("Exactly-once against at-least-once", 100 * exactlyOnce / ours, "%", 70);
    }

    private static void capped(Bench bench) throws IOException {
        int rows = bench.scaled(10_000_000);
        SampleWarehouse warehouse = bench.closeLater(SampleWarehouse.start(rows));
        warehouse.server().capRowsPerSecond(CAP);
        Worker worker = bench.startWorker(new WorkerOptions().exactlyOnce(false).heapMegabytes(256));
        long few = Math.max(1, rows / 20);
        Map<String, String> serial = warehouse.pointHere(ours(1));
        serial.put("import.query", "SELECT * FROM " + TABLE + " WHERE id <= " + few);
        double one = few / bench.time(worker, serial, Map.of(TABLE, few));
        Map<String, String> parallel = warehouse.pointHere(ours(8));
        parallel.put("tasks.max", "2");
        try (Load load = bench.start(worker, parallel);
                var metrics = new WorkerMetrics(worker)) {
            load.connector().await("half of the rows", Duration.ofHours(1), () -> load.length(TABLE) >= rows / 2);
            long heap = metrics.liveHeapBytes();
            double eight = rows / load.await(Map.of(TABLE, (long) rows));
            bench.report().figure("1 split, on a twentieth of the rows", one, ROWS_PER_SECOND);
            bench.report().figure("8 splits on 2 tasks", eight, ROWS_PER_SECOND);
            bench.report().figure("Live heap half-way", heap / 1e6, "MB");
            bench.report().atLeast("8 splits against the cap on one", eight / CAP, "x", 6);
        }
    }

    private static void features(Bench bench) throws IOException, SQLException {
        long rows = bench.scaled(1_000_000);
        Postgres postgres = bench.closeLater(new Postgres()).loadSample(TABLE, rows);
        Worker worker = bench.startWorker(new WorkerOptions().exactlyOnce(false));

        Map<String, String> domain = postgres.pointHere(ours(PROCESSORS));
        domain.put("domain.entity", "issues");
        domain.put(
                "import.query",
                "SELECT id, product AS title, amount AS story_point, sold_at AS created_date FROM " + TABLE
                        + " WHERE $CONDITIONS");

        Map<String, String> chunks = postgres.pointHere(ours(PROCESSORS));
        long chunkRows = 50_000;
        chunks.put("csv.chunk.rows", Long.toString(chunkRows));
        chunks.put(
                "payload.store", bench.directory().resolve("payloads").toUri().toString());
        long files = IntStream.range(0, PROCESSORS)
                .mapToLong(i -> (rows * (i + 1) / PROCESSORS - rows * i / PROCESSORS + chunkRows - 1) / chunkRows)
                .sum();
        new Rounds()
                .add("Records", load(bench, worker, postgres.pointHere(ours(PROCESSORS)), rows))
                .add("Domain rows", () -> rows / bench.time(worker, domain, Map.of("domain.issues", rows)))
                .add("CSV chunks", () -> rows / bench.time(worker, chunks, Map.of(TABLE, files)))
                .run(WARMING_ROUNDS)
                .report(bench.report(), ROWS_PER_SECOND);
    }

    private static DoubleSupplier load(Bench bench, Worker worker, Map<String, String> config, long rows) {
        return () -> rows / bench.time(worker, config, Map.of(TABLE, rows));
    }

    private static Map<String, String> ours(int splits) {
        Map<String, String> config = new HashMap<>(Project.sampleConfig("jethro-import.json"));
        config.keySet().removeAll(List.of("key.columns", "exactly.once.support"));
        config.put("num.splits", Integer.toString(splits));
        config.put("tasks.max", Integer.toString(splits));
        return config;
    }
}
