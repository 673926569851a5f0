package io.headrace.ingest.runtime;

import io.headrace.ingest.Firing;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Runs when a firing is asked for that has not completed: a trigger, a re-send or a single run. */
final class RequestCondition implements RunCondition {
    /** Which completed firings do not run again. */
    enum Memory {
        RECENT_IDS,
        LAST_ID
    }

    private final ConditionKey key;
    private final Memory memory;
    private final Function<Instant, Optional<Firing>> askedFor;
    private RequestState state = RequestState.NONE;

    RequestCondition(ConditionKey key, Memory memory, Function<Instant, Optional<Firing>> askedFor) {
        this.key = key;
        this.memory = memory;
        this.askedFor = askedFor;
    }

    @Override
    public Optional<ConditionKey> key() {
        return Optional.of(key);
    }

    @Override
    public Optional<Map<String, Object>> restore(ConditionKey.Found found, Instant now) {
        Map<String, Object> offset = moveTo(RequestState.newest(found.covers().stream()
                .map(cover -> RequestState.ofShares(
                        cover.stream().map(RequestState::decode).toList()))));
        return found.own().isEmpty() && !found.covers().isEmpty() ? Optional.of(offset) : Optional.empty();
    }

    @Override
    public boolean wasInterrupted() {
        return !state.completed();
    }

    /** An interrupted firing keeps its time, so that {@code ${day}} means the same when it resumes. */
    @Override
    public Optional<Firing> due(Instant now) {
        Optional<Firing> firing = askedFor.apply(now.truncatedTo(ChronoUnit.MILLIS));
        if (firing.filter(asked -> asked.id().equals(state.firing())).isPresent()) {
            firing = state.completed() ? Optional.empty() : askedFor.apply(state.time());
        }
        return firing.filter(asked -> !state.hasDone(asked.id()));
    }

    @Override
    public Map<String, Object> start(Firing firing) {
        return moveTo(state.start(firing));
    }

    @Override
    public Map<String, Object> complete(Firing firing, Instant now) {
        return moveTo(state.complete(now));
    }

    private Map<String, Object> moveTo(RequestState next) {
        state = memory == Memory.LAST_ID ? next.withDone(List.of()) : next;
        return state.encode();
    }
}
