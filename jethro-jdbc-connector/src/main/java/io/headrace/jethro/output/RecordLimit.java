package io.headrace.jethro.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.payload.PlainValues;
import io.headrace.ingest.payload.Pointer;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Keeps records within Kafka's limit, measured as JSON with its schema, the bulkiest of the usual forms. */
final class RecordLimit {
    private static final ObjectMapper JSON = new ObjectMapper();
    /** JSON takes at most this many bytes for a character. */
    private static final long LONGEST_ESCAPE = 6;

    private static final int SCHEMA_BYTES_PER_FIELD = 100;
    private static final int LONGEST_ROW_NAME = 200;

    private final long maxBytes;
    private final boolean storesPayloads;
    private final long schemaBytes;

    RecordLimit(OutputSettings settings, Schema valueSchema) {
        maxBytes = settings.maxRecordBytes();
        storesPayloads = settings.storesPayloads();
        schemaBytes = valueSchema.fields().stream()
                .mapToLong(field -> SCHEMA_BYTES_PER_FIELD
                        + 2L * field.name().length()
                        + json(Arrays.asList(
                                        field.schema().name(),
                                        field.schema().doc(),
                                        field.schema().parameters()))
                                .length)
                .sum();
    }

    IngestionRecord record(String topic, @Nullable Struct key, Struct value, int size) {
        // A key repeats part of the value, so even then a row this small fits.
        if (schemaBytes + 2 * LONGEST_ESCAPE * size <= maxBytes) {
            return IngestionRecord.of(topic, key, value, size);
        }
        byte[] row = json(PlainValues.of(value));
        long keyBytes = key == null ? 0 : json(PlainValues.of(key)).length;
        long bytes = schemaBytes + keyBytes + row.length;
        if (bytes <= maxBytes) {
            return IngestionRecord.of(topic, key, value, size);
        }
        if (!storesPayloads || keyBytes > maxBytes) {
            throw new DataException("The row with " + name(key, value) + " takes about " + bytes
                    + " bytes, and a record may take " + maxBytes + ". Its largest column is " + largestColumn(value)
                    + (keyBytes > maxBytes
                            ? ". Choose a shorter key"
                            : ". Set " + PayloadSettings.STORE + " to keep such rows outside Kafka")
                    + ", shorten the column in the query, or raise " + OutputSettings.MAX_RECORD_BYTES + ", "
                    + OutputSettings.MAX_REQUEST_SIZE + " and the topic's max.message.bytes together.");
        }
        var content = new IngestionRecord.PendingPayload(Payload.of("application/json", row), Pointer::toStruct);
        // The size is the content's, which stays in memory until the record is emitted.
        return new IngestionRecord(
                topic, key == null ? null : key.schema(), key, Pointer.SCHEMA, null, Map.of(), row.length, content);
    }

    /** The key, or without one the first column. */
    private static String name(@Nullable Struct key, Struct value) {
        String name = PlainValues.of(key == null ? value : key).entrySet().stream()
                .limit(key == null ? 1 : Long.MAX_VALUE)
                .map(field -> field.getKey() + "=" + new String(json(field.getValue()), UTF_8))
                .collect(joining(", "));
        return name.length() > LONGEST_ROW_NAME ? name.substring(0, LONGEST_ROW_NAME) + "..." : name;
    }

    private static String largestColumn(Struct value) {
        return Collections.max(
                        PlainValues.of(value).entrySet(),
                        Comparator.comparingInt(field -> json(field.getValue()).length))
                .getKey();
    }

    private static byte[] json(@Nullable Object plain) {
        try {
            return JSON.writeValueAsBytes(plain);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
