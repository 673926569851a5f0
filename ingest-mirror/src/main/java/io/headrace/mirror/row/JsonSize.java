package io.headrace.mirror.row;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Upper bounds of what JsonConverter, the bulkiest of the usual converters, writes with schemas enabled. */
public final class JsonSize {
    private static final int ENVELOPE = "{'schema':,'payload':}".length();
    private static final int TYPE = "{'type':'boolean','optional':false,'fields':[]},".length();
    private static final int NAME_AND_VERSION = ",'name':'','version':1".length();
    private static final int FIELD = ",'field':''".length();
    private static final int DOC = ",'doc':".length();
    private static final int LONGEST_SCALAR = "-1.2345678901234567E-308".length();
    private static final int ESCAPE = "\\u0001".length();

    /** Every character of every row passes here, and a look-up is quicker than the tests. */
    private static final int[] ASCII_BYTES =
            IntStream.range(0, 0x80).map(JsonSize::ofCharacter).toArray();

    private JsonSize() {}

    public static int ofRecord(long schemaBytes, Struct value) {
        return (int) Math.min(Integer.MAX_VALUE, ENVELOPE + schemaBytes + ofValue(value));
    }

    public static long ofSchema(Schema schema) {
        long bytes = TYPE;
        if (schema.name() != null) {
            bytes += NAME_AND_VERSION + schema.name().length();
        }
        if (schema.doc() != null) {
            bytes += DOC + ofText(schema.doc());
        }
        if (schema.type() == Schema.Type.STRUCT) {
            for (Field field : schema.fields()) {
                bytes += FIELD + field.name().length() + ofSchema(field.schema());
            }
        } else if (schema.type() == Schema.Type.ARRAY) {
            bytes += ofSchema(schema.valueSchema());
        }
        return bytes;
    }

    private static long ofValue(@Nullable Object value) {
        if (value instanceof String text) {
            return ofText(text);
        }
        long bytes = "[]".length();
        if (value instanceof Struct struct) {
            for (Field field : struct.schema().fields()) {
                bytes += "'':,".length() + field.name().length() + ofValue(struct.get(field));
            }
        } else if (value instanceof List<?> list) {
            for (Object element : list) {
                bytes += ",".length() + ofValue(element);
            }
        } else {
            bytes = value == null ? "null".length() : LONGEST_SCALAR;
        }
        return bytes;
    }

    private static long ofText(String text) {
        long bytes = "''".length();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            bytes += c < ASCII_BYTES.length ? ASCII_BYTES[c] : ofCharacter(c);
        }
        return bytes;
    }

    private static int ofCharacter(int c) {
        if (c >= 0x80) {
            return c < 0x800 ? 2 : Character.isSurrogate((char) c) ? ESCAPE : 3;
        } else if (c >= ' ') {
            return c == '"' || c == '\\' ? 2 : 1;
        }
        return c == '\n' || c == '\r' || c == '\t' ? 2 : ESCAPE;
    }
}
