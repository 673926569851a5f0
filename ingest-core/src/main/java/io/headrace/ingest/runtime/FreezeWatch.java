package io.headrace.ingest.runtime;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Notices that the whole process stood still, as under SIGSTOP or a long garbage collection. A thread of its own looks
 * at the time, so that a paused connector or a blocked producer, which only stop the polls, do not count.
 */
final class FreezeWatch {
    /** Half of the ten seconds after which, by default, a silent worker is dropped from its cluster. */
    static final Duration LIMIT = Duration.ofSeconds(5);

    private static final Duration TICK = Duration.ofMillis(250);

    private final LongSupplier nanoTime;
    private long lookedAtNanos;
    private boolean frozen;

    FreezeWatch(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        lookedAtNanos = nanoTime.getAsLong();
    }

    void tickUntilFrozen() throws InterruptedException {
        while (!hasFrozen()) {
            Thread.sleep(TICK.toMillis());
        }
    }

    /** Looks at the time itself, since after a thaw the caller may wake before the ticking thread does. */
    synchronized boolean hasFrozen() {
        long now = nanoTime.getAsLong();
        frozen |= now - lookedAtNanos > LIMIT.toNanos();
        lookedAtNanos = now;
        return frozen;
    }
}
