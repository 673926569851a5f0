package io.headrace.mirror.row;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/**
 * Fills the structs of one schema, for values whose types are right by construction. {@link Struct#put} checks a list's
 * elements all over again, and for each value builds the text of an error with the field's name.
 */
public final class StructFields {
    private final Field[] nameless;

    public StructFields(Schema schema) {
        nameless = schema.fields().stream()
                .map(field -> new Field(null, field.index(), field.schema()))
                .toArray(Field[]::new);
    }

    public void put(Struct struct, int index, Object value) {
        if (value instanceof List<?> elements && !elements.isEmpty()) {
            List<Object> filledLater = new ArrayList<>(elements.size());
            struct.put(nameless[index], filledLater);
            filledLater.addAll(elements);
        } else {
            struct.put(nameless[index], value);
        }
    }
}
