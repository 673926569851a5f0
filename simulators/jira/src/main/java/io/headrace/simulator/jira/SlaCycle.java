package io.headrace.simulator.jira;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One run of an SLA's clock on an issue. The simulator's calendar is round the clock.
 *
 * @param idle how long its finished pauses took, before a breach
 */
public record SlaCycle(
        String fieldId,
        Instant start,
        Duration goal,
        Duration idle,
        @Nullable Instant pausedAt,
        @Nullable Instant stop) {

    public Duration elapsed(Instant now) {
        Instant end = pausedAt != null ? pausedAt : stop != null ? stop : now;
        return Duration.between(start, end).minus(idle);
    }

    public boolean breached(Instant now) {
        return elapsed(now).compareTo(goal) > 0;
    }

    /** When the goal is missed if the clock runs on; it moves with the time during a pause. */
    public Instant deadline(Instant now) {
        Instant deadline = start.plus(goal).plus(idle);
        return pausedAt == null ? deadline : deadline.plus(Duration.between(pausedAt, stop != null ? stop : now));
    }

    public boolean ongoing() {
        return stop == null;
    }

    public boolean paused() {
        return ongoing() && pausedAt != null;
    }
}
