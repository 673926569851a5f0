package io.headrace.jethro.output;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import io.headrace.ingest.payload.Step;
import io.headrace.ingest.payload.Steps;
import io.headrace.jethro.database.ResultColumn;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as gzipped CSV files in the payload store, with a record that points to each. */
final class CsvFormat implements RecordFormat {
    private static final String ROWS_HEADER = "headrace.csv.rows";

    private final OutputSettings settings;
    private final List<String> names;

    CsvFormat(OutputSettings settings, List<ResultColumn> columns) {
        this.settings = settings;
        names = FieldNames.distinct(ResultColumn.labels(columns));
    }

    @Override
    public List<String> fieldNames() {
        return names;
    }

    @Override
    public RowBatch newBatch() {
        return new Chunk();
    }

    private final class Chunk implements RowBatch {
        private final Step<List<?>> csv = Steps.csv(names, Steps.compressing(this::point));
        private Receiver receiver = records -> {};
        private final @Nullable Object[] cells = new Object[names.size()];
        private final List<?> line = Arrays.asList(cells);
        private int rows;

        @Override
        public void add(@Nullable Object[] row) throws IOException, InterruptedException {
            for (int i = 0; i < cells.length; i++) {
                Object cell = row[i];
                cells[i] = cell instanceof LocalDateTime || cell instanceof OffsetDateTime
                        ? FieldType.instant(cell)
                        : cell;
            }
            csv.accept(line);
            rows++;
        }

        @Override
        public boolean isFull() {
            return rows >= settings.chunkRows();
        }

        @Override
        public boolean isOverfull() {
            return isFull();
        }

        @Override
        public void sendTo(Receiver next) throws IOException, InterruptedException {
            if (rows == 0) {
                next.accept(List.of());
            }
            receiver = next;
            csv.flush();
            rows = 0;
        }

        @Override
        public void close() throws IOException {
            csv.close();
        }

        private void point(Payload file) throws InterruptedException {
            receiver.accept(
                    List.of(IngestionRecord.pointingTo(file, settings.topic(), null, Pointer.SCHEMA, Pointer::toStruct)
                            .withHeader(ROWS_HEADER, Integer.toString(rows))));
        }
    }
}
