package io.headrace.sandbox.bench;

import io.headrace.sandbox.bench.ceiling.CeilingConnector;
import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Plugins;
import io.headrace.sandbox.cluster.Resources;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;

/** What one benchmark works with. Whatever it starts here ends with it. */
public final class Bench {
    /** Every connector under measurement gets these, be it ours, a baseline, the ceiling or a peer. */
    private static final Map<String, String> DELIVERY = Map.of(
            "producer.override.batch.size", "262144",
            "producer.override.linger.ms", "20",
            "producer.override.compression.type", "lz4",
            "topic.creation.default.replication.factor", "1",
            "topic.creation.default.partitions", "1",
            "topic.creation.default.message.timestamp.type", "LogAppendTime");

    private static final AtomicInteger SERIAL = new AtomicInteger();
    private static final int CEILING_SAMPLE = 1_000;

    private final String name;
    private final Broker broker;
    private final Path directory;
    private final BenchOptions options;
    private final Report report;
    private final Resources resources;

    private Bench(
            String name, Broker broker, Path directory, BenchOptions options, Report report, Resources resources) {
        this.name = name;
        this.broker = broker;
        this.directory = directory;
        this.options = options;
        this.report = report;
        this.resources = resources;
    }

    /** Runs the benchmarks in turn, and says whether all of them finished with complete output. */
    public static boolean run(List<Benchmark> benchmarks, BenchOptions options, Path directory, PrintStream out)
            throws IOException {
        Report report = new Report(out);
        out.printf(
                "Java %s, %d processors, scale %s, seed %d. Logs: %s%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), options.scale, options.seed, directory);
        boolean complete = true;
        try (Broker broker = Broker.start(directory, List.of())) {
            for (Benchmark benchmark : benchmarks) {
                report.heading(benchmark);
                try (Resources resources = new Resources()) {
                    Path own = Files.createDirectories(directory.resolve(benchmark.name()));
                    benchmark.body().run(new Bench(benchmark.name(), broker, own, options, report, resources));
                } catch (Exception e) {
                    report.note("FAILED");
                    e.printStackTrace(out);
                    complete = false;
                }
            }
        }
        return complete;
    }

    public int scaled(int size) {
        return (int) Math.max(1, Math.round(size * options.scale));
    }

    public long seed() {
        return options.seed;
    }

    public Report report() {
        return report;
    }

    public Broker broker() {
        return broker;
    }

    public Path directory() {
        return directory;
    }

    public <T extends AutoCloseable> T closeLater(T resource) {
        return resources.add(resource);
    }

    /** Starts a worker at full speed, with the ceiling, the peer and the packages of {@code baselines} installed. */
    public Worker startWorker(WorkerOptions worker, Class<?>... baselines) throws IOException {
        Path plugin = directory.resolve("bench-plugin");
        Plugins.jar(plugin.resolve("ceiling.jar"), CeilingConnector.class);
        Plugins.jar(plugin.resolve("baselines.jar"), baselines);
        worker.fullSpeed().plugin(plugin);
        if (options.defaultWorker) {
            worker.exactlyOnce(false).flushEvery(WorkerOptions.DEFAULT_FLUSH);
        }
        if (options.peer != null) {
            worker.plugin(options.peer.plugin).property("plugin.discovery", "hybrid_warn");
        }
        if (options.recordings != null) {
            Path file =
                    Files.createDirectories(options.recordings).resolve(name + "-" + SERIAL.incrementAndGet() + ".jfr");
            worker.jvmOption("-XX:StartFlightRecording=settings=profile,filename=" + file.toAbsolutePath());
        }
        Worker started = closeLater(broker.startWorker(worker));
        // Only a clean shutdown writes the recording.
        closeLater(() -> started.jvm().terminate());
        return started;
    }

    /** POSTs a connector, under a fresh name that is also its {@code topic.prefix}. The caller closes it. */
    public Load start(Worker worker, Map<String, String> config) {
        String prefix = nextPrefix();
        Map<String, String> prefixed = new HashMap<>(config);
        prefixed.put("topic.prefix", prefix);
        return start(worker, prefix, prefixed);
    }

    /** The seconds that a connector takes to deliver these rows, each once. */
    public double time(Worker worker, Map<String, String> config, Map<String, Long> rowsByStream) {
        try (Load load = start(worker, config)) {
            return load.await(rowsByStream);
        }
    }

    public boolean usesDefaultWorker() {
        return options.defaultWorker;
    }

    public boolean hasPeer() {
        return options.peer != null;
    }

    /** The seconds until the peer's last record. Its records are not ours, so they are counted and reported. */
    public double timePeer(Worker worker, Map<String, String> placeholders, long rows) {
        String prefix = nextPrefix();
        Map<String, String> values = new HashMap<>(placeholders);
        values.put("prefix", prefix);
        try (Load load =
                start(worker, prefix, Objects.requireNonNull(options.peer).config(values))) {
            long records = load.awaitQuiet(Duration.ofSeconds(30));
            report.note("The peer wrote " + records + " records; the source has " + rows + " rows.");
            return load.seconds();
        }
    }

    /**
     * A load that gives the records per second of one task without I/O, which repeats the first records that
     * {@code config} sends to {@code stream}.
     */
    public DoubleSupplier ceiling(Worker worker, Map<String, String> config, String stream, long records)
            throws IOException {
        Map<String, String> withSchemas = new HashMap<>(config);
        withSchemas.put("value.converter", "org.apache.kafka.connect.json.JsonConverter");
        withSchemas.put("value.converter.schemas.enable", "true");
        Path sample = directory.resolve("ceiling-sample.jsonl");
        try (Load load = start(worker, withSchemas);
                Topic topic = load.stream(stream)) {
            long size = Math.min(CEILING_SAMPLE, records);
            load.connector().await("a sample", () -> topic.messages().size() >= size);
            Files.write(
                    sample,
                    topic.messages().stream()
                            .limit(size)
                            .map(message -> new String(message.raw().value(), StandardCharsets.UTF_8))
                            .toList());
        }
        Map<String, String> ceiling = CeilingConnector.config(sample.toAbsolutePath(), stream, records);
        return () -> records / time(worker, ceiling, Map.of(stream, records));
    }

    private Load start(Worker worker, String prefix, Map<String, String> config) {
        config.putAll(DELIVERY);
        if (!worker.isExactlyOnce()) {
            config.remove("exactly.once.support");
        }
        return new Load(broker, worker, prefix, config);
    }

    private static String nextPrefix() {
        return "bench%04d".formatted(SERIAL.incrementAndGet());
    }
}
