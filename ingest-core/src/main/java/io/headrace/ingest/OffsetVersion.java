package io.headrace.ingest;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.errors.ConnectException;

/** The format version of one kind of offset, which keeps a release from misreading what a later one wrote. */
public record OffsetVersion(long number) {
    public static final String FIELD = "version";

    public Map<String, Object> stamp(Map<String, ?> fields) {
        Map<String, Object> offset = new HashMap<>(fields);
        offset.put(FIELD, number);
        return Map.copyOf(offset);
    }

    /**
     * Refuses an offset that is neither empty nor of this version.
     *
     * @param refusal makes the message from the version that was found
     */
    public void require(Map<String, ?> offset, UnaryOperator<String> refusal) {
        Object found = offset.get(FIELD);
        boolean known = found instanceof Number version && version.longValue() == number;
        if (!known && !offset.isEmpty()) {
            throw new ConnectException(refusal.apply(String.valueOf(found)));
        }
    }
}
