package io.headrace.jethro.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.ingest.OffsetVersion;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.kafka.connect.errors.ConnectException;

/** Stores a value as {@code {"version": 1, "state": "<JSON>"}}, because an offset can hold no nested values. */
record OffsetCodec<T>(BiConsumer<T, ObjectNode> writer, Function<StoredObject, T> reader) {
    private static final OffsetVersion VERSION = new OffsetVersion(1);
    private static final String STATE = "state";
    private static final String REMEDY =
            " Use the Headrace version that wrote it, or delete the connector's offsets to start over.";
    private static final ObjectMapper JSON = new ObjectMapper();

    Map<String, Object> encode(T value) {
        ObjectNode state = JSON.createObjectNode();
        writer.accept(value, state);
        return VERSION.stamp(Map.of(STATE, state.toString()));
    }

    /** Empty if nothing is stored. */
    Optional<T> decode(Map<String, ?> offset) {
        if (offset.isEmpty()) {
            return Optional.empty();
        }
        VERSION.require(offset, found -> "A stored offset has the format version " + found + "." + REMEDY);
        try {
            JsonNode state = JSON.readTree(String.valueOf(offset.get(STATE)));
            return Optional.of(reader.apply(new StoredObject(state)));
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new ConnectException("A stored offset cannot be read." + REMEDY, e);
        }
    }
}
