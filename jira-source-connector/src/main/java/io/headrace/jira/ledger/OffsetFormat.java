package io.headrace.jira.ledger;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.connect.errors.ConnectException;

/** The format version that every offset of the connector carries. */
public final class OffsetFormat {
    private static final String VERSION = "version";
    private static final Long CURRENT = 1L;

    private OffsetFormat() {}

    public static Map<String, Object> versioned(Map<String, ?> fields) {
        Map<String, Object> offset = new HashMap<>(fields);
        offset.put(VERSION, CURRENT);
        return Map.copyOf(offset);
    }

    /** Returns the offset, unless a later release wrote it. */
    public static <M extends Map<String, ?>> M readable(M offset) {
        Object version = offset.get(VERSION);
        if (version != null && !version.toString().equals(CURRENT.toString())) {
            throw new ConnectException("The connector's offsets have format " + version + ", and this release reads "
                    + CURRENT + ". Install the release that wrote them, or delete the offsets to start over.");
        }
        return offset;
    }
}
