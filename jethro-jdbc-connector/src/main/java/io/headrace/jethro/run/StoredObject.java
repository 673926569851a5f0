package io.headrace.jethro.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a JSON object in an offset. A missing or mistyped field throws {@link IllegalArgumentException}: read
 * as a default, it could make a command run again.
 */
record StoredObject(JsonNode json) {
    /** For a field that release 0.1.0 did not write. */
    boolean has(String name) {
        return json.has(name);
    }

    String text(String name) {
        return field(name, JsonNode::isTextual).textValue();
    }

    @Nullable
    String textOrNull(String name) {
        return json.path(name).isNull() ? null : text(name);
    }

    int intValue(String name) {
        return field(name, JsonNode::isInt).intValue();
    }

    long longValue(String name) {
        return field(name, value -> value.isInt() || value.isLong()).longValue();
    }

    boolean flag(String name) {
        return field(name, JsonNode::isBoolean).booleanValue();
    }

    StoredObject object(String name) {
        return new StoredObject(field(name, JsonNode::isObject));
    }

    <T> @Nullable T objectOrNull(String name, Function<StoredObject, T> reader) {
        return json.path(name).isNull() ? null : reader.apply(object(name));
    }

    /** For a field that is written only when it has a value. */
    <T> @Nullable T ifPresent(String name, Function<String, T> reader) {
        return json.has(name) ? reader.apply(name) : null;
    }

    List<String> texts(String name) {
        return array(name, JsonNode::isTextual)
                .valueStream()
                .map(JsonNode::textValue)
                .toList();
    }

    <T> List<T> objects(String name, Function<StoredObject, T> reader) {
        return array(name, JsonNode::isObject)
                .valueStream()
                .map(StoredObject::new)
                .map(reader)
                .toList();
    }

    /** Every field as a number, in the stored order. */
    Map<String, Long> longValues() {
        Map<String, Long> values = new LinkedHashMap<>();
        json.fieldNames().forEachRemaining(name -> values.put(name, longValue(name)));
        return values;
    }

    private JsonNode array(String name, Predicate<JsonNode> hasType) {
        return field(name, value -> value.isArray() && value.valueStream().allMatch(hasType));
    }

    private JsonNode field(String name, Predicate<JsonNode> hasType) {
        JsonNode value = json.path(name);
        if (!hasType.test(value)) {
            throw new IllegalArgumentException("Its field " + name + " is missing or of the wrong type.");
        }
        return value;
    }
}
