package io.headrace.mirror.offsets;

import io.headrace.ingest.OffsetVersion;
import java.util.Map;
import org.apache.kafka.connect.errors.ConnectException;

/** The format version of a mirror's offsets. Format 1 lacks topics, marks on single rows and holds in id pages. */
public final class OffsetFormat {
    private static final OffsetVersion VERSION = new OffsetVersion(2);
    private static final String FIRST = "1";

    private OffsetFormat() {}

    public static Map<String, Object> versioned(Map<String, ?> fields) {
        return VERSION.stamp(fields);
    }

    /** Returns the offset, unless a later release wrote it. One edited by hand may omit or quote its version. */
    public static <M extends Map<String, ?>> M readable(M offset) {
        Object version = offset.get(OffsetVersion.FIELD);
        if (version != null && !isFirst(offset) && !version.toString().equals(Long.toString(VERSION.number()))) {
            throw new ConnectException("The connector's offsets have format " + version
                    + ", and this release reads up to " + VERSION.number()
                    + ". Install the release that wrote them, or delete the offsets to start over.");
        }
        return offset;
    }

    public static boolean isFirst(Map<String, ?> offset) {
        return FIRST.equals(String.valueOf(offset.get(OffsetVersion.FIELD)));
    }
}
