package io.headrace.jethro.split;

import org.jspecify.annotations.Nullable;

/**
 * Where a split resumes.
 *
 * @param from the SQL literal of the first value not wholly sent; null at the start
 * @param rows how many rows come before it
 * @param digest the sum of those rows' hashes; null if the split does not hash
 * @param snapshot the id of the snapshot that all those rows came from, if there is one
 */
public record SplitPosition(
        @Nullable String from,
        long rows,
        boolean finished,
        @Nullable Long digest,
        @Nullable String snapshot) {
    public static final SplitPosition START = start(false, null);

    public static SplitPosition start(boolean hashing, @Nullable String snapshot) {
        return new SplitPosition(null, 0, false, hashing ? 0L : null, snapshot);
    }

    SplitPosition movedTo(@Nullable String value, long rowsBefore, long digestBefore, boolean atEnd) {
        return new SplitPosition(value, rowsBefore, atEnd, digest == null ? null : digestBefore, snapshot);
    }

    SplitPosition withoutSnapshot() {
        return new SplitPosition(from, rows, finished, digest, null);
    }
}
