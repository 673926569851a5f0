package io.headrace.mirror;

import io.headrace.mirror.ledger.Change;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.Layout;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.RowMark;
import io.headrace.mirror.ledger.Rules;
import io.headrace.mirror.ledger.Sent;
import io.headrace.mirror.ledger.SentSeries;
import io.headrace.mirror.ledger.Version;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one comparison: which records bring the topics from a ledger entry to what the source has, and which of them must
 * wait until a restart would find their key marked. It changes nothing, and is used once.
 */
final class Comparison {
    private final Entry entry;
    private final RowGroup group;
    private final Operation removal;
    private final Situation situation;
    private final boolean edited;
    private final boolean doubted;
    private final boolean newlyWithheld;
    private final List<Send> now = new ArrayList<>();
    private final List<Send> waiting = new ArrayList<>();

    /**
     * What the outcome depends on beside the entry and the rows.
     *
     * @param writesAhead whether offsets can lag behind records
     * @param stored the latest checkpoint that is stored
     * @param markedBy the checkpoint that covers the marks which the entry has
     * @param earlier the entry's records that wait already
     */
    record Situation(Layout layout, boolean writesAhead, long stored, long markedBy, List<Send> earlier) {}

    Comparison(Entry entry, RowGroup group, Operation removal, Situation situation) {
        this.entry = entry;
        this.group = group;
        this.removal = removal;
        this.situation = situation;
        Version version = group.version();
        // A change that was due is like an edit: the next start would read the object again, and see that it changed.
        boolean foreseen = group.cameDue()
                && !entry.is(Mark.WAITING)
                && !version.due().equals(entry.version().due());
        edited = foreseen || !version.updated().equals(entry.updated());
        doubted = edited && entry.is(Mark.DOUBTED);
        newlyWithheld =
                version.withheld() != 0 && version.withheld() != entry.version().withheld();
    }

    Plan plan() {
        Map<String, Sent> rows = new HashMap<>(entry.rows());
        group.rows()
                .forEach((output, present) -> rows.put(
                        output.name(), output.stream().appends() ? append(output, present) : compare(output, present)));
        situation.earlier.stream()
                .filter(send -> !group.rows().containsKey(send.output()))
                .forEach(waiting::add);
        boolean waits = !waiting.isEmpty();
        // After a restart, the guard need not judge a removal again.
        boolean leaving = waits && group.marks().contains(Mark.GONE);
        Entry after = new Entry(
                        entry.id(),
                        group.version(),
                        group.marks(),
                        rows,
                        entry.missingSince().filter(since -> leaving))
                .with(Mark.DOUBTED, entry.is(Mark.DOUBTED) && !edited)
                .with(Mark.WAITING, waits)
                .with(Mark.NEW, waits && entry.is(Mark.NEW))
                .with(Mark.STALE, waits && entry.is(Mark.STALE))
                .with(Mark.EXCUSED, leaving);
        boolean marksKeys = waits && waiting.stream().anyMatch(send -> send.checkpoint() == Send.AFTER_MARKING);
        return new Plan(after, now, Optional.of(waiting), group.headers(), marksKeys);
    }

    private Sent append(Output output, List<Row> present) {
        AppendedRows appended = AppendedRows.of(entry, output.name());
        List<Send> due = appended.due(output, present);
        now.addAll(due);
        return appended.after(due);
    }

    /** Sorts an output's changes into those that go now and those that wait, and gives what the ledger then has. */
    private Sent compare(Output output, List<Row> present) {
        KeyedStream stream = output.stream();
        Rules rules = new Rules(
                situation.layout.salt(stream.shape()),
                output.updates() || newlyWithheld,
                output.tombstones() || newlyWithheld,
                row -> doubted && mayBeOfEdit(stream, row));
        Map<RowKey, Send> earlier = new HashMap<>();
        situation.earlier.stream()
                .filter(send -> send.output().equals(output))
                .forEach(send -> earlier.put(send.change().key(), send));
        Sent sent = entry.rows().getOrDefault(output.name(), Sent.nothing(stream.ordinal()));
        if (stream.ordinal()) {
            sent = amend(output, SentSeries.of(sent), present, rules);
        }
        List<Change> done = new ArrayList<>();
        List<Change> marked = new ArrayList<>();
        long previous = Send.NOW;
        for (Change change : sent.compare(present, rules)) {
            Send waited = earlier.get(change.key());
            if (isUndone(change, waited)) {
                done.add(change);
                continue;
            }
            Send send = schedule(new Send(output, change, operation(output, change), Send.NOW), waited);
            if (stream.ordinal()) {
                // The rows of a series must go in their order.
                send = send.after(Math.max(previous, send.checkpoint()));
                previous = send.checkpoint();
            }
            boolean goes = send.checkpoint() <= situation.stored;
            (goes ? now : waiting).add(send);
            (goes ? done : marked).add(send.change());
        }
        sent = done.isEmpty() ? sent : sent.after(done);
        return marked.isEmpty() ? sent : sent.marking(marked, newlyWithheld ? RowMark.EXPOSED : RowMark.CHANGING);
    }

    /** Sends the rows that an edit changed in place. They need not wait: after a crash, the same edit is found again. */
    private Sent amend(Output output, SentSeries series, List<Row> present, Rules rules) {
        // An edit can share the date of an unsettled entry, which is read again in any case.
        List<Instant> dates = entry.is(Mark.UNSETTLED)
                ? List.of(entry.updated(), entry.updated().minusMillis(1))
                : edited ? List.of(entry.updated()) : List.of();
        for (Instant date : dates) {
            SentSeries.Amendment amendment =
                    series.amend(present, rules, row -> output.stream().asOf(row, date));
            if (!amendment.changes().isEmpty()) {
                amendment.changes().forEach(change -> now.add(new Send(output, change, Operation.UPDATE, Send.NOW)));
                return amendment.series();
            }
        }
        return series;
    }

    /** Whether the source has gone back to what the topic holds before anything was sent. */
    private boolean isUndone(Change change, @Nullable Send waited) {
        if (change.row() == null) {
            return change.mark() == RowMark.NEW;
        }
        return waited != null
                && !doubted
                && change.mark() == RowMark.CHANGING
                && waited.change().replaced() == change.hash();
    }

    private Send schedule(Send send, @Nullable Send waited) {
        Change change = send.change();
        Row row = change.row();
        // An edit moves the object's date, so the next start would read it again and doubt its rows.
        boolean isEdit = edited && row != null && !change.isFirst() && mayBeOfEdit(send.output().stream(), row);
        if (!situation.writesAhead || !send.output().mayRemove() || isEdit) {
            return send;
        }
        if (waited == null) {
            return send.after(change.mark() == null ? Send.AFTER_MARKING : situation.markedBy);
        }
        // A key that waits already keeps its place, or a busy one would wait for ever.
        return row != null && waited.change().hash() == change.hash() ? waited : send.inPlaceOf(waited);
    }

    /** Whether the row can have changed in an edit made after the entry's date. */
    private boolean mayBeOfEdit(KeyedStream stream, Row row) {
        Instant date = stream.changedAt(row.value());
        return date == null || date.isAfter(entry.updated());
    }

    private Operation operation(Output output, Change change) {
        Row row = change.row();
        if (row == null || change.isFirst()) {
            return row == null ? removal : group.ifNew().apply(output, row);
        }
        boolean owed = entry.is(Mark.STALE) || change.mark() == RowMark.RESEND || change.mark() == RowMark.EXPOSED;
        return owed && !edited ? Operation.RESEND : Operation.UPDATE;
    }
}
