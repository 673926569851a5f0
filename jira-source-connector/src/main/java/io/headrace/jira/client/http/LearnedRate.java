package io.headrace.jira.client.http;

import java.time.Duration;
import java.util.OptionalDouble;
import okhttp3.Headers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Spaces requests so that a site which throttles seldom has to refuse one, since each refusal pauses them all. It holds a
 * rate just under the site's for a while, and then raises it ever faster, until the site refuses again or the rate is
 * no limit any more. Times are in nanoseconds, and rates in requests a second. Not thread-safe.
 */
final class LearnedRate {
    private static final Logger LOG = LoggerFactory.getLogger(LearnedRate.class);
    private static final double SECOND = 1e9;
    private static final double UNLIMITED = Double.POSITIVE_INFINITY;

    /** Leaves room for requests that bunch up on their way. */
    private static final double MARGIN = 0.96;

    /** A rising rate has passed the site's a while before it is refused. */
    private static final long LAG = Duration.ofSeconds(2).toNanos();

    private static final double MARGIN_AFTER_RISE = 0.93;

    /** What is measured includes the pauses and so may be far too low, which makes a small cut worth a try. */
    private static final double FIRST_CUT = 0.9;

    /** A site also refuses for reasons other than our rate, so a few refusals teach nothing. */
    private static final int TELLING_REFUSALS = 5;

    private static final double TELLING_SHARE = 0.02;
    private static final double LOWEST_MEASURED_RATE = 1;

    private static final int REQUESTS_IN_HOLD = 200;
    private static final double SHORTEST_HOLD = 60 * SECOND;
    private static final double LONGEST_HOLD = 600 * SECOND;

    /** The rise takes as long as the hold, and ends at 2 to this power times the held rate. */
    private static final int DOUBLINGS = 9;

    private double stated = UNLIMITED;
    private double held = UNLIMITED;
    private long holdStart;
    private double hold;
    private int cuts;
    private long accepted;
    private long refused;
    private long nextStart;

    LearnedRate(long now) {
        holdStart = nextStart = now;
    }

    long nextStart() {
        return nextStart;
    }

    void started(long now) {
        long spacing = (long) (SECOND / rateAt(now));
        // A thread that wakes a little late does not put off the requests after it.
        nextStart = now - Math.max(0, Math.min(now - nextStart, spacing / 2)) + spacing;
    }

    void accepted(Headers headers) {
        statedIn(headers).ifPresent(rate -> stated = rate);
        accepted++;
    }

    /** @param paused whether an earlier refusal holds requests back, so that this one was already under way */
    void refused(Headers headers, long now, boolean paused) {
        statedIn(headers).ifPresent(rate -> stated = rate);
        long elapsed = now - holdStart;
        if (elapsed >= hold || MARGIN * stated < held) {
            cuts = 0;
            hold(Math.min(MARGIN * stated, Math.max(held, MARGIN_AFTER_RISE * rateAt(now - LAG))), now);
        } else if (paused || elapsed < SECOND) {
            // What was sent before a rate was chosen says nothing against it.
            refused += held == UNLIMITED || elapsed >= SECOND ? 1 : 0;
        } else if (++refused >= TELLING_REFUSALS && refused > TELLING_SHARE * accepted) {
            cutTo(accepted * SECOND / elapsed, now);
        }
    }

    /** If two cuts in a row have not helped, slowing down is no cure, and only the pauses remain. */
    private void cutTo(double measured, long now) {
        if (cuts == 2) {
            held = MARGIN * stated;
        } else if (measured >= LOWEST_MEASURED_RATE) {
            double least = cuts == 0 && held < UNLIMITED ? FIRST_CUT * held : 0;
            cuts++;
            hold(Math.max(least, MARGIN * Math.min(held, measured)), now);
        }
    }

    private void hold(double rate, long now) {
        if (rate < UNLIMITED && rate != held) {
            LOG.info("Jira is throttling, so requests are slowed to {} a minute for now", Math.round(60 * rate));
        }
        held = rate;
        holdStart = now;
        hold = Math.min(LONGEST_HOLD, Math.max(SHORTEST_HOLD, REQUESTS_IN_HOLD * SECOND / rate));
        accepted = 0;
        refused = 0;
    }

    private double rateAt(long now) {
        if (held == UNLIMITED) {
            return UNLIMITED;
        }
        double risen = Math.max(0, (now - holdStart) / hold - 1);
        return risen < 1 ? held * Math.pow(2, DOUBLINGS * risen * risen) : UNLIMITED;
    }

    /** Data Center gives its rate with every reply. Cloud gives it with a refusal, in the header of the hourly quota. */
    private static OptionalDouble statedIn(Headers headers) {
        double rate = "jira-burst-based".equals(headers.get("RateLimit-Reason"))
                ? number(headers, "X-RateLimit-Limit")
                : number(headers, "X-RateLimit-FillRate") / number(headers, "X-RateLimit-Interval-Seconds");
        return rate > 0 && rate < UNLIMITED ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }

    private static double number(Headers headers, String name) {
        String text = headers.get(name);
        return text != null && text.matches("\\d{1,9}") ? Double.parseDouble(text) : 0;
    }
}
