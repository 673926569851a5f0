package io.headrace.mirror.row;

import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;

/**
 * A value ready to send.
 *
 * @param hash of the parts of the value that count as a change
 * @param bytes an upper bound of the value's size as JSON with its schema
 */
public record Row(RowKey key, Struct value, int hash, int bytes) {
    /** A row of a struct built elsewhere. Every field counts as a change. */
    public static Row of(RowKey key, Struct value) {
        return of(key, value, Set.of());
    }

    /** The uncounted are top-level fields whose change is no reason to send the row again. */
    public static Row of(RowKey key, Struct value, Set<String> uncounted) {
        return of(key, value, uncounted, JsonSize.ofSchema(value.schema()));
    }

    /** For many rows of one schema, which need be measured only once. */
    public static Row of(RowKey key, Struct value, Set<String> uncounted, long schemaBytes) {
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.addStruct(value, uncounted);
        return new Row(key, value, fingerprint.value(), JsonSize.ofRecord(schemaBytes, value));
    }

    /** What stands in for a value that is too large to send: its required fields, and a warning where it has them. */
    public Row stub(String warning) {
        Struct stub = new Struct(value.schema());
        for (Field field : value.schema().fields()) {
            if (!field.schema().isOptional()) {
                stub.put(field, value.get(field));
            } else if (field.name().equals("warnings")) {
                stub.put(field, List.of(warning));
            }
        }
        return new Row(key, stub, hash, of(key, stub).bytes);
    }
}
