package io.headrace.ingest.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.testing.ManualClock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.Measurable;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.MetricValueProvider;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.junit.jupiter.api.Test;

class MonitorTest {
    private final ManualClock clock = new ManualClock("2024-03-01T12:00:00Z");
    private final Worker worker = new Worker();

    @Test
    void aTaskShowsItsPhaseAndCountersFromTheStart() {
        try (Monitor monitor = new Monitor(worker, "test", 0, clock)) {
            assertThat(monitor.summary()).isEqualTo(Map.of("phase", "starting"));
            assertThat(worker.read("retries-total")).isZero();
        }
    }

    @Test
    void aTaskTakesOverTheNamesOnceASlowPredecessorHasGone() {
        try (Monitor old = new Monitor(worker, "test", 0, clock);
                Monitor replacement = new Monitor(worker, "test", 0, clock)) {
            old.metrics().phase(Phase.LOADING);
            replacement.metrics().phase(Phase.FOLLOWING);
            replacement.observe(clock.instant());
            assertThat(worker.read("phase")).isEqualTo(Phase.LOADING.code());

            worker.published.clear();
            replacement.observe(clock.instant());

            assertThat(worker.read("phase")).isEqualTo(Phase.FOLLOWING.code());
        }
    }

    /** Like a real worker, it refuses a name that is taken. */
    private static final class Worker implements SourceTaskContext, PluginMetrics {
        final Map<String, Measurable> published = new HashMap<>();

        int read(String name) {
            return (int) published.get(name).measure(new MetricConfig(), 0);
        }

        @Override
        public PluginMetrics pluginMetrics() {
            return this;
        }

        @Override
        @SuppressWarnings("NonApiType") // The signature is Kafka's.
        public MetricName metricName(String name, String description, LinkedHashMap<String, String> tags) {
            return new MetricName(name, "plugins", description, tags);
        }

        @Override
        public void addMetric(MetricName name, MetricValueProvider<?> value) {
            if (published.putIfAbsent(name.name(), (Measurable) value) != null) {
                throw new IllegalArgumentException(name + " already exists");
            }
        }

        @Override
        public void removeMetric(MetricName name) {
            published.remove(name.name());
        }

        @Override
        public Sensor addSensor(String name) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void removeSensor(String name) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Map<String, String> configs() {
            return Map.of();
        }

        @Override
        public OffsetStorageReader offsetStorageReader() {
            throw new UnsupportedOperationException();
        }
    }
}
