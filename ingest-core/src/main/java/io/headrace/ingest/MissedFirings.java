package io.headrace.ingest;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which of a schedule's missed firings still run. */
public enum MissedFirings {
    LATEST,
    /** Days are those of the schedule's zone. */
    LATEST_OF_EACH_DAY,
    EACH;

    /** Only so many are made up, the newest ones. */
    public static final int MOST = 400;

    /** The firing to run next, of those later than {@code after} and no later than {@code now}. */
    public Optional<Instant> due(Schedule schedule, Instant after, Instant now) {
        if (!areTooMany(schedule, after, now)) {
            return first(schedule, after, now);
        }
        // Bisects, since a long outage can hold millions of firings.
        long tooEarly = after.getEpochSecond();
        long lateEnough = now.getEpochSecond();
        while (lateEnough - tooEarly > 1) {
            long middle = (tooEarly + lateEnough) / 2;
            if (areTooMany(schedule, Instant.ofEpochSecond(middle), now)) {
                tooEarly = middle;
            } else {
                lateEnough = middle;
            }
        }
        return first(schedule, Instant.ofEpochSecond(lateEnough), now);
    }

    /** As {@link #due}, however many were missed. */
    public Optional<Instant> first(Schedule schedule, Instant after, Instant now) {
        Optional<Instant> oldest = schedule.next(after).filter(time -> !time.isAfter(now));
        return switch (this) {
            case LATEST -> schedule.latest(after, now);
            case EACH -> oldest;
            case LATEST_OF_EACH_DAY ->
                oldest.flatMap(time -> {
                    Instant endOfDay = LocalDate.ofInstant(time, schedule.zone())
                            .plusDays(1)
                            .atStartOfDay(schedule.zone())
                            .toInstant()
                            .minusSeconds(1);
                    return schedule.latest(
                            after, Collections.min(List.of(now, Collections.max(List.of(time, endOfDay)))));
                });
        };
    }

    private boolean areTooMany(Schedule schedule, Instant after, Instant now) {
        return Stream.iterate(
                        first(schedule, after, now),
                        Optional::isPresent,
                        time -> first(schedule, time.orElseThrow(), now))
                .skip(MOST)
                .findAny()
                .isPresent();
    }
}
