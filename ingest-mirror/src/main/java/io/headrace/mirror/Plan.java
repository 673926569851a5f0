package io.headrace.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import io.headrace.mirror.ledger.Change;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Layout;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.RowMark;
import io.headrace.mirror.ledger.Rules;
import io.headrace.mirror.ledger.Sent;
import io.headrace.mirror.ledger.Version;
import io.headrace.mirror.row.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one comparison: the records that bring the topics from a ledger entry to what the source has, and which of them
 * must wait until a restart would find their key marked. It changes nothing.
 *
 * @param entry the entry once {@code now} is sent and {@code waiting} is marked
 * @param waiting all that waits of the entry from now on; empty to leave that as it is
 * @param marksKeys whether the entry gains a mark that some record will have to wait for
 */
record Plan(Entry entry, List<Send> now, Optional<List<Send>> waiting, Map<String, String> headers, boolean marksKeys) {
    /**
     * What the plan depends on beside the entry and the rows.
     *
     * @param writesAhead whether offsets can lag behind records
     * @param stored the latest checkpoint that is stored
     * @param markedBy the checkpoint that covers the marks which the entry has
     * @param earlier the entry's records that wait already
     */
    record Situation(Layout layout, boolean writesAhead, long stored, long markedBy, List<Send> earlier) {}

    static Plan toMatch(Entry entry, RowGroup group, Operation removal, Situation situation) {
        Version version = group.version();
        boolean edited = !version.updated().equals(entry.updated());
        boolean newlyWithheld =
                version.withheld() != 0 && version.withheld() != entry.version().withheld();
        Map<List<?>, Send> earlier = new HashMap<>();
        situation.earlier.forEach(
                send -> earlier.put(List.of(send.output().name(), send.change().key()), send));
        Map<String, Sent> rows = new HashMap<>(entry.rows());
        List<Send> now = new ArrayList<>();
        List<Send> waiting = new ArrayList<>();
        group.rows().forEach((output, present) -> {
            KeyedStream stream = output.stream();
            // The stored hash of a row with a date of its own can be wrong only if that date is newer.
            boolean doubted = edited && entry.is(Mark.DOUBTED);
            Rules rules = new Rules(
                    situation.layout.salt(stream.shape()),
                    output.updates() || newlyWithheld,
                    output.tombstones() || newlyWithheld,
                    row -> doubted && mayBeOfEdit(stream, row, entry));
            Sent sent = rows.getOrDefault(output.name(), Sent.nothing(stream.ordinal()));
            List<Change> going = new ArrayList<>();
            List<Change> marking = new ArrayList<>();
            long previous = Send.NOW;
            for (Change change : sent.compare(present, rules)) {
                Row row = change.row();
                if (row == null && change.mark() == RowMark.NEW) {
                    going.add(change); // It was never sent, so it needs no tombstone.
                    continue;
                }
                Send send = new Send(
                        output,
                        change,
                        row == null ? removal : operation(change, entry, edited, group, output),
                        Send.NOW);
                // An edit moves the object's date, so the next start would read it again and doubt its rows.
                boolean isEdit = edited && row != null && !change.isFirst() && mayBeOfEdit(stream, row, entry);
                if (situation.writesAhead && output.mayRemove() && !isEdit) {
                    send = scheduled(
                            send,
                            earlier.isEmpty() ? null : earlier.get(List.of(output.name(), change.key())),
                            situation);
                }
                if (stream.ordinal()) {
                    send = send.after(Math.max(previous, send.checkpoint()));
                    previous = send.checkpoint();
                }
                boolean goes = send.checkpoint() <= situation.stored;
                (goes ? now : waiting).add(send);
                (goes ? going : marking).add(send.change());
            }
            sent = going.isEmpty() ? sent : sent.after(going);
            rows.put(
                    output.name(),
                    marking.isEmpty()
                            ? sent
                            : sent.marking(marking, newlyWithheld ? RowMark.EXPOSED : RowMark.CHANGING));
        });
        boolean waits = !waiting.isEmpty();
        boolean goesLater = waits && group.marks().contains(Mark.GONE);
        Entry after = new Entry(
                entry.id(), version, group.marks(), rows, entry.missingSince().filter(since -> goesLater));
        return new Plan(
                after.with(Mark.DOUBTED, entry.is(Mark.DOUBTED) && !edited)
                        .with(Mark.WAITING, waits)
                        .with(Mark.NEW, waits && entry.is(Mark.NEW))
                        .with(Mark.STALE, waits && entry.is(Mark.STALE))
                        .with(Mark.EXCUSED, goesLater && entry.is(Mark.EXCUSED)),
                now,
                Optional.of(waiting),
                group.headers(),
                waiting.stream().anyMatch(send -> send.checkpoint() == Send.AFTER_MARKING));
    }

    static Plan toStore(Entry entry, boolean marksKeys) {
        return new Plan(entry, List.of(), Optional.empty(), Map.of(), marksKeys);
    }

    EntryId id() {
        return entry.id();
    }

    Stream<Send> sends() {
        return Stream.concat(now.stream(), waiting.stream().flatMap(List::stream));
    }

    /** Whether the row can have changed in an edit made after the entry's date. */
    private static boolean mayBeOfEdit(KeyedStream stream, Row row, Entry entry) {
        Instant date = stream.changedAt(row.value());
        return date == null || date.isAfter(entry.updated());
    }

    private static Operation operation(Change change, Entry entry, boolean edited, RowGroup group, Output output) {
        if (change.isFirst()) {
            return group.ifNew().apply(output);
        }
        boolean owed = entry.is(Mark.STALE) || change.mark() == RowMark.RESEND || change.mark() == RowMark.EXPOSED;
        return owed && !edited ? Operation.RESEND : Operation.UPDATE;
    }

    /** A key that waits already keeps its place, or a busy one would wait for ever. */
    private static Send scheduled(Send send, @Nullable Send earlier, Situation situation) {
        if (earlier == null) {
            return send.after(send.change().mark() == null ? Send.AFTER_MARKING : situation.markedBy);
        }
        boolean same = earlier.change().hash() == send.change().hash();
        return same && send.change().row() != null ? earlier : send.after(earlier.checkpoint());
    }

    /**
     * Lets those of an entry's waiting records go whose checkpoint is stored.
     *
     * @param current whether the settings are still those under which the records were made
     */
    static Plan toRelease(Entry entry, List<Send> sends, Map<String, String> headers, long stored, boolean current) {
        Map<Boolean, List<Send>> due = sends.stream().collect(partitioningBy(send -> send.checkpoint() <= stored));
        List<Send> now = requireNonNull(due.get(true));
        List<Send> waiting = requireNonNull(due.get(false));
        Map<String, Sent> rows = new HashMap<>(entry.rows());
        now.stream()
                .collect(groupingBy(send -> send.output().name(), Collectors.mapping(Send::change, toList())))
                .forEach((stream, changes) -> rows.computeIfPresent(stream, (same, sent) -> sent.after(changes)));
        Entry after = entry.withRows(rows);
        if (waiting.isEmpty()) {
            after = after.without(Mark.WAITING).without(Mark.NEW).with(Mark.STALE, entry.is(Mark.STALE) && !current);
        }
        return new Plan(after, now, Optional.of(waiting), headers, false);
    }
}
