package io.headrace.jira.event;

import io.headrace.jira.issue.Family;
import io.headrace.mirror.AppendedRows;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.Output;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.Sent;
import io.headrace.mirror.row.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** When events go, and what they add to the removal of issues. */
public record EventOutput(IssueEvents stream, Output output) {
    /** Jira dates an edit's history a little later than the issue. */
    private static final Duration SAME_EDIT = Duration.ofSeconds(1);

    /**
     * Leaves out the events from the first that may have happened while the issue's lists were being read. The other
     * lists may not show what came before it.
     *
     * @param updated the date of the version that was read
     */
    public static List<Row> settled(List<Row> events, Instant updated, Predicate<Instant> mayBeDuringRead) {
        return events.stream()
                .takeWhile(event -> {
                    Instant time = ((Date) event.value().get("time")).toInstant();
                    return time.isBefore(updated.plus(SAME_EDIT)) || !mayBeDuringRead.test(time);
                })
                .toList();
    }

    /** The event for an issue that is gone, unless it had gone before or privacy settings keep it back. */
    public Map<Output, List<Row>> onDeletionOf(Entry entry) {
        return entry.is(Mark.GONE) || Family.isWithheldWhole(entry.version().withheld())
                ? Map.of()
                : Map.of(output, List.of(stream.deletion(entry.id().number())));
    }

    /** Forgets the events of removed issues, once they are too old to be sent should the issue come back. */
    public void forgetOld(MirrorWriter mirror) {
        Instant limit = stream.forgettableBefore();
        Predicate<Entry> isOld = entry ->
                entry.is(Mark.GONE) && AppendedRows.of(entry, output.name()).endBefore(limit);
        mirror.amend(mirror.ledger().entries().filter(isOld).map(Entry::id).toList(), entry -> {
            Map<String, Sent> rows = new HashMap<>(entry.rows());
            rows.remove(output.name());
            return isOld.test(entry) ? entry.withRows(rows) : entry;
        });
    }
}
