package io.headrace.jira.sync;

import io.headrace.mirror.ledger.IdPages;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/**
 * Stretches the outer rings on a large site, so that together they keep under one request in flight on average, and
 * under a tenth of the smallest hourly quota.
 */
record Pace(SyncSettings settings, int tasks, boolean metered) {
    /** Two rings that compare, each with a listing to make as well. */
    private static final int REST_PER_WORK = 4;
    /** For each of three rings, out of 65,000 points. */
    private static final int METERED_ISSUES_AN_HOUR = 2000;

    Duration after(Duration comparing, long issues, Duration interval) {
        return longest(interval, comparing.multipliedBy((long) REST_PER_WORK * tasks), quotaFor(issues));
    }

    Duration reconcileInterval() {
        return Stream.of(settings.reconcileInterval(), settings.refreshInterval())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /**
     * Each page has its own moment in every refresh period. So the rolling re-read needs no stored position, and tasks
     * agree on it. The period leaves time for the reconciliation that acts on the moment.
     */
    LongPredicate dueForRefresh(Instant last, Instant now, long issues) {
        long period = longest(
                        Duration.ofMillis(1), settings.refreshInterval().minus(reconcileInterval()), quotaFor(issues))
                .toMillis();
        return id -> {
            long moment = (IdPages.pageOf(id) * 0x9E3779B97F4A7C15L) >>> 2;
            return Math.floorDiv(now.toEpochMilli() - moment, period)
                    > Math.floorDiv(last.toEpochMilli() - moment, period);
        };
    }

    private Duration quotaFor(long issues) {
        return metered ? Duration.ofHours(issues).dividedBy(METERED_ISSUES_AN_HOUR) : Duration.ZERO;
    }

    private static Duration longest(Duration... durations) {
        return Stream.of(durations).max(Comparator.naturalOrder()).orElseThrow();
    }
}
