package io.headrace.jira.catalogue;

import io.headrace.jira.client.Budget;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.client.Usage;
import io.headrace.jira.sync.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Spaces the rounds of the streams that have no interval set, by what the last round cost. Not thread-safe. */
final class RoundPace {
    private final Pace pace;

    private final InstantSource clock;
    private Instant due = Instant.MIN;
    private boolean isFirst = true;

    RoundPace(Pace pace, InstantSource clock) {
        this.pace = pace;

        this.clock = clock;
    }

    boolean isDue() {
        return !clock.instant().isBefore(due);
    }

    /** Only a task's first round counts as a load, or a stream that always fails would make one of each. */
    void run(boolean lacksLoad, Runnable round) {
        Budget budget = pace.jira().budget();
        Usage before = budget.usage(Purpose.CATALOGUE);
        if (isFirst && lacksLoad) {
            budget.asLoad(Purpose.CATALOGUE, round);
        } else {
            round.run();
        }
        isFirst = false;
        Usage cost = budget.usage(Purpose.CATALOGUE).since(before);
        Duration rest = pace.after(cost.busy(), pace.savingFor(Purpose.CATALOGUE, cost));
        due = rest.compareTo(Cadence.DEFAULT_INTERVAL) > 0 ? clock.instant().plus(rest) : Instant.MIN;
    }
}
