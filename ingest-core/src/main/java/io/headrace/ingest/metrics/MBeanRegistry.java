package io.headrace.ingest.metrics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.JmxReporter;
import org.apache.kafka.common.metrics.KafkaMetricsContext;
import org.apache.kafka.common.metrics.Measurable;

/** MBeans with the names that plugin metrics have, for workers that lack them. */
final class MBeanRegistry implements Registry {
    private final org.apache.kafka.common.metrics.Metrics metrics = new org.apache.kafka.common.metrics.Metrics();
    private final String connector;
    private final int task;

    MBeanRegistry(String connector, int task) {
        this.connector = connector;
        this.task = task;
        // The registry's count of its own metrics would replace the worker's MBean of that name.
        List.copyOf(metrics.metrics().keySet()).forEach(metrics::removeMetric);
        JmxReporter reporter = new JmxReporter();
        reporter.contextChange(new KafkaMetricsContext("kafka.connect"));
        metrics.addReporter(reporter);
    }

    @Override
    public void register(Series series, DoubleSupplier value) {
        Map<String, String> tags = new LinkedHashMap<>();
        tags.put("connector", connector);
        tags.put("task", Integer.toString(task));
        tags.putAll(series.tags());
        Metric metric = series.metric();
        Measurable measurable = (config, now) -> value.getAsDouble();
        metrics.addMetric(new MetricName(metric.attribute(), "plugins", metric.description(), tags), measurable);
    }

    @Override
    public void close() {
        metrics.close();
    }
}
