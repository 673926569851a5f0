package io.headrace.testkit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A worker's wall clock: the true time, which moves only when told to, plus an error that can change at any moment. */
public final class WorkerClock extends Clock {
    private final InstantSource trueTime;
    private final Consumer<Duration> advance;
    private final Supplier<Duration> error;
    private volatile Duration jumps = Duration.ZERO;

    /** Follows a time that something else keeps, such as a simulated source. */
    public WorkerClock(InstantSource trueTime, Consumer<Duration> advance, Supplier<Duration> error) {
        this.trueTime = trueTime;
        this.advance = advance;
        this.error = error;
    }

    public static WorkerClock at(Instant start) {
        AtomicLong nanos = new AtomicLong();
        return new WorkerClock(
                () -> start.plusNanos(nanos.get()), time -> nanos.addAndGet(time.toNanos()), () -> Duration.ZERO);
    }

    /** Lets time pass, for the steady clocks too. */
    public void advance(Duration time) {
        advance.accept(time);
    }

    /** Sets the wall clock forward or back, while no time passes. */
    public synchronized void jump(Duration distance) {
        jumps = jumps.plus(distance);
    }

    /** A clock that starts at the wall time and ignores later jumps. */
    InstantSource steadyFromNow() {
        Duration errorAtStart = error.get().plus(jumps);
        return () -> trueTime.instant().plus(errorAtStart);
    }

    @Override
    public Instant instant() {
        return trueTime.instant().plus(error.get()).plus(jumps);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        // Unlike a Clock, a plain source of instants can be given any zone.
        InstantSource wall = () -> instant();
        return wall.withZone(zone);
    }
}
