package io.headrace.jira.client.http;

import io.headrace.ingest.parallel.Cancellation;
import java.util.function.LongSupplier;

/** Measures how long requests have been failing. It stands still while the connector is paused. */
final class StallClock {
    private final LongSupplier nanos;
    private final Supervisor supervisor;
    private int waiting;
    private long pausedAt;
    private long pausedInAll;

    StallClock(LongSupplier nanos, Supervisor supervisor) {
        this.nanos = nanos;
        this.supervisor = supervisor;
    }

    synchronized long nanos() {
        return (waiting > 0 ? pausedAt : nanos.getAsLong()) - pausedInAll;
    }

    synchronized long pausedNanos() {
        return pausedInAll;
    }

    void awaitRunning() {
        stop();
        try {
            Cancellation.during(supervisor::awaitRunning);
        } finally {
            resume();
        }
    }

    private synchronized void stop() {
        if (waiting++ == 0) {
            pausedAt = nanos.getAsLong();
        }
    }

    private synchronized void resume() {
        if (--waiting == 0) {
            pausedInAll += nanos.getAsLong() - pausedAt;
        }
    }
}
