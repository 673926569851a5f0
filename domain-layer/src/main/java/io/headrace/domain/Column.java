package io.headrace.domain;

import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/**
 * A column of an entity. Only key columns are required.
 *
 * @param references the entity whose id the column holds, if it is a foreign key
 */
public record Column(
        String name, Type type, boolean key, @Nullable Entity references) {
    /** The column that holds a row's own id. */
    public static final String ID = "id";

    /** Values are String, Integer, Long, Double, Boolean and Instant, in this order. */
    public enum Type {
        TEXT,
        INT32,
        INT64,
        FLOAT64,
        BOOLEAN,
        TIMESTAMP
    }

    static Column id() {
        return text(ID).asKey();
    }

    static Column text(String name) {
        return new Column(name, Type.TEXT, false, null);
    }

    static Column int32(String name) {
        return new Column(name, Type.INT32, false, null);
    }

    static Column int64(String name) {
        return new Column(name, Type.INT64, false, null);
    }

    static Column float64(String name) {
        return new Column(name, Type.FLOAT64, false, null);
    }

    static Column bool(String name) {
        return new Column(name, Type.BOOLEAN, false, null);
    }

    static Column timestamp(String name) {
        return new Column(name, Type.TIMESTAMP, false, null);
    }

    static Column reference(String name, Entity target) {
        return new Column(name, Type.TEXT, false, target);
    }

    Column asKey() {
        return new Column(name, type, true, references);
    }

    Schema schema() {
        SchemaBuilder schema = switch (type) {
            case TEXT -> SchemaBuilder.string();
            case INT32 -> SchemaBuilder.int32();
            case INT64 -> SchemaBuilder.int64();
            case FLOAT64 -> SchemaBuilder.float64();
            case BOOLEAN -> SchemaBuilder.bool();
            case TIMESTAMP -> Timestamp.builder();
        };
        return (key ? schema : schema.optional()).build();
    }
}
