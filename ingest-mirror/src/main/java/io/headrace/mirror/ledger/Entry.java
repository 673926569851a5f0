package io.headrace.mirror.ledger;

import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the topics hold of one object of the source.
 *
 * @param rows by stream name, for the streams that hold any
 * @param missingSince when a listing first lacked it, if its removal waits for time to pass
 */
public record Entry(
        EntryId id, Version version, Set<Mark> marks, Map<String, Sent> rows, Optional<Instant> missingSince) {
    public Entry {
        marks = Set.copyOf(marks);
        if (rows.values().stream().anyMatch(Sent::isEmpty)) {
            rows = new HashMap<>(rows);
            rows.values().removeIf(Sent::isEmpty);
        }
        rows = Map.copyOf(rows);
    }

    /** The entry of an object that the ledger does not know. */
    public static Entry blank(EntryId id) {
        return new Entry(id, Version.UNKNOWN, Set.of(Mark.NEW), Map.of(), Optional.empty());
    }

    public Instant updated() {
        return version.updated();
    }

    public boolean is(Mark mark) {
        return marks.contains(mark);
    }

    /** Whether the object was sent whole, and not removed since. */
    public boolean isKnown() {
        return !is(Mark.NEW) && !is(Mark.GONE);
    }

    /** Whether the ledger cannot vouch for some of its rows. */
    public boolean hasMarkedRows() {
        return rows.values().stream()
                .anyMatch(sent -> Stream.of(RowMark.values()).anyMatch(sent::has));
    }

    /** Whether the ledger need not keep it. */
    boolean isVoid() {
        return is(Mark.GONE) && rows.isEmpty();
    }

    public Entry with(Mark mark) {
        return with(mark, true);
    }

    public Entry without(Mark mark) {
        return with(mark, false);
    }

    public Entry with(Mark mark, boolean set) {
        if (is(mark) == set) {
            return this;
        }
        Set<Mark> others = EnumSet.of(mark);
        others.addAll(marks);
        others.removeIf(other -> other == mark && !set);
        return new Entry(id, version, others, rows, missingSince);
    }

    public Entry with(Version other) {
        return new Entry(id, other, marks, rows, missingSince);
    }

    public Entry withRows(Map<String, Sent> others) {
        return new Entry(id, version, marks, others, missingSince);
    }

    public Entry missingSince(Instant time) {
        return new Entry(id, version, marks, rows, Optional.of(missingSince.orElse(time)));
    }

    /** The entry once the source lists its object again. */
    public Entry found() {
        return new Entry(id, version, marks, rows, Optional.empty())
                .without(Mark.HELD)
                .without(Mark.EXCUSED);
    }
}
