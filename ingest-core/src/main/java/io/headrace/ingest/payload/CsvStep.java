package io.headrace.ingest.payload;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** See {@link Steps#csv}. */
final class CsvStep implements Step<List<?>> {
    private final List<String> header;
    private final Step<Payload> next;
    private @Nullable Chunk chunk;

    private record Chunk(TemporaryFile file, CsvWriter writer) {}

    CsvStep(List<String> header, Step<Payload> next) {
        this.header = List.copyOf(header);
        this.next = next;
    }

    @Override
    public void accept(List<?> row) throws IOException {
        if (chunk == null) {
            TemporaryFile file = new TemporaryFile();
            chunk = new Chunk(file, new CsvWriter(file.overwrite()));
            chunk.writer().write(header, header);
        }
        chunk.writer().write(row, header);
    }

    @Override
    public void flush() throws IOException, InterruptedException {
        if (chunk != null) {
            CsvWriter writer = chunk.writer();
            try (TemporaryFile file = chunk.file()) {
                chunk = null;
                writer.flush();
                next.accept(new Payload("text/csv; charset=utf-8", file::open));
            }
        }
        next.flush();
    }

    @Override
    public void close() throws IOException {
        try (next) {
            if (chunk != null) {
                chunk.file().close();
            }
        }
    }
}
