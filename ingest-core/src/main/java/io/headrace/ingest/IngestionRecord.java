package io.headrace.ingest;

import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * One Kafka record. A null value is a tombstone.
 *
 * @param size roughly how many bytes the record takes, which bounds the memory of the queue
 * @param payload content to store before the record is sent; see {@link #pointingTo}
 */
public record IngestionRecord(
        String topic,
        @Nullable Schema keySchema,
        @Nullable Object key,
        @Nullable Schema valueSchema,
        @Nullable Object value,
        Map<String, String> headers,
        int size,
        @Nullable PendingPayload payload) {

    /** A payload, and how its pointer becomes the record's value. */
    public record PendingPayload(Payload content, Function<Pointer, ?> value) {}

    public static IngestionRecord of(String topic, @Nullable Struct key, Struct value, int size) {
        return new IngestionRecord(
                topic, key == null ? null : key.schema(), key, value.schema(), value, Map.of(), size, null);
    }

    public static IngestionRecord text(String topic, String key, String value) {
        int size = key.length() + value.length();
        return new IngestionRecord(topic, Schema.STRING_SCHEMA, key, Schema.STRING_SCHEMA, value, Map.of(), size, null);
    }

    /** A tombstone has no value schema either, since a converter would wrap the null in one. */
    public static IngestionRecord tombstone(String topic, Struct key) {
        return new IngestionRecord(topic, key.schema(), key, null, null, Map.of(), 0, null);
    }

    /**
     * A record whose payload goes to the store first. The pointer is then put in the headers, and handed to a function
     * that builds the value, such as {@link Pointer#toStruct}.
     */
    public static IngestionRecord pointingTo(
            Payload payload, String topic, @Nullable Struct key, Schema valueSchema, Function<Pointer, ?> value) {
        PendingPayload pending = new PendingPayload(payload, value);
        return new IngestionRecord(
                topic, key == null ? null : key.schema(), key, valueSchema, null, Map.of(), 2048, pending);
    }

    public IngestionRecord withHeader(String name, String text) {
        return withHeaders(Map.of(name, text));
    }

    /** Adds headers, in the map's order. */
    public IngestionRecord withHeaders(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(headers);
        all.putAll(more);
        return new IngestionRecord(topic, keySchema, key, valueSchema, value, all, size, payload);
    }
}
