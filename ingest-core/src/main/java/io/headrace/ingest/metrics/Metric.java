package io.headrace.ingest.metrics;

/**
 * Something that a task publishes over JMX, from when it is first set. Those here fit any connector, and each module
 * declares its own in the same way.
 *
 * @param attribute the name of the MBean attribute, such as {@code lag-seconds}
 * @param tag the name of the tag that tells this metric's series apart; empty if a task has only one
 */
public record Metric(String attribute, Kind kind, String tag, String description) {
    public static final Metric PHASE = gauge(
            "phase",
            "What the task is doing: 0 starting, 1 loading, 2 following, 3 reconciling, 4 idle, 5 running an action.");
    public static final Metric ITEMS_DONE =
            gauge("items-done", "Items, such as rows, of the current load that this task has read.");
    public static final Metric ITEMS_EXPECTED =
            gauge("items-expected", "Items, such as rows, that this task has to read in the current load.");
    public static final Metric TIME_LEFT_SECONDS = gauge(
            "time-left-seconds",
            "Estimated time to the end of the current load, at the pace of the last two minutes; -1 while unknown.");
    public static final Metric LAG_SECONDS = gauge(
            "lag-seconds",
            "How far the topics are behind the source. Near zero on a quiet site."
                    + " For a source that is polled, how long the current poll is overdue; absent under `mode=initial`.");
    public static final Metric REQUESTS_TOTAL = counter("requests-total", "Requests or queries sent to the source.");
    public static final Metric REQUEST_SECONDS_TOTAL =
            counter("request-seconds-total", "Time that those requests took. Divide by their number for the latency.");
    public static final Metric RETRIES_TOTAL = counter("retries-total", "Requests repeated after a failure.");
    public static final Metric RECORDS_TOTAL = counter("records-total", "Data records that Kafka has acknowledged.");
    public static final Metric QUEUE_BYTES =
            gauge("queue-bytes", "Estimated size of the records that wait for the worker.");
    public static final Metric QUEUE_USE_RATIO = gauge(
            "queue-use-ratio", "The used share of `queue.max.bytes`. Near 1, Kafka is the limit and not the source.");
    public static final Metric TOPIC_MISSING = gauge(
                    "topic-missing",
                    "1 while nothing can be sent because the worker waits for this topic to exist."
                            + " Create it and the task goes on.")
            .by("topic");
    public static final Metric NEXT_FIRING_TIMESTAMP_SECONDS = gauge(
                    "next-firing-timestamp-seconds", "When the schedule fires next, in epoch seconds; -1 if never.")
            .by("schedule");
    public static final Metric LAST_RUN_OUTCOME = gauge(
                    "last-run-outcome", "The partition's latest batch run: 1 succeeded, 0 running, -1 failed.")
            .by("partition");
    public static final Metric LAST_RUN_AGE_SECONDS = gauge(
                    "last-run-age-seconds", "Time since the partition's last batch run succeeded.")
            .by("partition");
    public static final Metric PAYLOAD_BYTES_TOTAL =
            counter("payload-bytes-total", "Bytes of payloads stored, before compression.");
    public static final Metric PAYLOAD_RETRIES_TOTAL =
            counter("payload-retries-total", "Attempts to read or store a payload that were repeated.");

    public enum Kind {
        GAUGE,
        COUNTER
    }

    public static Metric gauge(String attribute, String description) {
        return new Metric(attribute, Kind.GAUGE, "", description);
    }

    public static Metric counter(String attribute, String description) {
        return new Metric(attribute, Kind.COUNTER, "", description);
    }

    /** This metric with one series for each value of a tag. */
    public Metric by(String tagName) {
        return new Metric(attribute, kind, tagName, description);
    }

    @Override
    public String toString() {
        return attribute;
    }
}
