package io.headrace.jira.client.http;

import io.headrace.jira.client.Timing;
import io.headrace.jira.client.http.RetriableFailure.Kind;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Counts one request's failures, and knows how long to wait after each and when there have been enough. */
final class Patience {
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);

    /** Cloud's quota for OAuth apps is renewed each hour, so no longer pause is needed. */
    private static final Duration LONGEST_ASKED_PAUSE = Duration.ofMinutes(65);

    private static final Duration LONGEST_THROTTLING = Duration.ofHours(3);

    /** How often a request may fail while Jira is up. The lower number is for batches and slow failures. */
    private static final int MOST_TRIES = 5;

    private static final int FEWEST_TRIES = 2;
    private static final Duration SLOW_FAILURE = Duration.ofSeconds(30);

    private final Timing timing;
    private final StallClock clock;
    private final Duration retryLimit;
    private int retries;
    private int failuresWhileUp;
    private long failingSince;
    private long failingWhileUpSince;
    private @Nullable Long throttledSince;

    Patience(Timing timing, StallClock clock, Duration retryLimit) {
        this.timing = timing;
        this.clock = clock;
        this.retryLimit = retryLimit;
    }

    int retries() {
        return retries;
    }

    void noteRetry() {
        retries++;
    }

    void noteFailure() {
        if (retries == 0) {
            failingSince = clock.nanos();
        }
    }

    void noteFailureWhileUp() {
        if (++failuresWhileUp == 1) {
            failingWhileUpSince = clock.nanos();
        }
    }

    /** The failures so far may not have been the request's own. */
    void noteOutage() {
        failuresWhileUp = 0;
    }

    boolean hasFailedAgainWhileUp() {
        return failuresWhileUp >= FEWEST_TRIES;
    }

    boolean hasFailedTooOftenWhileUp() {
        return failuresWhileUp == MOST_TRIES || clock.nanos() - failingWhileUpSince >= SLOW_FAILURE.toNanos();
    }

    /** How long the request has been failing, if that is past the limit. Throttling has a longer one. */
    Optional<Duration> stalledFor(boolean throttled) {
        long now = timing.nanoTime() - clock.pausedNanos();
        throttledSince = throttled ? Objects.requireNonNullElse(throttledSince, now) : null;
        Duration limit = throttled ? LONGEST_THROTTLING.plus(retryLimit) : retryLimit;
        Duration failing =
                Duration.ofNanos(throttledSince == null ? clock.nanos() - failingSince : now - throttledSince);
        return failing.compareTo(limit) >= 0 ? Optional.of(failing) : Optional.empty();
    }

    Duration delay(RetriableFailure fault) {
        return delay(fault, retries);
    }

    /** Starts short again after an outage. */
    Duration delayWhileUp(RetriableFailure fault) {
        return delay(fault, failuresWhileUp - 1);
    }

    private Duration delay(RetriableFailure fault, int doublings) {
        if (fault.retryAfter.isPresent() && !retryLimit.isZero()) {
            return Collections.min(List.of(fault.retryAfter.get(), LONGEST_ASKED_PAUSE));
        }
        long first = fault.kind == Kind.THROTTLED ? 2_000 : 250;
        long doubled = Math.min(first << Math.min(doublings, 10), LONGEST_BACKOFF.toMillis());
        // Seeded by the clock, so that a run with an injected one repeats exactly.
        double jitter = new SplittableRandom(timing.nanoTime()).nextDouble(0.7, 1.3);
        return Collections.min(List.of(Duration.ofMillis((long) (doubled * jitter)), retryLimit));
    }
}
