package io.headrace.jira.search;

import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Decides how far back each poll lists. Search lags, so a poll goes five minutes behind the last. Where each listed issue
 * costs a point, only as many polls do so as the budget pays for, and the others go back a few seconds. Not thread-safe.
 */
public final class PollWindow {
    private static final Duration WIDE_OVERLAP = Duration.ofMinutes(5);
    private static final Duration NARROW_OVERLAP = Duration.ofSeconds(10);
    private static final Duration LONGEST_BETWEEN_WIDE = Duration.ofMinutes(15);

    /** Queries round their bounds down to this. */
    private static final Duration MINUTE = Duration.ofMinutes(1);

    /** So many issues in one poll are a bulk edit, which is worth not listing again and again. */
    private static final int CROWD = 300;

    private final Jira jira;
    private final InstantSource clock;
    private Moment last;
    private Moment lastWide;
    private Instant wideDue = Instant.MIN;
    private Optional<Instant> putOffUntil = Optional.empty();

    /** One moment on Jira's clock and on the steady one. */
    public record Moment(Instant inJira, Instant steady) {
        /** If Jira's clock was set back since, this moment's date is too late. */
        Instant seenFrom(Moment now) {
            return Collections.min(List.of(inJira, now.inJira.minus(Duration.between(steady, now.steady))));
        }
    }

    /** One poll, which lists the issues updated from {@code bound} on. */
    public record Turn(Moment start, Instant bound, boolean isWide) {}

    /** @param cursor the start of the last wide poll */
    public PollWindow(Jira jira, Instant cursor, InstantSource clock) {
        this.jira = jira;
        this.clock = clock;
        this.last = new Moment(cursor, clock.instant());
        this.lastWide = last;
    }

    /** The poll to make now, unless it is put off. */
    public Optional<Turn> next() {
        Instant steady = clock.instant();
        if (putOffUntil.filter(steady::isBefore).isPresent()) {
            return Optional.empty();
        }
        Moment now = new Moment(jira.now(), steady);
        return Optional.of(
                steady.isBefore(wideDue)
                        ? new Turn(now, last.seenFrom(now).minus(NARROW_OVERLAP), false)
                        : new Turn(now, lastWide.seenFrom(now).minus(WIDE_OVERLAP), true));
    }

    /** Takes note of a poll whose listing was complete. */
    public void finished(Turn turn, long listed) {
        last = turn.start;
        lastWide = turn.isWide ? last : lastWide;
        if (!jira.site().metered()) {
            return;
        }
        boolean crowded = listed > CROWD;
        if (turn.isWide) {
            wideDue = last.steady.plus(jira.budget().timeFor(Purpose.OVERLAP, listed));
        } else if (crowded) {
            // One wide poll after the crowd has left the overlap is then the last to list it.
            wideDue = Collections.max(
                    List.of(wideDue, last.steady.plus(WIDE_OVERLAP).plus(MINUTE)));
        }
        wideDue = Collections.min(List.of(wideDue, lastWide.steady.plus(LONGEST_BETWEEN_WIDE)));
        // Likewise the next poll is the last to list this minute, if it starts late enough.
        Duration intoMinute = Duration.between(last.inJira.truncatedTo(ChronoUnit.MINUTES), last.inJira);
        putOffUntil = crowded && !turn.isWide && putOffUntil.isEmpty()
                ? Optional.of(last.steady.minus(intoMinute).plus(MINUTE).plus(NARROW_OVERLAP))
                : Optional.empty();
    }

    /** Where a restart must go on from, so that it misses nothing that search showed late. */
    public Instant cursor() {
        return lastWide.inJira;
    }
}
