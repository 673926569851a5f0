package io.headrace.jethro.run;

import io.headrace.ingest.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reads the stored run for all splits of a task, and less often the longer no run is under way. Each read makes the
 * worker ask Kafka for the end of its offsets topic.
 */
final class RunPoller {
    static final Duration SHORTEST_INTERVAL = Duration.ofMillis(500);
    static final Duration LONGEST_INTERVAL = Duration.ofSeconds(5);

    /** The interval is the time spent idle divided by this, so runs that follow each other closely are seen quickly. */
    private static final int IDLE_DIVISOR = 20;

    private final Supplier<Optional<Run>> store;
    private final List<Schedule> schedules;
    private final InstantSource wallClock;
    private final InstantSource steadyClock;
    private Optional<Run> run = Optional.empty();
    private Instant idleSince = Instant.MIN;
    private Instant nextRead = Instant.MIN;
    private Instant nextFiring = Instant.MIN;

    RunPoller(
            Supplier<Optional<Run>> store,
            List<Schedule> schedules,
            InstantSource wallClock,
            InstantSource steadyClock) {
        this.store = store;
        this.schedules = schedules;
        this.wallClock = wallClock;
        this.steadyClock = steadyClock;
    }

    synchronized Optional<Run> latest() {
        Instant now = steadyClock.instant();
        Instant wallTime = wallClock.instant();
        // Also true at the first call: a task often starts because of a new trigger.id.
        boolean runIsExpected = !wallTime.isBefore(nextFiring);
        if (runIsExpected) {
            nextFiring = schedules.stream()
                    .flatMap(schedule -> schedule.next(wallTime).stream())
                    .min(Instant::compareTo)
                    .orElse(Instant.MAX);
        } else if (now.isBefore(nextRead)) {
            return run;
        }
        Optional<Run> stored = store.get();
        if (runIsExpected
                || !stored.equals(run)
                || stored.filter(RunPoller::isUnderWay).isPresent()) {
            idleSince = now;
        }
        run = stored;
        Duration interval = Duration.between(idleSince, now).dividedBy(IDLE_DIVISOR);
        nextRead = now.plus(
                Collections.max(List.of(SHORTEST_INTERVAL, Collections.min(List.of(interval, LONGEST_INTERVAL)))));
        return run;
    }

    private static boolean isUnderWay(Run run) {
        return run.step() != Run.Step.ENDED && !run.failed();
    }
}
