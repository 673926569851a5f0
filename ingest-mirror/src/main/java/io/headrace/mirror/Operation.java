package io.headrace.mirror;

import io.headrace.ingest.metrics.Metric;

/** Why a record is sent. */
@SuppressWarnings("ImmutableEnumChecker") // A metric is a record of text.
public enum Operation {
    /** The first record of a row that is older than the connector, or than its present settings. */
    SNAPSHOT("snapshot", MirrorMetrics.INSERTS_TOTAL),
    /** A row sent before, and again on request or because the settings that shape it changed. */
    RESEND("snapshot", MirrorMetrics.UPDATES_TOTAL),
    CREATE("create", MirrorMetrics.INSERTS_TOTAL),
    UPDATE("update", MirrorMetrics.UPDATES_TOTAL),
    /** The tombstone of a row that was deleted, or is no longer visible. */
    GONE("delete", MirrorMetrics.DELETES_TOTAL),
    /** The tombstone of a row that exists, and no longer matches the filter. */
    FILTERED("delete", MirrorMetrics.DELETES_TOTAL);

    final String header;
    final Metric counter;

    Operation(String header, Metric counter) {
        this.header = header;
        this.counter = counter;
    }
}
