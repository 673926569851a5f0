package io.headrace.ingest.runtime;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Notices that the connector is paused. Connect does not tell a task, but stops polling it. A worker whose producer is
 * blocked looks the same, and has no use for more records either.
 */
final class PauseWatch {
    private static final long LONGEST_GAP_NANOS = Duration.ofSeconds(3).toNanos();

    private final LongSupplier nanoTime;
    private boolean polling;
    private long polledAtNanos;
    private long earlierPausesNanos;

    PauseWatch(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        polledAtNanos = nanoTime.getAsLong();
    }

    synchronized void pollBegins() {
        earlierPausesNanos += currentPauseNanos();
        polling = true;
    }

    synchronized void pollEnds() {
        polling = false;
        polledAtNanos = nanoTime.getAsLong();
    }

    synchronized boolean isPaused() {
        return currentPauseNanos() > 0;
    }

    /** The length of all pauses so far. */
    synchronized Duration total() {
        return Duration.ofNanos(earlierPausesNanos + currentPauseNanos());
    }

    private long currentPauseNanos() {
        return polling ? 0 : Math.max(0, nanoTime.getAsLong() - polledAtNanos - LONGEST_GAP_NANOS);
    }
}
