package io.headrace.sandbox;

import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.testing.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class MetricsPageTest {
    private static final String INTRODUCTION = """
            # Metrics

            <!-- Generated from the code by MetricsPageTest. -->

            Each task publishes its metrics over JMX, as attributes of this MBean:

                kafka.connect:type=plugins,connector=<name>,task=<number>[,<tag>=<value>]

            From Kafka 4.1 they are Connect's plugin metrics, so the worker's metrics reporters get them too. Older workers
            get MBeans of the same names. A metric appears once it has a value, and counters start again with the task.

            With [the exporter's configuration](../config/monitoring/jmx-exporter.yaml), `lag-seconds` is
            `headrace_lag_seconds{connector, task}` in Prometheus, and a tag is one more label. [Operations](operations.md)
            says which metrics to watch.

            | Metric | Kind | Tag | Meaning |
            |---|---|---|---|
            """;

    @Test
    void thePageListsEveryMetric() throws IOException {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (Metric metric : DeclaredMetrics.all()) {
            String kind = metric.kind().name().toLowerCase(Locale.ROOT);
            page.append("| `%s` | %s | %s | %s |\n"
                    .formatted(metric.attribute(), kind, metric.tag(), metric.description()));
        }
        Reference.check(Path.of(System.getProperty("headrace.root"), "docs", "metrics.md"), page.toString());
    }
}
