package io.headrace.mirror;

import io.headrace.ingest.metrics.Metric;

/** The metrics of every mirrored stream. */
public final class MirrorMetrics {
    public static final Metric INSERTS_TOTAL =
            Metric.counter("inserts-total", "Rows sent for the first time.").by("stream");
    public static final Metric UPDATES_TOTAL =
            Metric.counter("updates-total", "Rows sent again.").by("stream");
    public static final Metric DELETES_TOTAL =
            Metric.counter("deletes-total", "Tombstones sent.").by("stream");
    public static final Metric SCHEMA_CHANGES_TOTAL = Metric.counter(
                    "schema-changes-total", "Changes to the shape of the stream's records.")
            .by("stream");
    public static final Metric LEDGER_BYTES = Metric.gauge(
            "ledger-bytes",
            "Size of this task's part of the ledger in Connect's offsets." + " The log warns from 50 MB.");
    public static final Metric HELD_DELETIONS = Metric.gauge(
                    "held-deletions", "Deletions held back because too many rows disappeared at once.")
            .by("stream");
    public static final Metric WAITING_BYTES = Metric.gauge(
            "waiting-bytes",
            "Memory taken by records that wait until an at-least-once worker has stored its offsets."
                    + " Reading pauses when a connector's total reaches an eighth of the heap.");

    private MirrorMetrics() {}
}
