package io.headrace.ingest.runtime;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is stored about the runs of a schedule.
 *
 * @param timetable the cron expression and its zone
 * @param last the last firing that completed, or when the timetable began
 * @param running a firing that has started and not completed
 */
record ScheduleState(String timetable, Instant last, Optional<Instant> running) {
    private static final String TIMETABLE = "timetable";
    private static final String LAST = "last";
    private static final String RUNNING = "running";

    static ScheduleState decode(Map<String, Object> offset) {
        return new ScheduleState(
                String.valueOf(offset.get(TIMETABLE)),
                RunCondition.instant(offset, LAST).orElseThrow(),
                RunCondition.instant(offset, RUNNING));
    }

    Map<String, Object> encode() {
        Map<String, Object> offset = new HashMap<>(Map.of(TIMETABLE, timetable, LAST, last.toString()));
        running.ifPresent(time -> offset.put(RUNNING, time.toString()));
        return RunCondition.VERSION.stamp(offset);
    }

    /** The state of work that was divided, which is that of the share that is furthest behind. */
    static ScheduleState ofShares(List<ScheduleState> shares) {
        return Collections.min(shares, Comparator.comparing(ScheduleState::last))
                .withRunning(interrupted(shares).findFirst());
    }

    /** The furthest of several states of the same work. An interrupted firing stays so unless one of them is past it. */
    static Optional<ScheduleState> furthest(List<ScheduleState> states) {
        Optional<Instant> running = interrupted(states)
                .filter(time -> states.stream().noneMatch(state -> state.isPast(time)))
                .findFirst();
        return states.stream()
                .reduce((older, newer) -> older.last.isAfter(newer.last) ? older : newer)
                .map(state -> state.withRunning(running));
    }

    private static Stream<Instant> interrupted(List<ScheduleState> states) {
        return states.stream().flatMap(state -> state.running.stream()).sorted();
    }

    private boolean isPast(Instant firing) {
        return !last.isBefore(firing) && running.map(firing::isBefore).orElse(true);
    }

    ScheduleState withRunning(Optional<Instant> firing) {
        return new ScheduleState(timetable, last, firing);
    }
}
