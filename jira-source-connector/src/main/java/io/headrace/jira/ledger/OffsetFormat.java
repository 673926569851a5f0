package io.headrace.jira.ledger;

import io.headrace.ingest.OffsetVersion;
import java.util.Map;
import org.apache.kafka.connect.errors.ConnectException;

/** The format version that every offset of the connector carries. */
public final class OffsetFormat {
    private static final OffsetVersion VERSION = new OffsetVersion(1);

    private OffsetFormat() {}

    public static Map<String, Object> versioned(Map<String, ?> fields) {
        return VERSION.stamp(fields);
    }

    /** Returns the offset, unless a later release wrote it. One edited by hand may omit or quote its version. */
    public static <M extends Map<String, ?>> M readable(M offset) {
        Object version = offset.get(OffsetVersion.FIELD);
        if (version != null && !version.toString().equals(Long.toString(VERSION.number()))) {
            throw new ConnectException("The connector's offsets have format " + version + ", and this release reads "
                    + VERSION.number() + ". Install the release that wrote them, or delete the offsets to start over.");
        }
        return offset;
    }
}
