package io.headrace.ingest.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.SplittableRandom;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        assertThat(read.get(1).toList()).isEqualTo(row.size() == 1 && row.get(0) == null ? List.of("") : row);
    }

    @Test
    void aLoneNullIsNoBlankLine() throws Exception {
        assertThat(line(Collections.singletonList(null))).isEqualTo("\"\"");
    }

    @ParameterizedTest
    @ValueSource(ints = {0xD83D, 0xDE00})
    void halfASurrogatePairIsRefusedByColumn(int half) {
        assertThatThrownBy(() -> line(List.of("a" + (char) half + "b"))).hasMessageContaining("Column note");
    }

    @Test
    void longTextIsWhole() throws Exception {
        String text = "a\"".repeat(50_000) + "😀\"é".repeat(50_000);

        assertThat(line(List.of(text))).isEqualTo('"' + text.replace("\"", "\"\"") + '"');
    }

    @Property(seed = "1", tries = 300)
    void numbersAndTimesAreWrittenAsJavaPrintsThem(@ForAll long seed) throws Exception {
        var random = new SplittableRandom(seed);
        List<Object> row =
                new ArrayList<>(List.of(Long.MIN_VALUE, Long.MAX_VALUE, -0.0, Double.NaN, Instant.MIN, Instant.MAX));
        for (int shift = 0; shift < Long.SIZE; shift++) {
            long n = random.nextLong() >> shift;
            row.addAll(List.of(n, (int) n, n / 1000.0, n / 1e4, n / 1000f, Double.longBitsToDouble(n)));
            row.addAll(List.of(
                    Instant.ofEpochMilli(n),
                    Instant.ofEpochSecond(n >> 10),
                    Instant.ofEpochSecond(0, n),
                    Instant.EPOCH.plus(n, ChronoUnit.MICROS)));
        }

        assertThat(line(row))
                .isEqualTo(row.stream().map(value -> "\"" + value + "\"").collect(joining(",")));
    }

    private String line(List<?> row) throws Exception {
        files.clear();
        try (Step<List<?>> rows = Steps.csv(List.of("note"), this::collect)) {
            rows.accept(row);
            rows.flush();
        }
        return files.get(0).split("\r\n", -1)[1];
    }
}
