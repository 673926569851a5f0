package io.headrace.jira.ledger;

import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the topics hold of one issue.
 *
 * @param updated the date when it was last read
 * @param keyHash seven bits of its key, enough to count moves between projects
 * @param rows by stream name, for the streams that hold any
 * @param unsearchableSince when it was first seen to exist and yet be missing from search
 */
public record Entry(
        long id,
        Instant updated,
        int keyHash,
        Set<Mark> marks,
        Map<String, Sent> rows,
        Optional<Instant> unsearchableSince) {
    public enum Mark {
        /** Last read under other settings. */
        STALE,
        /** To be sent whole, changed or not. */
        RESEND,
        /** Read so soon after its date that another edit may share it. */
        UNSETTLED,
        /** Too large for one record, so its comments and worklogs are in their own topics. */
        SPILLED,
        /** Removed, and remembered for the streams that were sent no tombstones. */
        GONE
    }

    public Entry {
        marks = Set.copyOf(marks);
        rows = new HashMap<>(rows);
        rows.values().removeIf(Sent::isEmpty);
        rows = Map.copyOf(rows);
    }

    public Entry(long id, Instant updated, int keyHash, Set<Mark> marks, Map<String, Sent> rows) {
        this(id, updated, keyHash, marks, rows, Optional.empty());
    }

    public static int hashOfKey(String key) {
        return Math.floorMod(key.hashCode(), 127);
    }

    public boolean is(Mark mark) {
        return marks.contains(mark);
    }

    public Entry with(Mark mark) {
        Set<Mark> more = EnumSet.of(mark);
        more.addAll(marks);
        return new Entry(id, updated, keyHash, more, rows, unsearchableSince);
    }

    public Entry unsearchableSince(Optional<Instant> time) {
        return new Entry(id, updated, keyHash, marks, rows, time);
    }
}
