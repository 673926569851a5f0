package io.headrace.jira.client.http;

import io.headrace.jira.client.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Jira's clock: set from the {@code serverTime} that Jira states, and advanced by the monotonic clock.
 *
 * <p>A {@code Date} header may come from a proxy or from one faulty node, so none moves this clock once it is set.
 * Headers that disagree with it for a whole minute only make the client ask Jira for the time again.
 */
public final class ServerClock {
    /** The header has whole seconds, and takes a moment to arrive. */
    private static final Duration TOLERANCE = Duration.ofSeconds(3);

    private static final Duration LASTING = Duration.ofMinutes(1);

    private final Timing timing;
    private final long startNanos;

    // A clock is kept as its origin, the time that it showed at startNanos. So it changes only if the clock is reset.
    private Instant origin = Instant.now();
    private @Nullable Instant lastHeaderOrigin;
    private @Nullable Instant expectedHeaderOrigin;

    private Duration lastAgreement = Duration.ZERO;
    private @Nullable Duration disagreeingSince;
    private boolean checkDue;
    private @Nullable Rewind rewind;

    /** The time to report after Jira's clock was set back, until a reply arrives after {@code until}. */
    private record Rewind(Instant to, Duration until) {}

    ServerClock(Timing timing) {
        this.timing = timing;
        this.startNanos = timing.nanoTime();
    }

    public synchronized Instant now() {
        return origin.plus(elapsed());
    }

    /**
     * The time from which to look for edits, which is usually {@link #now}. When Jira's clock is set back, the edits
     * made before that is noticed carry dates in the past. So this then stands, for a minute, at the earliest of them.
     */
    public synchronized Instant queryBound() {
        return rewind == null ? now() : rewind.to();
    }

    /** Takes the time that Jira stated in the last reply. */
    public synchronized void set(Instant serverTime) {
        lastAgreement = elapsed();
        origin = serverTime.minus(lastAgreement);
        expectedHeaderOrigin = lastHeaderOrigin == null ? origin : lastHeaderOrigin;
        disagreeingSince = null;
        checkDue = false;
    }

    /** Whether the caller should ask Jira for the time and {@link #correct} this clock. Only one caller is told to. */
    public synchronized boolean claimCheck() {
        boolean due = checkDue;
        if (due) {
            checkDue = false;
            disagreeingSince = null;
        }
        return due;
    }

    /** Takes the time that Jira stated when asked again. If it stated none, the headers are all there is to go by. */
    public synchronized void correct(Optional<Instant> serverTime) {
        Instant before = origin;
        Duration lastKnownRight = lastAgreement;
        set(serverTime.orElseGet(() -> now().plus(headerShift())));
        if (origin.isBefore(before.minus(TOLERANCE))) {
            Instant earliestEdit = origin.plus(lastKnownRight);
            Instant to = rewind != null && rewind.to().isBefore(earliestEdit) ? rewind.to() : earliestEdit;
            rewind = new Rewind(to, elapsed().plus(LASTING));
        }
    }

    synchronized void sawDateHeader(Instant date) {
        Duration elapsed = elapsed();
        lastHeaderOrigin = date.minus(elapsed);
        if (expectedHeaderOrigin == null) {
            set(date);
        } else if (headerShift().abs().compareTo(TOLERANCE) <= 0) {
            lastAgreement = elapsed;
            disagreeingSince = null;
            checkDue = false;
        } else if (disagreeingSince == null) {
            disagreeingSince = elapsed;
        } else {
            checkDue = elapsed.minus(disagreeingSince).compareTo(LASTING) >= 0;
        }
        if (rewind != null && elapsed.compareTo(rewind.until()) >= 0) {
            rewind = null;
        }
    }

    /** How far the clock behind the headers has moved since this one was set. */
    private Duration headerShift() {
        return expectedHeaderOrigin == null || lastHeaderOrigin == null
                ? Duration.ZERO
                : Duration.between(expectedHeaderOrigin, lastHeaderOrigin);
    }

    private Duration elapsed() {
        return Duration.ofNanos(timing.nanoTime() - startNanos);
    }
}
