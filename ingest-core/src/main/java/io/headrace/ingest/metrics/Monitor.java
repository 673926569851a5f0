package io.headrace.ingest.metrics;

import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes one task's metrics, and derives from them its progress for the log and the heartbeat. */
public final class Monitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);

    private final Registry registry;
    private final Metrics metrics;
    private final Progress progress;
    private final Map<Series, DoubleSupplier> unpublished = new HashMap<>();
    private boolean closed;

    public Monitor(SourceTaskContext worker, String connector, int task, Clock clock) {
        registry = pluginRegistry(worker).orElseGet(() -> new MBeanRegistry(connector, task));
        metrics = new Metrics(clock, this::publish);
        progress = new Progress(metrics, line -> LOG.info("{}-{} {}", connector, task, line));
        metrics.phase(Phase.STARTING);
        // A rate misses the first step of a counter that does not start at zero.
        List.of(
                        Metric.REQUESTS_TOTAL,
                        Metric.REQUEST_SECONDS_TOTAL,
                        Metric.RETRIES_TOTAL,
                        Metric.PAYLOAD_BYTES_TOTAL,
                        Metric.PAYLOAD_RETRIES_TOTAL)
                .forEach(counter -> metrics.add(counter, 0));
    }

    private static Optional<Registry> pluginRegistry(SourceTaskContext worker) {
        try {
            return PluginRegistry.of(worker);
        } catch (LinkageError olderWorker) {
            return Optional.empty();
        }
    }

    public Metrics metrics() {
        return metrics;
    }

    private synchronized void publish(Series series, DoubleSupplier value) {
        if (!closed && !register(series, value)) {
            unpublished.put(series, value);
        }
    }

    /** A predecessor that was slow to stop still holds the names, and frees them when it ends. */
    private boolean register(Series series, DoubleSupplier value) {
        try {
            registry.register(series, value);
            return true;
        } catch (IllegalArgumentException taken) {
            return false;
        }
    }

    /** To be called often, from one thread. */
    public void observe(Instant now) {
        progress.observe(now);
        synchronized (this) {
            unpublished.entrySet().removeIf(entry -> register(entry.getKey(), entry.getValue()));
        }
    }

    /** The phase and progress, as far as the jobs have set them. */
    public Map<String, String> summary() {
        Map<String, String> summary = new TreeMap<>();
        for (Metric metric :
                List.of(Metric.ITEMS_DONE, Metric.ITEMS_EXPECTED, Metric.TIME_LEFT_SECONDS, Metric.LAG_SECONDS)) {
            if (metrics.isSet(metric)) {
                summary.put(metric.attribute(), Long.toString(Math.round(metrics.value(metric))));
            }
        }
        for (Phase phase : Phase.values()) {
            if (phase.code() == Math.round(metrics.value(Metric.PHASE))) {
                summary.put(Metric.PHASE.attribute(), phase.name().toLowerCase(Locale.ROOT));
            }
        }
        return summary;
    }

    @Override
    public synchronized void close() {
        closed = true;
        unpublished.clear();
        registry.close();
    }
}
