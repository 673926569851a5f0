package io.headrace.jira.sync;

import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.mirror.offsets.MirrorKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** Says which offsets a person may write through Connect's REST API. */
public final class OffsetEdits {
    private static final String EXAMPLE =
            "{\"partition\":{\"state\":\"cursor\"},\"offset\":{\"updated\":\"2026-03-01T00:00:00Z\"}}";

    /** The worker's clock may be off by hours. */
    private static final Duration FUTURE = Duration.ofDays(1);

    private OffsetEdits() {}

    /** Offsets may be deleted all at once, as a reset does. Only the cursor and the origin may be set. */
    public static void check(Map<Map<String, ?>, Map<String, ?>> edits) {
        boolean reset = edits.containsKey(OffsetKeys.ORIGIN) && edits.get(OffsetKeys.ORIGIN) == null;
        edits.forEach((partition, offset) -> {
            if (offset != null) {
                checkWrite(partition, offset);
            } else if (!reset && partition != null && MirrorKeys.isLedger(partition)) {
                throw new ConnectException("Deleting the offset of " + partition + " alone would forget what was sent,"
                        + " and lose its deletions. Set resend.id to send again, or delete all offsets to start over.");
            }
        });
    }

    private static void checkWrite(@Nullable Map<String, ?> partition, Map<String, ?> offset) {
        if (OffsetKeys.CURSOR.equals(partition)) {
            checkCursor(offset);
        } else if (OffsetKeys.ORIGIN.equals(partition)) {
            SiteIdentity.check(offset);
        } else {
            throw new ConnectException("The offset of " + partition + " cannot be set by hand. To send again all that"
                    + " was updated since a date, write " + EXAMPLE + ". To start over, delete the offsets.");
        }
    }

    private static void checkCursor(Map<String, ?> offset) {
        try {
            if (Cursor.dateIn(offset).isAfter(Instant.now().plus(FUTURE))) {
                throw new ConnectException("The cursor's date is in the future, so nothing would be sent again."
                        + " To skip old issues, set jira.updated.from.");
            }
        } catch (ConfigException unreadable) {
            throw new ConnectException(
                    "The cursor needs a date, as in " + EXAMPLE + ". " + unreadable.getMessage(), unreadable);
        }
    }
}
