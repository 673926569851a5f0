package io.headrace.jira.client;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.Map;

/** The points of the present hour, and who may spend them. Times are monotonic nanoseconds. Not thread-safe. */
final class HourlyPoints {
    private static final long SMALLEST_QUOTA = 65_000;
    private static final long PAGES_PER_QUOTA = 65;
    private static final long HOUR = Duration.ofHours(1).toNanos();

    /** Two reports of one hour's end differ by less than this. */
    private static final long SAME_END = Duration.ofMinutes(5).toNanos();

    /** Parts of the quota. The margin is never spent, since prices are estimates. */
    private static final double MARGIN = 0.03;

    /** Only live work may spend the reserve. It shrinks as the hour passes. */
    private static final double LIVE_RESERVE = 0.2;

    /** Live work too leaves something for the rest of the hour, so that a bulk edit slows it and never stops it. */
    private static final double LAST_RESERVE = 0.05;

    private static final double NEAR_LIMIT = 0.2;

    private final Map<Purpose, Long> taken = new EnumMap<>(Purpose.class);
    private long quota = SMALLEST_QUOTA;
    private long spent;
    private long end;

    HourlyPoints(long now) {
        end = now;
    }

    long spent() {
        return spent;
    }

    /** A larger page could overdraw an allowance for hours. */
    int largestPage() {
        return (int) Math.max(Points.USUAL_PAGE, quota / PAGES_PER_QUOTA);
    }

    long allowance(Purpose purpose) {
        return Math.max(1, (long) (quota * purpose.allowance));
    }

    /** Starts the next hour if this one is over. Unless Jira says otherwise, it ends on the hour of Jira's clock. */
    void advance(long now, Instant jiraTime) {
        if (now - end >= 0) {
            renew();
            end = now
                    + HOUR
                    - Duration.between(jiraTime.truncatedTo(ChronoUnit.HOURS), jiraTime)
                            .toNanos();
        }
    }

    /** @param isLatest false if the reply may have been overtaken by one that knows of more spending */
    void learn(QuotaReport report, long now, boolean isLatest) {
        report.secondsLeft().ifPresent(seconds -> {
            long stated = now + Duration.ofSeconds(seconds).toNanos();
            if (stated - end > SAME_END) {
                renew();
            }
            end = stated;
        });
        quota = report.quota().orElse(quota);
        if (report.remaining().isPresent()) {
            long stated = quota - report.remaining().getAsLong();
            spent = isLatest ? stated : Math.max(spent, stated);
        } else if (report.nearLimit()) {
            spent = Math.max(spent, (long) (quota * (1 - NEAR_LIMIT)));
        }
    }

    void spend(long points) {
        spent += points;
    }

    void takeFromAllowance(Purpose purpose, long points) {
        taken.merge(purpose, points, Long::sum);
    }

    /** @param pending what this purpose's requests in flight may cost */
    boolean hasAllowance(Purpose purpose, long pending) {
        return taken.getOrDefault(purpose, 0L) + pending < allowance(purpose);
    }

    /** @param pending what all requests in flight may cost */
    boolean canAfford(Purpose purpose, long points, long pending, long now) {
        double reserve = (purpose == Purpose.LIVE ? LAST_RESERVE : LIVE_RESERVE) * (end - now) / HOUR;
        // However small the quota, every request must get its turn.
        return spent + pending + Math.min(points, quota / 2) <= quota * (1 - MARGIN - reserve);
    }

    /** A page that overdrew an allowance is paid for from the next. */
    private void renew() {
        spent = 0;
        taken.replaceAll((purpose, points) -> Math.max(0, points - allowance(purpose)));
    }
}
