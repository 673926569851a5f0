package io.headrace.jethro.output;

import io.headrace.ingest.IngestionRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A record for each row. */
final class RecordBatch implements RowBatch {
    private static final int FULL_ROWS = 1000;
    private static final int FULL_BYTES = 256 * 1024;
    private static final int OVERFULL_FACTOR = 10;
    private static final int BYTES_PER_VALUE = 24;

    private final Function<@Nullable Object[], IngestionRecord> recordOf;
    private final List<IngestionRecord> records = new ArrayList<>(FULL_ROWS);
    private long bytes;

    RecordBatch(Function<@Nullable Object[], IngestionRecord> recordOf) {
        this.recordOf = recordOf;
    }

    static int sizeOf(@Nullable Object[] row) {
        int size = row.length * BYTES_PER_VALUE;
        for (Object value : row) {
            size += value instanceof String text ? text.length() : value instanceof byte[] data ? data.length : 0;
        }
        return size;
    }

    @Override
    public void add(@Nullable Object[] row) {
        IngestionRecord record = recordOf.apply(row);
        records.add(record);
        bytes += record.size();
    }

    @Override
    public boolean isFull() {
        return records.size() >= FULL_ROWS || bytes >= FULL_BYTES;
    }

    @Override
    public boolean isOverfull() {
        return records.size() >= FULL_ROWS * OVERFULL_FACTOR || bytes >= FULL_BYTES * OVERFULL_FACTOR;
    }

    @Override
    public void sendTo(Receiver receiver) throws InterruptedException {
        receiver.accept(List.copyOf(records));
        close();
    }

    @Override
    public void close() {
        records.clear();
        bytes = 0;
    }
}
