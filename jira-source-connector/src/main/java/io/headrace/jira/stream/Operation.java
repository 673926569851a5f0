package io.headrace.jira.stream;

import io.headrace.ingest.metrics.Metric;
import io.headrace.mirror.MirrorMetrics;

/** Why a row is sent. */
public enum Operation {
    /** The first record of a row that is older than the connector, or than its present filter. */
    SNAPSHOT("snapshot", MirrorMetrics.INSERTS_TOTAL),
    /** A row sent before, and again on request or because the settings that shape it changed. */
    RESEND("snapshot", MirrorMetrics.UPDATES_TOTAL),
    CREATE("create", MirrorMetrics.INSERTS_TOTAL),
    UPDATE("update", MirrorMetrics.UPDATES_TOTAL);

    private final String header;
    private final Metric counter;

    Operation(String header, Metric counter) {
        this.header = header;
        this.counter = counter;
    }

    String header() {
        return header;
    }

    Metric counter() {
        return counter;
    }
}
