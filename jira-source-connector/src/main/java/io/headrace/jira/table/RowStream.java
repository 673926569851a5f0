package io.headrace.jira.table;

import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** One kind of keyed row, sent to one topic. */
public interface RowStream {
    /** The name that {@code streams} selects it by. */
    String name();

    /** A hash of the schemas and settings behind the records. Offsets store it; when it changes, all rows are sent again. */
    int shape();

    /** Whether an issue's rows are numbered from 0, with that number as their whole {@link RowKey}. */
    boolean ordinal();

    /** Whether many issues may yield the same row. */
    default boolean shared() {
        return false;
    }

    /** Whether a row that its issue no longer yields gets a tombstone. Another issue may still need a shared one. */
    default boolean isRemovable(RowKey key) {
        return !shared();
    }

    /**
     * When a row was last edited, if the row says so and that date counts in its hash. {@link Instant#EPOCH} if the
     * stream's rows are never edited. Null if the row has no such date, and for an issue's own row.
     */
    default @Nullable Instant changedAt(Struct value) {
        return null;
    }

    /** One stable hash for each privacy setting that is in force and can alter or withhold this stream's rows. */
    default Set<Integer> restrictions() {
        return Set.of();
    }

    Schema keySchema();

    /** The Kafka key of a row. A stream that no issue owns ignores {@code issueId}. */
    Struct key(long issueId, RowKey key);

    /** One sentence on what a row is. */
    String doc();

    /** The columns to document; none for a stream that is not declared as a {@link Table}. */
    default List<Column> columns() {
        return List.of();
    }
}
