package io.headrace.ingest.connect;

import io.headrace.ingest.Firing;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Runs whenever the firing that is asked for is not the one last completed: a trigger, a re-send or a single run. */
final class RequestCause implements Cause {
    private static final String FIRING = "firing";
    private static final String STARTED = "started";
    private static final String COMPLETED = "completed";

    private final Map<String, String> key;
    private final Function<Instant, Optional<Firing>> askedFor;
    private Map<String, Object> state = Map.of();

    RequestCause(Map<String, String> key, Function<Instant, Optional<Firing>> askedFor) {
        this.key = key;
        this.askedFor = askedFor;
    }

    @Override
    public Optional<Map<String, String>> stateKey() {
        return Optional.of(key);
    }

    @Override
    public Optional<Map<String, Object>> restore(Map<String, Object> stored, Instant now) {
        Cause.requireKnownVersion(key, stored);
        state = stored;
        return Optional.empty();
    }

    @Override
    public boolean wasInterrupted() {
        return state.containsKey(STARTED);
    }

    /** An interrupted firing keeps its time, so that {@code ${day}} means the same when it resumes. */
    @Override
    public Optional<Firing> due(Instant now) {
        Optional<Firing> firing = askedFor.apply(now.truncatedTo(ChronoUnit.MILLIS));
        boolean known =
                firing.filter(asked -> asked.id().equals(state.get(FIRING))).isPresent();
        return known ? Cause.instant(state, STARTED).flatMap(askedFor) : firing;
    }

    @Override
    public Map<String, Object> start(Firing firing) {
        state = VERSION.stamp(Map.of(FIRING, firing.id(), STARTED, firing.time().toString()));
        return state;
    }

    @Override
    public Map<String, Object> complete(Firing firing, Instant now) {
        state = VERSION.stamp(Map.of(FIRING, firing.id(), COMPLETED, now.toString()));
        return state;
    }
}
