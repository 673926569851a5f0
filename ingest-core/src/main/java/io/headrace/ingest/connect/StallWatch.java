package io.headrace.ingest.connect;

import java.time.Duration;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** Fails a task that Kafka leaves unanswered. A worker's producer tries for ever, and the task would show RUNNING. */
final class StallWatch {
    /** A longer gap between two polls is a paused connector or a clock that was set, and not a wait for Kafka. */
    private static final long LONGEST_STEP_MILLIS = 1000;

    private final Duration timeout;
    private final Queue<Delivery> unsettled = new ConcurrentLinkedQueue<>();
    private @Nullable Delivery oldest;
    private long waitedMillis;
    private long checkedAtMillis;

    StallWatch(Duration timeout) {
        this.timeout = timeout;
    }

    void follow(Delivery delivery) {
        unsettled.add(delivery);
    }

    /** To be called at each poll. */
    void check(Instant now) {
        Delivery first = unsettled.peek();
        while (first != null && first.isSettled()) {
            unsettled.remove();
            first = unsettled.peek();
        }
        long step = Math.max(0, Math.min(now.toEpochMilli() - checkedAtMillis, LONGEST_STEP_MILLIS));
        waitedMillis = first != null && first.equals(oldest) ? waitedMillis + step : 0;
        checkedAtMillis = now.toEpochMilli();
        oldest = first;
        if (waitedMillis >= timeout.toMillis()) {
            throw new ConnectException("Kafka has not acknowledged a record within " + JobSettings.STALL_TIMEOUT
                    + ". The producer's warnings in the worker's log give the cause, such as too few in-sync replicas."
                    + " Nothing is lost: mend it and restart the task.");
        }
    }
}
