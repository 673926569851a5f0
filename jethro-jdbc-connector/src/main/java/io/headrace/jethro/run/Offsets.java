package io.headrace.jethro.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.ingest.OffsetVersion;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.errors.ConnectException;

/** The keys and the format of the connector's offsets. */
final class Offsets {
    static final Map<String, String> RUN = Map.of("state", "run");

    private static final OffsetVersion VERSION = new OffsetVersion(1);
    private static final ObjectMapper JSON = new ObjectMapper();

    private Offsets() {}

    static Map<String, String> splitKey(String name) {
        return Map.of("split", name);
    }

    static Map<String, Object> encode(Record state) {
        return VERSION.stamp(Map.of("state", JSON.valueToTree(state).toString()));
    }

    static <T extends Record> Optional<T> decode(Map<String, ?> offset, Class<T> type) {
        if (offset.isEmpty()) {
            return Optional.empty();
        }
        String remedy = " Use the Headrace version that wrote it, or delete the connector's offsets to start over.";
        VERSION.require(offset, found -> "A stored offset has the format version " + found + "." + remedy);
        try {
            return Optional.of(JSON.readValue(String.valueOf(offset.get("state")), type));
        } catch (JsonProcessingException e) {
            throw new ConnectException("A stored offset cannot be read." + remedy, e);
        }
    }
}
