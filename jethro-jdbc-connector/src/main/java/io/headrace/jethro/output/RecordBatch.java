package io.headrace.jethro.output;

import io.headrace.ingest.IngestionRecord;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A record for each row. */
final class RecordBatch implements RowBatch {
    private static final int FULL_ROWS = 1000;
    private static final int FULL_BYTES = 256 * 1024;
    private static final int OVERFULL_FACTOR = 10;
    private static final int BYTES_PER_VALUE = 24;

    private final KeyedFormat format;
    private final String topic;
    private final int[] keyColumns;
    private final List<IngestionRecord> records = new ArrayList<>(FULL_ROWS);
    private long bytes;

    RecordBatch(KeyedFormat format, String topic) {
        this.format = format;
        this.topic = topic;
        keyColumns = format.keyColumns();
    }

    static @Nullable Object[] select(@Nullable Object[] row, int[] positions) {
        @Nullable Object[] cells = new Object[positions.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = row[positions[i]];
        }
        return cells;
    }

    static int sizeOf(@Nullable Object[] row) {
        long size = 0;
        for (Object value : row) {
            size += BYTES_PER_VALUE;
            if (value instanceof String text) {
                size += text.length();
            } else if (value instanceof byte[] data) {
                size += data.length;
            } else if (value instanceof BigDecimal number) {
                size += number.precision() + Math.abs((long) number.scale());
            }
        }
        return (int) Math.min(size, Integer.MAX_VALUE);
    }

    @Override
    public void add(@Nullable Object[] row) {
        Struct value = format.value(row);
        Struct key = keyColumns.length == 0 ? null : format.key(select(row, keyColumns));
        int size = sizeOf(row);
        records.add(format.record(topic, key, value, size));
        bytes += size;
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
