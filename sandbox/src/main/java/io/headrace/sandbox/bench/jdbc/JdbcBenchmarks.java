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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** The Jethro connector on PostgreSQL and on the stand-in.  */
public final class JdbcBenchmarks {
    private static final String TABLE = "sales";
    private static final int POSTGRES_ROWS = 2_000_000;
    private static final int WARMING_ROUNDS = 3;
    private static final int CHUNK_ROWS = 100_000;
    private static final String RECORDS = "Records, as in jethro-import.json";
    private static final String UNKEYED = "The same with no key, as the baseline has none";
    private static final String CHUNKS = "CSV chunks, as in jethro-csv-chunks.json";
    private static final String MIRROR = "A run of jethro-mirror.json, 0.1% of rows changed";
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
                        "jdbc-workers",
                        "The same rows by the number of tasks and the kind of worker",
                        JdbcBenchmarks::workers),
                new Benchmark(
                        "jdbc-capped",
                        "10,000,000 rows in a 256 MB worker, each connection capped at 20,000 rows/s",
                        JdbcBenchmarks::capped),
                new Benchmark(
                        "jdbc-features", "Domain rows and CSV chunks beside plain records", JdbcBenchmarks::features),
                new Benchmark(
                        "jdbc-growth",
                        "Imports and mirrors at ten times the size, on both kinds of worker",
                        QueryGrowth::run));
    }

    private static void postgres(Bench bench) throws IOException, SQLException {
        long rows = bench.scaled(POSTGRES_ROWS);
        Postgres postgres = bench.closeLater(new Postgres()).loadSample(TABLE, rows);
        Worker worker = bench.startWorker(new WorkerOptions().exactlyOnce(false), SingleQueryConnector.class);
        Map<String, String> records = postgres.pointHere(Project.sampleConfig("jethro-import.json"));
        Map<String, String> chunks = postgres.pointHere(Project.sampleConfig("jethro-csv-chunks.json"));
        chunks.put("reference.name", TABLE);
        Map<String, String> unkeyed = new HashMap<>(records);
        unkeyed.remove("key.columns");
        Rounds rounds = new Rounds()
                .add(BASELINE, load(bench, worker, baseline(postgres), rows))
                .add(RECORDS, load(bench, worker, records, rows))
                .add(UNKEYED, load(bench, worker, unkeyed, rows))
                .add(CHUNKS, chunks(bench, worker, chunks, rows))
                .run(WARMING_ROUNDS - 1)
                .report(bench.report(), ROWS_PER_SECOND);
        double baseline = rounds.median(BASELINE);
        bench.report().atLeast("Records against the baseline", rounds.median(RECORDS) / baseline, "x", 1);
        bench.report().figure("With no key", rounds.median(UNKEYED) / baseline, "x");
        bench.report().atLeast("CSV chunks against the baseline", rounds.median(CHUNKS) / baseline, "x", 2);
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

        Worker exactlyOnce = bench.startWorker(new WorkerOptions().exactlyOnce(true));
        try (var runs = new MirrorRuns(bench, exactlyOnce, postgres, TABLE, rows)) {
            double mirrored = new Rounds()
                    .add(MIRROR, runs)
                    .run(WARMING_ROUNDS)
                    .report(bench.report(), ROWS_PER_SECOND)
                    .median(MIRROR);
            bench.report().atLeast("A mirror run against the baseline", mirrored / baseline, "x", 4);
        }
    }

    private static void workers(Bench bench) throws IOException, SQLException {
        long rows = bench.scaled(POSTGRES_ROWS);
        Postgres postgres = bench.closeLater(new Postgres()).loadSample(TABLE, rows);
        Worker worker = bench.startWorker(new WorkerOptions().exactlyOnce(false), SingleQueryConnector.class);
        Map<String, String> parallel = postgres.pointHere(ours(PROCESSORS));
        double ours = new Rounds()
                .add(BASELINE, load(bench, worker, baseline(postgres), rows))
                .add("Headrace, 1 split", load(bench, worker, postgres.pointHere(ours(1)), rows))
                .add(PARALLEL, load(bench, worker, parallel, rows))
                .add(
                        "Headrace, 2 splits and tasks for each processor",
                        load(bench, worker, postgres.pointHere(ours(2 * PROCESSORS)), rows))
                .add("Ceiling, one task with no I/O", bench.ceiling(worker, parallel, TABLE, rows))
                .run(WARMING_ROUNDS)
                .report(bench.report(), ROWS_PER_SECOND)
                .median(PARALLEL);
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

        new Rounds()
                .add("Records", load(bench, worker, postgres.pointHere(ours(PROCESSORS)), rows))
                .add("Domain rows", () -> rows / bench.time(worker, domain, Map.of("domain.issues", rows)))
                .add("CSV chunks", chunks(bench, worker, postgres.pointHere(ours(PROCESSORS)), rows))
                .run(WARMING_ROUNDS)
                .report(bench.report(), ROWS_PER_SECOND);
    }

    private static Map<String, String> baseline(Postgres postgres) {
        return SingleQueryConnector.config(postgres.url(), Postgres.USER, postgres.driverJar(), TABLE);
    }

    /** Ends when the files hold every row. */
    private static DoubleSupplier chunks(Bench bench, Worker worker, Map<String, String> config, long rows) {
        config.put("csv.chunk.rows", Integer.toString(CHUNK_ROWS));
        config.put(
                "payload.store", bench.directory().resolve("payloads").toUri().toString());
        int splits = Integer.parseInt(config.getOrDefault("num.splits", "1"));
        long files = IntStream.range(0, splits)
                .mapToLong(i -> (rows * (i + 1) / splits - rows * i / splits + CHUNK_ROWS - 1) / CHUNK_ROWS)
                .sum();
        return () -> {
            AtomicLong stored = new AtomicLong();
            try (Load load = bench.start(worker, config)) {
                double seconds = load.await(
                        Map.of(TABLE, files),
                        file -> stored.addAndGet(
                                Long.parseLong(file.headers().getOrDefault("headrace.csv.rows", "0"))));
                if (stored.get() != rows) {
                    throw new IllegalStateException("The files should hold " + rows + " rows, but hold " + stored);
                }
                return rows / seconds;
            }
        };
    }

    private static DoubleSupplier load(Bench bench, Worker worker, Map<String, String> config, long rows) {
        return () -> rows / bench.time(worker, config, Map.of(TABLE, rows));
    }

    /** Records have no key, as those of the baseline have none. */
    private static Map<String, String> ours(int splits) {
        Map<String, String> config = Project.sampleConfig("jethro-import.json");
        config.keySet().removeAll(List.of("key.columns", "exactly.once.support"));
        config.put("num.splits", Integer.toString(splits));
        config.put("tasks.max", Integer.toString(splits));
        return config;
    }
}
