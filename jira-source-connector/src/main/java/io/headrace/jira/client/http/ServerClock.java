package io.headrace.jira.client.http;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Jira's clock: set by its {@code serverTime}, run on by elapsed time, and checked against each {@code Date} header. */
public final class ServerClock {
    /** The header has whole seconds, and takes a moment to arrive. */
    private static final Duration TOLERANCE = Duration.ofSeconds(3);

    private final Timing timing;
    private @Nullable Instant setTo;
    private long setAt;
    private @Nullable Instant lastHeader;
    /** The header may come from a proxy, with a clock of its own. */
    private Duration aheadOfHeader = Duration.ZERO;

    ServerClock(Timing timing) {
        this.timing = timing;
    }

    public synchronized Instant now() {
        return setTo == null ? Instant.now() : setTo.plusNanos(timing.nanoTime() - setAt);
    }

    /** Takes the time that Jira stated in the reply whose header was the last one seen. */
    public synchronized void sawServerTime(Instant serverTime) {
        Duration ahead = lastHeader == null ? Duration.ZERO : Duration.between(lastHeader, serverTime);
        aheadOfHeader = isTolerable(ahead) ? Duration.ZERO : ahead;
        set(serverTime);
    }

    synchronized void sawDateHeader(Instant date) {
        lastHeader = date;
        Instant implied = date.plus(aheadOfHeader);
        if (setTo == null || !isTolerable(Duration.between(implied, now()))) {
            set(implied);
        }
    }

    private void set(Instant time) {
        setTo = time;
        setAt = timing.nanoTime();
    }

    private static boolean isTolerable(Duration difference) {
        return difference.abs().compareTo(TOLERANCE) <= 0;
    }
}
