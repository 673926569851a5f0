package io.headrace.ingest.payload;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A struct as maps, lists and scalars, to be stored as JSON. Times and days become ISO text, as no schema goes along. */
public final class PlainValues {
    private PlainValues() {}

    public static Map<String, @Nullable Object> of(Struct struct) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        struct.schema().fields().forEach(field -> fields.put(field.name(), of(field.schema(), struct.get(field))));
        return fields;
    }

    public static @Nullable Object of(Schema schema, @Nullable Object value) {
        if (value instanceof Struct struct) {
            return of(struct);
        }
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> of(schema.valueSchema(), element))
                    .toList();
        }
        if (value instanceof Date time) {
            boolean day = schema.type() == Schema.Type.INT32;
            return (day ? LocalDate.ofInstant(time.toInstant(), ZoneOffset.UTC) : time.toInstant()).toString();
        }
        return value;
    }
}
