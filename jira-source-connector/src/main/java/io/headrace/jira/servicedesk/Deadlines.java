package io.headrace.jira.servicedesk;

import io.headrace.jira.issue.Family;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Ledger;
import io.headrace.mirror.ledger.Mark;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * When a task reads each of its issues again, because a breach does not move an issue's {@code updated}. The ledger
 * stores each issue's next deadline; this is an index of it, made anew at each start. Thread-safe.
 */
public final class Deadlines {
    public static final Duration STEP_INTERVAL = Duration.ofSeconds(5);

    /** Jira's clock is known to a few seconds. */
    private static final Duration MARGIN = Duration.ofSeconds(3);

    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(30);

    /** For how long a breach that Jira does not show yet is asked about at that interval. Then the waits grow. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private static final int MOST_AT_ONCE = 1000;

    private final Ledger ledger;
    private final InstantSource jiraClock;
    private final InstantSource steadyClock;
    private final Map<Long, Deadline> byIssue = new ConcurrentHashMap<>();
    private boolean indexed;

    /** The times of the reads since it passed are on the steady clock. */
    private record Deadline(Instant due, @Nullable Instant firstRead, Instant nextRead) {
        Deadline readAt(Instant now) {
            Instant first = Objects.requireNonNullElse(firstRead, now);
            Duration waited = Duration.between(first, now);
            return new Deadline(
                    due, first, now.plus(waited.compareTo(PATIENCE) < 0 ? RETRY_INTERVAL : waited.dividedBy(4)));
        }
    }

    public Deadlines(Ledger ledger, InstantSource jiraClock, InstantSource steadyClock) {
        this.ledger = ledger;
        this.jiraClock = jiraClock;
        this.steadyClock = steadyClock;
    }

    public static boolean concern(Set<String> streams) {
        return streams.contains(RequestStreams.SLAS);
    }

    /** The issue's next deadline. One that Jira has long failed to act on does not hide those after it. */
    public static Optional<Instant> of(Family family, Instant readAt) {
        List<Instant> running = family.rows().entrySet().stream()
                .filter(stream -> stream.getKey().name().equals(RequestStreams.SLAS))
                .flatMap(stream -> stream.getValue().stream())
                .flatMap(row -> RequestStreams.deadline(row.value()).stream())
                .sorted()
                .toList();
        return running.stream()
                .filter(readAt.minus(PATIENCE)::isBefore)
                .findFirst()
                .or(() -> running.stream().findFirst());
    }

    /** Call after an issue was written. */
    public void written(long id, boolean hasDeadline) {
        if (hasDeadline || byIssue.containsKey(id)) {
            index(id);
        }
    }

    /** Takes the issues whose deadline has passed since they were last read. For one thread. */
    public List<Long> takeDue() {
        if (!indexed) {
            ledger.entries()
                    .filter(entry -> entry.version().due().isPresent())
                    .forEach(entry -> index(entry.id().number()));
            indexed = true;
        }
        Instant passed = jiraClock.instant().minus(MARGIN);
        return take(deadline -> deadline.firstRead == null && deadline.due.isBefore(passed));
    }

    /** Takes the issues that were read for their deadline and showed no breach, or could not be read. */
    public List<Long> takeOverdue() {
        Instant now = steadyClock.instant();
        return take(deadline -> deadline.firstRead != null && !deadline.nextRead.isAfter(now));
    }

    private List<Long> take(Predicate<Deadline> ready) {
        Instant now = steadyClock.instant();
        List<Long> ids = byIssue.entrySet().stream()
                .filter(issue -> ready.test(issue.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .limit(MOST_AT_ONCE)
                .toList();
        // Some may have been removed from the ledger since.
        ids.forEach(this::index);
        ids.forEach(id -> byIssue.computeIfPresent(
                id, (same, deadline) -> ready.test(deadline) ? deadline.readAt(now) : deadline));
        return ids.stream().filter(byIssue::containsKey).toList();
    }

    /** Looks at the ledger within the map's lock, so that of two callers the later one wins. */
    private void index(long id) {
        byIssue.compute(
                id,
                (same, known) -> ledger.find(EntryId.of(id))
                        .filter(entry -> !entry.is(Mark.GONE))
                        .flatMap(entry -> entry.version().due())
                        .map(due ->
                                known != null && known.due.equals(due) ? known : new Deadline(due, null, Instant.MIN))
                        .orElse(null));
    }
}
