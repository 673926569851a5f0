package io.headrace.ingest.runtime;

import io.headrace.ingest.Firing;
import io.headrace.ingest.MissedFirings;
import io.headrace.ingest.Schedule;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs for the firings of a schedule since the last one completed, as far as {@link MissedFirings} keeps them. */
final class ScheduleCondition implements RunCondition {
    private static final Logger LOG = LoggerFactory.getLogger(ScheduleCondition.class);

    private final ConditionKey key;
    private final MissedFirings missed;
    private final Schedule schedule;
    private final String timetable;
    private ScheduleState state;
    private Instant next = Instant.MAX;

    ScheduleCondition(ConditionKey key, Schedule schedule, MissedFirings missed) {
        this.key = key;
        this.missed = missed;
        this.schedule = schedule;
        timetable = schedule.cron() + " " + schedule.zone();
        state = new ScheduleState(timetable, Instant.EPOCH, Optional.empty());
    }

    @Override
    public Optional<ConditionKey> key() {
        return Optional.of(key);
    }

    /** A new or changed schedule has missed nothing. Its beginning is stored, so that its first firing can be missed. */
    @Override
    public Optional<Map<String, Object>> restore(ConditionKey.Found found, Instant now) {
        // A task that stored nothing may have missed anything, so the others count only if nothing better is known.
        Optional<ScheduleState> stored = furthest(found.covers().stream().filter(cover -> !cover.contains(Map.of())))
                .or(() -> furthest(found.covers().stream()));
        Optional<Instant> last =
                stored.filter(known -> known.timetable().equals(timetable)).map(ScheduleState::last);
        advanceTo(last.orElse(now), stored.flatMap(ScheduleState::running));
        return last.isEmpty() || found.own().isEmpty() ? Optional.of(state.encode()) : Optional.empty();
    }

    private static Optional<ScheduleState> furthest(Stream<List<Map<String, Object>>> covers) {
        return ScheduleState.furthest(covers.map(cover -> ScheduleState.ofShares(cover.stream()
                        .filter(offset -> !offset.isEmpty())
                        .map(ScheduleState::decode)
                        .toList()))
                .toList());
    }

    @Override
    public boolean wasInterrupted() {
        return state.running().isPresent();
    }

    @Override
    public Optional<Firing> due(Instant now) {
        return state.running()
                .or(() -> now.isBefore(next) ? Optional.empty() : missed.due(schedule, state.last(), now))
                .map(time -> new Firing.Scheduled(schedule, time));
    }

    @Override
    public Map<String, Object> start(Firing firing) {
        missed.first(schedule, state.last(), firing.time())
                .filter(firing.time()::isAfter)
                .ifPresent(oldest -> LOG.warn(
                        "Schedule {} missed more than {} runs. Those from {} until before {} are not made up: trigger any that you need.",
                        schedule.name(),
                        MissedFirings.MOST,
                        oldest,
                        firing.time()));
        state = state.withRunning(Optional.of(firing.time()));
        return state.encode();
    }

    @Override
    public Map<String, Object> complete(Firing firing, Instant now) {
        advanceTo(firing.time().isAfter(state.last()) ? firing.time() : state.last(), Optional.empty());
        return state.encode();
    }

    private void advanceTo(Instant last, Optional<Instant> running) {
        state = new ScheduleState(timetable, last, running);
        next = schedule.next(last).orElse(Instant.MAX);
    }
}
