package io.headrace.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.Sent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is to become of one ledger entry.
 *
 * @param entry the entry once {@code now} is sent and {@code waiting} is marked
 * @param waiting all that waits of the entry from now on; empty to leave that as it is
 * @param marksKeys whether the entry gains a mark that some record will have to wait for
 */
record Plan(Entry entry, List<Send> now, Optional<List<Send>> waiting, Map<String, String> headers, boolean marksKeys) {
    static Plan toStore(Entry entry, boolean marksKeys) {
        return new Plan(entry, List.of(), Optional.empty(), Map.of(), marksKeys);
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
            after = after.without(Mark.WAITING)
                    .without(Mark.NEW)
                    .without(Mark.EXCUSED)
                    .with(Mark.STALE, entry.is(Mark.STALE) && !current);
        }
        return new Plan(after, now, Optional.of(waiting), headers, false);
    }

    EntryId id() {
        return entry.id();
    }

    Stream<Send> sends() {
        return Stream.concat(now.stream(), waiting.stream().flatMap(List::stream));
    }
}
