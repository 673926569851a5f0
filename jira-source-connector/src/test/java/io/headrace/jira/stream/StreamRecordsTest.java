package io.headrace.jira.stream;

import static io.headrace.jira.table.Column.date;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.strings;
import static io.headrace.jira.table.Column.timestamp;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.payload.Pointer;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.RowStream;
import io.headrace.jira.table.Table;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.MirrorMetrics;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Clock;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class StreamRecordsTest {
    private static final String SITE = "https://jira.example.com";
    private static final Table NOTE = Table.of(
            "Note",
            int64("id", "id", "").key(),
            string("body", "body", ""),
            date("day", "day", ""),
            timestamp("time", "time", ""),
            strings("tags", "tags", ""));
    private static final RowStream NOTES = new TableStream("notes", "", NOTE, 0);

    private final Metrics metrics = new Metrics(Clock.systemUTC());

    @Test
    void marksEachOperationInTheHeaders() {
        StreamRecords records = records(false);

        assertThat(records.row(NOTES, 1, "A-1", note("x"), Operation.CREATE).headers())
                .isEqualTo(Map.of(
                        "headrace.op", "create",
                        "headrace.created", "true",
                        "headrace.site", SITE,
                        "headrace.issue.key", "A-1"));
        assertThat(records.row(NOTES, note("x"), Operation.RESEND).headers())
                .isEqualTo(Map.of("headrace.op", "snapshot", "headrace.snapshot", "true", "headrace.site", SITE));
        assertThat(records.row(NOTES, note("x"), Operation.UPDATE).headers())
                .isEqualTo(Map.of("headrace.op", "update", "headrace.site", SITE));
        assertThat(metrics.value(MirrorMetrics.INSERTS_TOTAL, "notes")).isEqualTo(1);
        assertThat(metrics.value(MirrorMetrics.UPDATES_TOTAL, "notes")).isEqualTo(2);
    }

    @Test
    void aTombstoneGivesItsReason() {
        IngestionRecord tombstone = records(false).tombstone(NOTES, 1, RowKey.of(7L), Removal.FILTERED);

        assertThat(tombstone.topic()).isEqualTo("jira.notes");
        assertThat(tombstone.key()).hasToString("Struct{id=7}");
        assertThat(tombstone.value()).isNull();
        assertThat(tombstone.headers())
                .isEqualTo(
                        Map.of("headrace.op", "delete", "headrace.delete.reason", "filtered", "headrace.site", SITE));
        assertThat(metrics.value(MirrorMetrics.DELETES_TOTAL, "notes")).isEqualTo(1);
    }

    @Test
    void countsAChangeOfSchemaOnce() {
        StreamRecords records = records(false);
        Table narrower = Table.of("Note", int64("id", "id", "").key());
        Row narrow = narrower.row(new Struct(narrower.schema()).put("id", 7L));

        records.row(NOTES, note("x"), Operation.CREATE);
        records.row(NOTES, narrow, Operation.UPDATE);
        records.row(NOTES, narrow, Operation.UPDATE);

        assertThat(metrics.value(MirrorMetrics.SCHEMA_CHANGES_TOTAL, "notes")).isEqualTo(1);
    }

    @Test
    void aRowTooLargeFailsWithItsNameAndTheRemedies() {
        Row large = note("x".repeat(20_000));

        assertThatThrownBy(() -> records(false).row(NOTES, 1, "A-1", large, Operation.CREATE))
                .hasMessageContainingAll("id=7", "A-1", "notes", "payload.store", "raise max.record.bytes");
    }

    @Test
    void aRowTooLargeGoesToTheStoreWhole() throws IOException, InterruptedException {
        String body = "x".repeat(20_000);

        IngestionRecord record = records(true).row(NOTES, note(body), Operation.CREATE);

        assertThat(record.valueSchema()).isEqualTo(NOTE.schema());
        Pointer pointer = new Pointer(URI.create("file:///payloads/ab"), 1, "ab", "application/json", "gzip");
        assertThat(record.payload().value().apply(pointer)).hasToString("Struct{id=7}");
        try (InputStream stored = record.payload().content().source().open()) {
            assertThat(new String(stored.readAllBytes(), UTF_8)).isEqualTo("""
                    {"id":7,"body":"%s","day":"2026-03-01","time":"2026-03-01T08:30:00Z","tags":["a"]}""", body);
        }
    }

    private StreamRecords records(boolean storesPayloads) {
        return new StreamRecords(new Topics("${prefix}.${stream}", "jira"), SITE, 16_384, storesPayloads, metrics);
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
