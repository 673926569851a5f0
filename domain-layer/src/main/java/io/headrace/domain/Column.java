package io.headrace.domain;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/**
 * A column of an entity. Only key columns are required.
 *
 * @param references the entity whose id the column holds, if it is a foreign key
 * @param standardValues the words that queries look for in it, though it may hold others
 */
public record Column(
        String name,
        Type type,
        Sensitivity sensitivity,
        boolean key,
        @Nullable Entity references,
        List<String> standardValues) {
    /** The column that holds a row's own id. */
    public static final String ID = "id";

    private static final Pattern SEPARATORS = Pattern.compile("[-_\\s]");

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
        return text(ID, Sensitivity.NONE).asKey();
    }

    static Column text(String name, Sensitivity sensitivity, String... standardValues) {
        return new Column(name, Type.TEXT, sensitivity, false, null, List.of(standardValues));
    }

    static Column int32(String name) {
        return new Column(name, Type.INT32, Sensitivity.NONE, false, null, List.of());
    }

    static Column int64(String name) {
        return new Column(name, Type.INT64, Sensitivity.NONE, false, null, List.of());
    }

    static Column float64(String name) {
        return new Column(name, Type.FLOAT64, Sensitivity.NONE, false, null, List.of());
    }

    static Column bool(String name) {
        return new Column(name, Type.BOOLEAN, Sensitivity.NONE, false, null, List.of());
    }

    static Column timestamp(String name) {
        return new Column(name, Type.TIMESTAMP, Sensitivity.NONE, false, null, List.of());
    }

    static Column reference(String name, Entity target) {
        Sensitivity sensitivity = target == Entity.ACCOUNTS ? Sensitivity.PERSON_ID : Sensitivity.NONE;
        return new Column(name, Type.TEXT, sensitivity, false, target, List.of());
    }

    /** The standard value that a text spells, whatever its letter case and separators; otherwise the text. */
    public String standardised(String text) {
        for (String standard : standardValues) {
            if (folded(standard).equals(folded(text))) {
                return standard;
            }
        }
        return text;
    }

    static String folded(String word) {
        return SEPARATORS.matcher(word).replaceAll("").toLowerCase(Locale.ROOT);
    }

    Column asKey() {
        return new Column(name, type, sensitivity, true, references, standardValues);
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
