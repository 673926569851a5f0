package io.headrace.mirror;

import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** One kind of keyed row, sent to one topic. */
public interface KeyedStream {
    String name();

    /** A hash of everything that shapes the records, the same in every JVM. When it changes, all rows are re-sent. */
    int shape();

    /** The Kafka key of a row. A stream in hashed buckets ignores {@code ownerId}. */
    Struct key(long ownerId, RowKey key);

    /** Whether an owner's rows are numbered from 0, with that number as their whole {@link RowKey}. */
    default boolean ordinal() {
        return false;
    }

    /**
     * Whether its rows are events: each is sent once and at once, and is never changed or removed. The first part of a
     * {@link RowKey} is then the event's time in milliseconds, and the others tell it from its owner's other events.
     */
    default boolean appends() {
        return false;
    }

    /**
     * A row of an {@link #ordinal} stream as it was at an earlier date of its owner, such as a period before it ended.
     * It is only a guess, which is checked against the ledger. If it is right, an edit sends just the rows it changed.
     */
    default Row asOf(Row row, Instant date) {
        return row;
    }

    /** Further headers for a row that is sent as {@link Operation#CREATE}. */
    default Map<String, String> headersOfNew(Struct value) {
        return Map.of();
    }

    /** The date of the row's own last edit, which must count in its hash; the epoch if it is never edited; null if it has none. */
    default @Nullable Instant changedAt(Struct value) {
        return null;
    }

    /** A stable hash for each privacy setting that is in force and can alter or withhold this stream's rows. */
    default Set<Integer> restrictions() {
        return Set.of();
    }
}
