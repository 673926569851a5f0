package io.headrace.jira.stream;

import io.headrace.ingest.metrics.Metric;

/** Why a row is sent. */
public enum Operation {
    /** The first record of a row that is older than the connector, or than its present filter. */
    SNAPSHOT("snapshot", Metric.INSERTS_TOTAL),
    /** A row sent before, and again on request or because the settings that shape it changed. */
    RESEND("snapshot", Metric.UPDATES_TOTAL),
    CREATE("create", Metric.INSERTS_TOTAL),
    UPDATE("update", Metric.UPDATES_TOTAL);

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
