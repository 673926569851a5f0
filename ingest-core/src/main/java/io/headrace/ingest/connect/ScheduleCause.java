package io.headrace.ingest.connect;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Schedule;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Runs for the latest firing of a schedule since the last one completed, so that missed firings count as one. */
final class ScheduleCause implements Cause {
    private static final String TIMETABLE = "timetable";
    private static final String LAST = "last";
    private static final String RUNNING = "running";

    private final Map<String, String> key;
    private final Schedule schedule;
    private Instant last = Instant.EPOCH;
    private Instant next = Instant.MAX;
    private Optional<Instant> running = Optional.empty();

    ScheduleCause(Map<String, String> key, Schedule schedule) {
        this.key = key;
        this.schedule = schedule;
    }

    @Override
    public Optional<Map<String, String>> stateKey() {
        return Optional.of(key);
    }

    /** A new or changed schedule has missed nothing. Its beginning is stored, or its first firing could be. */
    @Override
    public Optional<Map<String, Object>> restore(Map<String, Object> stored, Instant now) {
        Cause.requireKnownVersion(key, stored);
        boolean unchanged = timetable().equals(stored.get(TIMETABLE));
        running = Cause.instant(stored, RUNNING);
        advanceTo(unchanged ? Cause.instant(stored, LAST).orElse(now) : now);
        return unchanged ? Optional.empty() : Optional.of(state());
    }

    @Override
    public boolean wasInterrupted() {
        return running.isPresent();
    }

    @Override
    public Optional<Firing> due(Instant now) {
        return running.or(() -> now.isBefore(next) ? Optional.empty() : schedule.latest(last, now))
                .map(time -> new Firing.Scheduled(schedule, time));
    }

    @Override
    public Map<String, Object> start(Firing firing) {
        running = Optional.of(firing.time());
        return state();
    }

    @Override
    public Map<String, Object> complete(Firing firing, Instant now) {
        running = Optional.empty();
        advanceTo(firing.time().isAfter(last) ? firing.time() : last);
        return state();
    }

    private void advanceTo(Instant time) {
        last = time;
        next = schedule.next(time).orElse(Instant.MAX);
    }

    private String timetable() {
        return schedule.cron() + " " + schedule.zone();
    }

    private Map<String, Object> state() {
        Map<String, Object> state = new HashMap<>(Map.of(TIMETABLE, timetable(), LAST, last.toString()));
        running.ifPresent(time -> state.put(RUNNING, time.toString()));
        return VERSION.stamp(state);
    }
}
