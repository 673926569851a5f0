package io.headrace.jira.catalogue;

import io.headrace.jira.ledger.OffsetFormat;
import io.headrace.jira.ledger.SentRows;
import java.util.HashMap;
import java.util.Map;

/** The keys and the common entries of the catalogue's offsets. */
final class Offsets {
    static final String ROWS = "rows";

    private static final String RESEND = "resend";

    private Offsets() {}

    static Map<String, String> bucketKey(String stream, int bucket) {
        return Map.of("state", "bucket", "stream", stream, "bucket", Integer.toString(bucket));
    }

    static Map<String, String> logKey(String stream) {
        return Map.of("state", "log", "stream", stream);
    }

    static Map<String, String> loadKey(String stream, int shard) {
        return Map.of("state", "loaded", "stream", stream, "shard", Integer.toString(shard));
    }

    /** @param resendId the latest request to send again that the offset takes account of; empty for none */
    static Map<String, Object> of(String resendId, Map<String, Object> entries) {
        Map<String, Object> offset = new HashMap<>(entries);

        if (!resendId.isEmpty()) {
            offset.put(RESEND, resendId);
        }
        return OffsetFormat.versioned(offset);
    }

    static String resendId(Map<String, ?> offset) {
        return offset.get(RESEND) instanceof String id ? id : "";
    }

    static SentRows rows(Map<String, ?> offset) {
        return offset.get(ROWS) instanceof String text ? SentRows.decode(text) : SentRows.NONE;
    }

    static int size(Map<String, ?> offset) {
        return offset.get(ROWS) instanceof String text ? text.length() : 0;
    }
}
