package io.headrace.ingest.runtime;

import io.headrace.ingest.Firing;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/** Runs when the task starts and, if there is an interval, that long after each run. Nothing is stored. */
final class IntervalCondition implements RunCondition {
    private final Optional<Duration> interval;
    private final InstantSource steady;
    private Instant next = Instant.MIN;

    private IntervalCondition(Optional<Duration> interval, InstantSource steady) {
        this.steady = steady;
        this.interval = interval;
    }

    static RunCondition atStartOnly(InstantSource steady) {
        return new IntervalCondition(Optional.empty(), steady);
    }

    static RunCondition every(Duration interval, InstantSource steady) {
        return new IntervalCondition(Optional.of(interval), steady);
    }

    @Override
    public Optional<ConditionKey> key() {
        return Optional.empty();
    }

    @Override
    public Optional<Map<String, Object>> restore(ConditionKey.Found found, Instant now) {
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
