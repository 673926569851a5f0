package io.headrace.ingest.runtime;

import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** Fails a task that Kafka leaves unanswered. A worker's producer tries for ever, and the task would show RUNNING. */
final class StallWatch {
    /** A longer gap between two polls is a paused connector or a blocked producer, and not a wait for Kafka. */
    private static final long LONGEST_STEP_MILLIS = 1000;

    private final Duration timeout;

    private @Nullable Delivery oldest;
    private long waitedMillis;
    private long checkedAtMillis;

    StallWatch(Duration timeout) {
        this.timeout = timeout;
    }

    /** To be called at each poll, with the oldest result that Kafka has not acknowledged. */
    void check(@Nullable Delivery first, Instant now) {
        long step = Math.min(now.toEpochMilli() - checkedAtMillis, LONGEST_STEP_MILLIS);
        waitedMillis = first != null && first.equals(oldest) ? waitedMillis + step : 0;
        checkedAtMillis = now.toEpochMilli();
        oldest = first;
        if (waitedMillis >= timeout.toMillis()) {
            throw new ConnectException("Kafka has not acknowledged a record within stall.timeout."
                    + " The producer's warnings in the worker's log give the cause, such as too few in-sync replicas."
                    + " Nothing is lost: mend it and restart the task.");
        }
    }
}
