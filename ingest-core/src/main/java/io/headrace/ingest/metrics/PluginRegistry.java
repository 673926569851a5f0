package io.headrace.ingest.metrics;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import org.apache.kafka.common.metrics.Measurable;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.source.SourceTaskContext;

/** The worker's plugin metrics. Only this class uses that API, which workers before 4.1 lack. */
final class PluginRegistry implements Registry {
    private final PluginMetrics metrics;

    private PluginRegistry(PluginMetrics metrics) {
        this.metrics = metrics;
    }

    static Optional<Registry> of(SourceTaskContext worker) {
        PluginMetrics metrics = worker.pluginMetrics();
        return metrics == null ? Optional.empty() : Optional.of(new PluginRegistry(metrics));
    }

    @Override
    public void register(Series series, DoubleSupplier value) {
        Metric metric = series.metric();
        Measurable measurable = (config, now) -> value.getAsDouble();
        metrics.addMetric(
                metrics.metricName(metric.attribute(), metric.description(), new LinkedHashMap<>(series.tags())),
                measurable);
    }

    /** The worker removes them with the task. */
    @Override
    public void close() {}
}
