package io.headrace.jira.stream;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.payload.Payload;
import io.headrace.mirror.row.Row;
import java.io.ByteArrayInputStream;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A row too large for Kafka. It is stored as JSON, and its record keeps the schema and only the key's columns. */
final class OversizedRow {
    private static final ObjectMapper JSON = new ObjectMapper();

    private OversizedRow() {}

    static IngestionRecord record(String topic, Struct key, Row row) {
        Struct value = row.value();
        Payload content = new Payload(
                "application/json",
                () -> new ByteArrayInputStream(JSON.writeValueAsBytes(plain(value.schema(), value))));
        return IngestionRecord.pointingTo(
                content,
                topic,
                key,
                value.schema(),
                pointer -> row.stub("payload:" + pointer.uri()).value());
    }

    /** Times and days become ISO text, since no schema goes with them. */
    private static @Nullable Object plain(Schema schema, @Nullable Object value) {
        if (value instanceof Struct struct) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            schema.fields().forEach(field -> fields.put(field.name(), plain(field.schema(), struct.get(field))));
            return fields;
        }
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> plain(schema.valueSchema(), element))
                    .toList();
        }
        if (value instanceof Date time) {
            boolean day = schema.type() == Schema.Type.INT32;
            return (day ? LocalDate.ofInstant(time.toInstant(), ZoneOffset.UTC) : time.toInstant()).toString();
        }
        return value;
    }
}
