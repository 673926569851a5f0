package io.headrace.ingest.runtime;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.LongSupplier;

/** The clock for intervals: the time at its start, plus the time that has passed since. */
final class SteadyClock implements InstantSource {
    private final Instant start;
    private final LongSupplier nanoTime;
    private final long startNanos;

    SteadyClock(Instant start, LongSupplier nanoTime) {
        this.start = start;
        this.nanoTime = nanoTime;
        this.startNanos = nanoTime.getAsLong();
    }

    /** Any clock but the system's is a test's, which lets time pass by stepping forward. */
    static InstantSource beside(Clock wall) {
        return wall.equals(Clock.systemUTC())
                ? new SteadyClock(wall.instant(), System::nanoTime)
                : new ForwardSteps(wall);
    }

    @Override
    public Instant instant() {
        return start.plusNanos(nanoTime.getAsLong() - startNanos);
    }

    private static final class ForwardSteps implements InstantSource {
        private final Clock wall;
        private Instant seen;
        private Instant now;

        ForwardSteps(Clock wall) {
            this.wall = wall;
            seen = wall.instant();
            now = seen;
        }

        @Override
        public synchronized Instant instant() {
            Instant shown = wall.instant();
            if (shown.isAfter(seen)) {
                now = now.plus(Duration.between(seen, shown));
            }
            seen = shown;
            return now;
        }
    }
}
