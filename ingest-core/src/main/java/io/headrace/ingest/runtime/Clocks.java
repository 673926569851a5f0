package io.headrace.ingest.runtime;

import java.time.Clock;
import java.time.InstantSource;
import java.util.function.LongSupplier;

/**
 * A task's sources of time.
 *
 * @param wall for schedules and timestamps
 * @param steady for intervals
 * @param nanoTime for noticing that the process stood still
 */
public record Clocks(Clock wall, InstantSource steady, LongSupplier nanoTime) {
    public static Clocks of(Clock wall) {
        return new Clocks(wall, SteadyClock.beside(wall), System::nanoTime);
    }

    public static Clocks of(Clock wall, LongSupplier nanoTime) {
        return new Clocks(wall, new SteadyClock(wall.instant(), nanoTime), nanoTime);
    }
}
