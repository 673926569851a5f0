package io.headrace.jira.sync;

import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.client.Usage;
import io.headrace.mirror.ledger.IdPages;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/**
 * Stretches background work on a large site: the outer rings and the catalogue together keep under one request in flight
 * on average, and each keeps to its allowance of the hourly points.
 */
public record Pace(SyncSettings settings, int tasks, Jira jira) {
    /** For each of two rings and the catalogue, which leaves room for listings and polls. */
    private static final int REST_PER_WORK = 4;

    /** Work that costs more than an hour's allowance is spread by the budget itself, request by request. */
    private static final Duration LONGEST_SAVING = Duration.ofHours(1);

    /** A re-read takes a few points, and must leave most of the allowance to the comparison. */
    private static final int POINTS_PER_REFRESH = 4;

    boolean metered() {
        return jira.site().metered();
    }

    /** The rest after work that kept Jira busy for so long. */
    public Duration after(Duration busy, Duration interval) {
        return longest(interval, busy.multipliedBy((long) REST_PER_WORK * tasks));
    }

    /** How long an allowance needs to save up for work that cost so much. */
    public Duration savingFor(Purpose purpose, Usage cost) {
        return Collections.min(List.of(jira.budget().timeFor(purpose, cost.points()), LONGEST_SAVING));
    }

    Duration reconcileInterval() {
        return Collections.min(List.of(settings.reconcileInterval(), settings.refreshInterval()));
    }

    /**
     * Each page has its own moment in every refresh period. So the rolling re-read needs no stored position, and tasks
     * agree on it. The period leaves time for the reconciliation that acts on the moment.
     *
     * @param issues how many there are, or zero where they cost no points
     */
    LongPredicate dueForRefresh(Instant last, Instant now, long issues) {
        long period = longest(
                        Duration.ofMillis(1),
                        settings.refreshInterval().minus(reconcileInterval()),
                        jira.budget().timeFor(Purpose.RECONCILIATION, issues * POINTS_PER_REFRESH))
                .toMillis();
        return id -> {
            long moment = (IdPages.pageOf(id) * 0x9E3779B97F4A7C15L) >>> 2;
            return Math.floorDiv(now.toEpochMilli() - moment, period)
                    > Math.floorDiv(last.toEpochMilli() - moment, period);
        };
    }

    static Duration longest(Duration... durations) {
        return Stream.of(durations).max(Comparator.naturalOrder()).orElseThrow();
    }
}
