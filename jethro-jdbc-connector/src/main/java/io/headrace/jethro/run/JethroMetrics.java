package io.headrace.jethro.run;

import io.headrace.ingest.metrics.Metric;

/** The metrics of the Jethro connector alone. */
public final class JethroMetrics {
    public static final Metric SPLITS_DONE =
            Metric.gauge("splits-done", "Splits of the current run that this task has finished.");
    public static final Metric SPLITS_EXPECTED =
            Metric.gauge("splits-expected", "Splits of the current run that this task has to read.");
    public static final Metric SPLIT_ROWS = Metric.gauge(
                    "split-rows", "Rows of the split that have been read in the current run.")
            .by("split");

    private JethroMetrics() {}
}
