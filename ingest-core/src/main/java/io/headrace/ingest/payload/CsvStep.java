package io.headrace.ingest.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** See {@link Steps#csv}. */
final class CsvStep implements Step<List<?>> {
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();

    private final List<String> header;
    private final Step<Payload> next;
    private @Nullable Chunk chunk;

    private record Chunk(TemporaryFile file, CSVPrinter printer) implements Closeable {
        @Override
        public void close() throws IOException {
            try (file) {
                printer.close();
            }
        }
    }

    CsvStep(List<String> header, Step<Payload> next) {
        this.header = List.copyOf(header);
        this.next = next;
    }

    @Override
    public void accept(List<?> row) throws IOException {
        if (chunk == null) {
            TemporaryFile file = new TemporaryFile();
            chunk = new Chunk(file, FORMAT.print(new BufferedWriter(new OutputStreamWriter(file.overwrite(), UTF_8))));
            chunk.printer().printRecord(header);
        }
        for (Object value : row) {
            chunk.printer().print(value == null ? null : text(value));
        }
        chunk.printer().println();
    }

    private static String text(Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof Date time) {
            return Instant.ofEpochMilli(millis(time)).toString();
        }
        return value.toString();
    }

    @SuppressWarnings("JavaUtilDate") // Connect's time types are Dates.
    private static long millis(Date time) {
        return time.getTime();
    }

    @Override
    public void flush() throws IOException, InterruptedException {
        if (chunk != null) {
            try (Chunk full = chunk) {
                chunk = null;
                full.printer().flush();
                next.accept(new Payload("text/csv; charset=utf-8", full.file()::open));
            }
        }
        next.flush();
    }

    @Override
    public void close() throws IOException {
        try (next) {
            if (chunk != null) {
                chunk.close();
            }
        }
    }
}
