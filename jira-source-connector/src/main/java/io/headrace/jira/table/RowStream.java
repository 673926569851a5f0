package io.headrace.jira.table;

import io.headrace.mirror.row.RowKey;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/** One kind of keyed row, sent to one topic. */
public interface RowStream {
    /** The name that {@code streams} selects it by. */
    String name();

    /** A hash of everything that shapes the records, the same in every JVM. When it changes, all rows are re-sent. */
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
