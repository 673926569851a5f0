package io.headrace.ingest.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.constraints.WithNull;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;

class StepsTest {
    private final List<String> files = new ArrayList<>();

    private void collect(Payload payload) throws IOException, InterruptedException {
        try (InputStream in = payload.source().open()) {
            files.add(new String(in.readAllBytes(), UTF_8));
        }
    }

    @Test
    void rowsAreMappedAndCutIntoFilesWithAHeaderEach() throws Exception {
        try (Step<Integer> numbers =
                Steps.mapping(List::of, Steps.chunking(2, Steps.csv(List.of("n"), this::collect)))) {
            for (int i = 1; i <= 3; i++) {
                numbers.accept(i);
            }
            numbers.flush();
            numbers.flush();
            numbers.accept(4);
        }

        assertThat(files).containsExactly("\"n\"\r\n\"1\"\r\n\"2\"\r\n", "\"n\"\r\n\"3\"\r\n");
    }

    @Test
    void valuesAreWrittenPlainly() throws Exception {
        try (Step<List<?>> rows = Steps.csv(List.of(), this::collect)) {
            rows.accept(Arrays.asList(null, "", new BigDecimal("1E+3"), new byte[] {1}, Date.from(Instant.EPOCH)));
            rows.flush();
        }

        assertThat(files).containsExactly("\r\n,\"\",\"1000\",\"AQ==\",\"1970-01-01T00:00:00Z\"\r\n");
    }

    @Test
    void anyPayloadCanBeCompressed() throws Exception {
        List<Payload> payloads = new ArrayList<>();
        Steps.compressing(payloads::add).accept(Payload.of("image/bmp", new byte[0]));

        assertThat(payloads).singleElement().matches(Payload::gzip);
    }

    @Property(seed = "1", tries = 200)
    void anyRowReadsBack(
            @ForAll @Size(min = 1, max = 4)
                    List<
                                    @WithNull(0.2) @StringLength(max = 5)
                                    @Chars({'a', '"', ',', '\n', '\r', '\\', ' ', 'é'}) String>
                            row)
            throws Exception {
        files.clear();
        try (Step<List<?>> rows = Steps.csv(List.of("h"), this::collect)) {
            rows.accept(row);
            rows.flush();
        }

        CSVFormat format =
                CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();
        List<CSVRecord> read = format.parse(new StringReader(files.get(0))).getRecords();
        assertThat(read.get(1).toList()).isEqualTo(row);
    }
}
