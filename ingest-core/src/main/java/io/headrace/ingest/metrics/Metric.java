package io.headrace.ingest.metrics;

import java.util.Locale;

/** Every metric that a task can publish. One appears when it is first set. */
public enum Metric {
    PHASE(
            Kind.GAUGE,
            "What the task is doing: 0 starting, 1 loading, 2 following, 3 reconciling, 4 idle, 5 running an action."),
    ITEMS_DONE(Kind.GAUGE, "Issues or rows of the current load that this task has read."),
    ITEMS_EXPECTED(Kind.GAUGE, "Issues or rows that this task has to read in the current load."),
    TIME_LEFT_SECONDS(
            Kind.GAUGE,
            "Estimated time to the end of the current load, at the pace of the last two minutes; -1 while unknown."),
    LAG_SECONDS(Kind.GAUGE, "How far the topics are behind the source. Near zero on a quiet site."),
    LAST_POLL_AGE_SECONDS(Kind.GAUGE, "Time since the last poll that succeeded."),
    LAST_RECONCILIATION_AGE_SECONDS(Kind.GAUGE, "Time since the last complete comparison with the source."),
    INSERTS_TOTAL(Kind.COUNTER, "stream", "Rows sent for the first time."),
    UPDATES_TOTAL(Kind.COUNTER, "stream", "Rows sent again."),
    DELETES_TOTAL(Kind.COUNTER, "stream", "Tombstones sent."),
    KEY_CHANGES_TOTAL(
            Kind.COUNTER, "stream", "Rows whose key in the source changed, such as an issue moved to another project."),
    SCHEMA_CHANGES_TOTAL(Kind.COUNTER, "stream", "Changes to the shape of the stream's records."),
    WARNINGS_TOTAL(Kind.COUNTER, "Odd values noted in records, such as an impossible date."),
    UNREADABLE_ISSUES(Kind.GAUGE, "Issues that the source fails to serve, which are being tried again."),
    REQUESTS_TOTAL(Kind.COUNTER, "Requests or queries sent to the source."),
    REQUEST_SECONDS_TOTAL(Kind.COUNTER, "Time that those requests took. Divide by their number for the latency."),
    RETRIES_TOTAL(Kind.COUNTER, "Requests repeated after a failure."),
    THROTTLED_SECONDS_TOTAL(Kind.COUNTER, "Time spent waiting because the source asked for it."),
    RECORDS_TOTAL(Kind.COUNTER, "Data records that Kafka has acknowledged."),
    QUEUE_BYTES(Kind.GAUGE, "Estimated size of the records that wait for the worker."),
    QUEUE_USE_RATIO(Kind.GAUGE, "The used share of `queue.max.bytes`. Near 1, Kafka is the limit and not the source."),
    LEDGER_BYTES(Kind.GAUGE, "Size of this task's part of the ledger in Connect's offsets."),
    HELD_DELETIONS(Kind.GAUGE, "stream", "Deletions held back because too many rows disappeared at once."),
    STREAM_SKIPPED(Kind.GAUGE, "stream", "1 while the stream is skipped because the site lacks or forbids it."),
    SKIPPED_PARENTS(
            Kind.GAUGE, "stream", "Boards, projects or fields whose rows Jira refused in the stream's last round."),
    SPLITS_DONE(Kind.GAUGE, "Splits of the current run that this task has finished."),
    SPLITS_EXPECTED(Kind.GAUGE, "Splits of the current run that this task has to read."),
    SPLIT_ROWS(Kind.GAUGE, "split", "Rows of the split that have been read in the current run."),
    NEXT_FIRING_TIMESTAMP_SECONDS(
            Kind.GAUGE, "schedule", "When the schedule fires next, in epoch seconds; -1 if never."),
    LAST_RUN_OUTCOME(Kind.GAUGE, "partition", "The partition's latest batch run: 1 succeeded, 0 running, -1 failed."),
    LAST_RUN_AGE_SECONDS(Kind.GAUGE, "partition", "Time since the partition's last batch run succeeded."),
    PAYLOAD_BYTES_TOTAL(Kind.COUNTER, "Bytes of payloads stored, before compression."),
    PAYLOAD_RETRIES_TOTAL(Kind.COUNTER, "Attempts to read or store a payload that were repeated.");

    public enum Kind {
        GAUGE,
        COUNTER
    }

    private final Kind kind;
    private final String tag;
    private final String description;

    Metric(Kind kind, String description) {
        this(kind, "", description);
    }

    Metric(Kind kind, String tag, String description) {
        this.kind = kind;
        this.tag = tag;
        this.description = description;
    }

    /** The name of the MBean attribute, such as {@code lag-seconds}. */
    public String attribute() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Kind kind() {
        return kind;
    }

    /** The name of the tag that tells this metric's series apart; empty if a task has only one. */
    String tag() {
        return tag;
    }

    public String description() {
        return description;
    }
}
