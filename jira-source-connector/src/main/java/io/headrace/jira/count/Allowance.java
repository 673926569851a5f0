package io.headrace.jira.count;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;

/** How many counts' worth of requests may still be spent on searches that find nothing. Thread-safe. */
final class Allowance {
    /** Enough for a few searches that an edit spoiled. */
    static final long MOST = 60;

    private static final Duration TO_EARN_ONE = Duration.ofSeconds(30);

    private final InstantSource clock;

    /** When it was, or will be, at zero. */
    private Instant zero = Instant.MIN;

    Allowance(InstantSource clock) {
        this.clock = clock;
    }

    /** Negative after an overdraft. */
    synchronized long left() {
        Instant now = clock.instant();
        zero = Collections.max(List.of(zero, now.minus(TO_EARN_ONE.multipliedBy(MOST))));
        return Duration.between(zero, now).dividedBy(TO_EARN_ONE);
    }

    synchronized void spend(long counts) {
        zero = zero.plus(TO_EARN_ONE.multipliedBy(counts));
    }

    synchronized void refill() {
        zero = Instant.MIN;
    }
}
