package io.headrace.jira.stream;

import static io.headrace.jira.table.Column.date;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.strings;
import static io.headrace.jira.table.Column.timestamp;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.payload.Pointer;
import io.headrace.jira.flat.RecordFormat;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.RowStream;
import io.headrace.jira.table.Table;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.Output;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class SizedRecordsTest {

    private static final Table NOTE = Table.of(
            "Note",
            int64("id", "id", "").key(),
            string("body", "body", ""),
            date("day", "day", ""),
            timestamp("time", "time", ""),
            strings("tags", "tags", ""));
    private static final RowStream NOTES = new TableStream("notes", "", NOTE, 0);

    @Test
    void aRowTooLargeIsCutToFitBetweenCharacters() {
        IngestionRecord record = record(note("a" + "😀".repeat(20_000)), false);

        Struct value = (Struct) record.value();
        assertThat(value.getString("body")).startsWith("a😀").endsWith("😀").hasSizeGreaterThan(1000);
        assertThat(value.<String>getArray("tags")).containsExactly("a");
        assertThat(Row.of(RowKey.EMPTY, value).bytes()).isLessThanOrEqualTo(16_384);
    }

    @Test
    void aRowTooLargeGoesToTheStoreWhole() throws IOException, InterruptedException {
        String body = "x".repeat(20_000);

        IngestionRecord record = record(note(body), true);

        assertThat(record.valueSchema()).isEqualTo(NOTE.schema());
        Pointer pointer = new Pointer(URI.create("file:///payloads/ab"), 1, "ab", "application/json", "gzip");
        assertThat(record.payload().value().apply(pointer)).hasToString("Struct{id=7}");
        try (InputStream stored = record.payload().content().source().open()) {
            assertThat(new String(stored.readAllBytes(), UTF_8)).isEqualTo("""
                    {"id":7,"body":"%s","day":"2026-03-01","time":"2026-03-01T08:30:00Z","tags":["a"]}""", body);
        }
    }

    @Test
    void aStoredRowLeavesAStubInTheFormOfItsTopic() {
        Row row = note("x".repeat(20_000));
        IngestionRecord record = new FormedRecords(
                        new RecordFormat(true, true),
                        new SizedRecords(16_384, true, event -> {}),
                        InstantSource.fixed(Instant.EPOCH))
                .make(Output.of(NOTES, "jira_notes"), NOTES.key(1, row.key()), row, Map.of());

        Struct stub = (Struct) record.payload()
                .value()
                .apply(new Pointer(URI.create("file:///payloads/ab"), 1, "ab", "application/json", "gzip"));
        assertThat(stub.schema()).isEqualTo(record.valueSchema());
        assertThat(stub.toString())
                .startsWith("Struct{id=7,deleted=false,read_at=")
                .doesNotContain("body");
    }

    private static IngestionRecord record(Row row, boolean storesPayloads) {
        return new SizedRecords(16_384, storesPayloads, event -> {})
                .make(
                        Output.of(NOTES, "jira.notes"),
                        NOTES.key(1, row.key()),
                        row,
                        Map.of("headrace.issue.key", "A-1"));
    }

    private static Row note(String body) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("id", 7)
                .put("body", body)
                .put("day", "2026-03-01")
                .put("time", "2026-03-01T09:30:00.000+0100");
        json.putArray("tags").add("a");
        return NOTE.row(json, new Reading(json, Privacy.KEEP)).orElseThrow();
    }
}
