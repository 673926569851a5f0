package io.headrace.mirror.row;

import java.util.Date;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A hash of Connect values and schemas that is stored in offsets, so it must be the same in every JVM and release.
 * {@code hashCode} would not do: it gives "Aa" and "BB" one value, and such an edit would never be sent.
 */
public final class Fingerprint {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private long state = ODD_MULTIPLIER;

    /** The hash of some values in order; see {@link #add} for their types. */
    public static int of(@Nullable Object... values) {
        Fingerprint fingerprint = new Fingerprint();
        for (Object value : values) {
            fingerprint.add(value);
        }
        return fingerprint.value();
    }

    /** Takes text, numbers, booleans, dates, enums, structs, schemas, lists of these, and null. */
    @SuppressWarnings("JavaUtilDate") // Connect's type, whose JDBC subclasses lack toInstant.
    public Fingerprint add(@Nullable Object value) {
        if (value == null) {
            mix(-1);
        } else if (value instanceof String text) {
            addText(text);
        } else if (value instanceof Double || value instanceof Float) {
            mix(Double.doubleToLongBits(((Number) value).doubleValue()));
        } else if (value instanceof Long || value instanceof Integer || value instanceof Short) {
            mix(((Number) value).longValue());
        } else if (value instanceof Boolean flag) {
            mix(flag ? 1 : 0);
        } else if (value instanceof Date date) {
            mix(date.getTime());
        } else if (value instanceof Enum<?> constant) {
            addText(constant.name());
        } else if (value instanceof List<?> list) {
            mix(list.size());
            list.forEach(this::add);
        } else if (value instanceof Struct struct) {
            addStruct(struct, Set.of());
        } else if (value instanceof Schema schema) {
            addSchema(schema);
        } else {
            throw new IllegalArgumentException("No stable hash for " + value.getClass());
        }
        return this;
    }

    public int value() {
        return (int) ((state * ODD_MULTIPLIER) >>> 32);
    }

    private void addText(String text) {
        int length = text.length();
        mix(length);
        long word = 0;
        for (int i = 0; i < length; i++) {
            word = word << 16 | text.charAt(i);
            if ((i & 3) == 3) {
                mix(word);
            }
        }
        mix(word);
    }

    void addStruct(Struct struct, Set<String> leftOut) {
        for (Field field : struct.schema().fields()) {
            Object value = struct.get(field);
            if (value != null && !leftOut.contains(field.name())) {
                mix(field.name().hashCode());
                add(value);
            }
        }
        mix(-2);
    }

    private void addSchema(Schema schema) {
        add(schema.type()).add(schema.name()).add(schema.isOptional());
        if (schema.type() == Schema.Type.STRUCT) {
            schema.fields().forEach(field -> add(field.name()).add(field.schema()));
        } else if (schema.type() == Schema.Type.ARRAY) {
            add(schema.valueSchema());
        }
    }

    /** Adds a number that stands for structure, such as a field's name or a list's end. */
    public void mix(long word) {
        state = (state ^ word) * ODD_MULTIPLIER;
        state ^= state >>> 29;
    }
}
