package io.headrace.ingest.connect;

import io.headrace.ingest.Firing;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/** Runs when the task starts and, if there is an interval, that long after each run. Nothing is stored. */
final class IntervalCause implements Cause {
    private final Optional<Duration> interval;
    private final InstantSource steady;
    private Instant next = Instant.MIN;

    private IntervalCause(Optional<Duration> interval, InstantSource steady) {
        this.steady = steady;
        this.interval = interval;
    }

    static Cause atStartOnly(InstantSource steady) {
        return new IntervalCause(Optional.empty(), steady);
    }

    static Cause every(Duration interval, InstantSource steady) {
        return new IntervalCause(Optional.of(interval), steady);
    }

    @Override
    public Optional<Map<String, String>> stateKey() {
        return Optional.empty();
    }

    @Override
    public Optional<Map<String, Object>> restore(Map<String, Object> stored, Instant now) {
        return Optional.empty();
    }

    @Override
    public boolean wasInterrupted() {
        return false;
    }

    @Override
    public Optional<Firing> due(Instant now) {
        if (steady.instant().isBefore(next)) {
            return Optional.empty();
        }
        return Optional.of(interval.isPresent() ? new Firing.Interval(now) : new Firing.Start(now));
    }

    @Override
    public Map<String, Object> start(Firing firing) {
        return Map.of();
    }

    @Override
    public Map<String, Object> complete(Firing firing, Instant now) {
        next = interval.map(steady.instant()::plus).orElse(Instant.MAX);
        return Map.of();
    }
}
