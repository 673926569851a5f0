package io.headrace.simulator.jira;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Replies are built as plain maps and lists, in which shared objects appear already serialised. */
final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    /** An object from alternating names and values, leaving out the null ones. */
    static Map<String, @Nullable Object> object(@Nullable Object... pairs) {
        return with(new LinkedHashMap<>(), pairs);
    }

    static Map<String, @Nullable Object> with(Map<String, @Nullable Object> target, @Nullable Object... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i + 1] != null) {
                target.put((String) pairs[i], pairs[i + 1]);
            }
        }
        return target;
    }

    static <T> List<Object> each(Collection<T> items, Function<T, Object> shape) {
        List<Object> shaped = new ArrayList<>(items.size());
        items.forEach(item -> shaped.add(shape.apply(item)));
        return shaped;
    }

    static SerializableString serialised(Object value) {
        return new SerializedString(new String(bytes(value), UTF_8));
    }

    static byte[] bytes(Object value) {
        ByteArrayBuilder buffer = new ByteArrayBuilder();
        try (JsonGenerator out = MAPPER.createGenerator(buffer)) {
            write(out, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return buffer.toByteArray();
    }

    static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<JsonNode> elements(JsonNode array) {
        return array.valueStream().toList();
    }

    private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof SerializedString serialised) {
            out.writeRawValue(serialised);
        } else if (value instanceof Integer || value instanceof Long) {
            out.writeNumber(((Number) value).longValue());
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Double number) {
            out.writeNumber(number);
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                out.writeFieldName((String) entry.getKey());
                write(out, entry.getValue());
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> elements) {
            out.writeStartArray();
            for (Object element : elements) {
                write(out, element);
            }
            out.writeEndArray();
        } else {
            out.writeObject(value);
        }
    }
}
