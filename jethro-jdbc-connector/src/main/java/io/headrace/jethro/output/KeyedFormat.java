package io.headrace.jethro.output;

import io.headrace.ingest.IngestionRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A format that makes one record of each row, and so can key it. Cells are as {@link ColumnType} reads them. */
public interface KeyedFormat extends RecordFormat {
    /** The positions of the key's columns in the result; none if records have no key. */
    int[] keyColumns();

    Schema valueSchema();

    /** Cells past the result's own columns are ignored. */
    Struct value(@Nullable Object[] cells);

    /** The key for the values of {@link #keyColumns}, in that order. */
    Struct key(@Nullable Object[] keyCells);

    /**
     * A row's record, which for a row too large for Kafka points to the payload store.
     *
     * @param size the row's {@link #sizeOf}
     * @throws org.apache.kafka.connect.errors.DataException if the row is too large and there is no store
     */
    IngestionRecord record(String topic, @Nullable Struct key, Struct value, int size);

    /** Roughly how many bytes a row takes. */
    default int sizeOf(@Nullable Object[] cells) {
        return RecordBatch.sizeOf(cells);
    }
}
