package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.ingest.payload.Pointer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LargeRowsTest {
    @AutoClose
    private final Rig rig = new Rig();

    private Rig secondRowIs(String value) {
        return rig.onH2("CREATE TABLE t AS SELECT n AS \"id\", CASE n WHEN 2 THEN " + value
                + " END AS \"v\" FROM SYSTEM_RANGE(1, 3) r(n)");
    }

    @Test
    void aRowTooLargeForKafkaIsStoredAndPointedTo(@TempDir Path store) throws IOException {
        secondRowIs("REPEAT('x', 2000000)").set("key.columns", "id", "payload.store", store.toString());

        List<SourceRecord> records = rig.run().records();

        assertThat(records)
                .extracting(record -> record.valueSchema() == Pointer.SCHEMA)
                .containsExactly(false, true, false);
        assertThat(records.get(1).key()).hasToString("Struct{id=2}");
        Path file = Path.of(URI.create(((Struct) records.get(1).value()).getString("uri")));
        try (var in = new GZIPInputStream(Files.newInputStream(file))) {
            JsonNode row = new ObjectMapper().readTree(in);
            assertThat(row.get("id").asInt()).isEqualTo(2);
            assertThat(row.get("v").asText()).isEqualTo("x".repeat(2_000_000));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"REPEAT('語', 400000)", "REPEAT(CHAR(1), 200000)", "STRINGTOUTF8(REPEAT('x', 900000))"})
    void withoutAStoreTheRunFailsNamingTheRow(String value) {
        assertThat(secondRowIs(value).failure()).contains("id=2", "largest column is v", "payload.store");
    }

    @ParameterizedTest
    @CsvSource({"max.record.bytes, 3MB", "producer.override.max.request.size, 3000000"})
    void aRaisedLimitIsUsed(String setting, String limit) {
        assertThat(secondRowIs("REPEAT('x', 2000000)")
                        .set(setting, limit)
                        .run()
                        .column("v")
                        .get(1))
                .isEqualTo("x".repeat(2_000_000));
    }
}
