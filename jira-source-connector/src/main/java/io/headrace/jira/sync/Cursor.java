package io.headrace.jira.sync;

import io.headrace.ingest.settings.Syntax;
import io.headrace.mirror.ledger.Resend;
import io.headrace.mirror.offsets.OffsetFormat;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Where polling goes on from. It only says where to look; the ledger says what was sent.
 *
 * @param rewind the last time a person set the cursor, kept for the tasks and pages that have not acted on it yet
 */
record Cursor(Instant updated, Optional<Resend> rewind) {

    private static final String UPDATED = "updated";
    private static final String CHECK = "check";
    private static final String REWOUND_AT = "rewoundAt";
    private static final String REWOUND_TO = "rewoundTo";

    /** The date in a cursor's offset, however a person wrote it. */
    static Instant dateIn(Map<String, ?> offset) {
        return Syntax.START_INSTANT.parse(UPDATED, Objects.toString(offset.get(UPDATED), ""));
    }

    static boolean isSetByHand(Map<String, Object> offset) {
        return !offset.isEmpty() && !checkOf(offset.get(UPDATED) + "").equals(offset.get(CHECK));
    }

    static Cursor of(Map<String, Object> offset) {
        return new Cursor(
                dateIn(OffsetFormat.readable(offset)),
                Optional.ofNullable(offset.get(REWOUND_AT))
                        .map(at -> new Resend(at.toString(), Instant.parse(offset.get(REWOUND_TO) + ""), Instant.MAX)));
    }

    /** Turns a date set by hand into a request to send again everything since. */
    static Cursor rewoundTo(Instant date, Instant now) {
        return new Cursor(now, Optional.of(new Resend(now.toString(), date, Instant.MAX)));
    }

    Cursor at(Instant time) {
        return new Cursor(time, rewind);
    }

    Map<String, Object> toOffset() {
        Map<String, Object> fields = new HashMap<>();
        fields.put(UPDATED, updated.toString());
        fields.put(CHECK, checkOf(updated.toString()));
        rewind.ifPresent(request -> {
            fields.put(REWOUND_AT, request.id());
            fields.put(REWOUND_TO, request.from().toString());
        });
        return OffsetFormat.versioned(fields);
    }

    private static String checkOf(String updated) {
        return Integer.toHexString(updated.hashCode());
    }
}
