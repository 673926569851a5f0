package io.headrace.mirror.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands in the place of a row's hash while the ledger cannot vouch for what the topic holds under that key. */
public enum RowMark {
    /** To be sent again, on request or because its shape or topic changed. */
    RESEND(0),
    /** About to be sent for the first time, by the running task. */
    NEW(2),
    /** What {@link #NEW} means to a later task. */
    MAYBE_SENT(3),
    /** About to be changed or removed. */
    CHANGING(4),
    /** May reveal more than the privacy settings allow. It is sent again or removed, whatever else is set. */
    EXPOSED(5);

    private static final List<RowMark> ALL = List.of(values());
    private static final int HIGHEST_CODE = 5;

    /** Stored in offsets. */
    final int code;

    RowMark(int code) {
        this.code = code;
    }

    /** Null for a real hash. */
    static @Nullable RowMark of(int hash) {
        return hash < 0 || hash > HIGHEST_CODE
                ? null
                : ALL.stream().filter(mark -> mark.code == hash).findAny().orElse(null);
    }

    /** Keeps a real hash from being taken for a mark. */
    static int avoiding(int hash) {
        return hash < 0 || hash > HIGHEST_CODE ? hash : 1;
    }

    /** Marks a hash. An earlier mark stays unless it promises less. */
    int over(int hash) {
        boolean stronger = (this == EXPOSED && hash != NEW.code) || (this == RESEND && hash == CHANGING.code);
        return of(hash) == null || stronger ? code : hash;
    }

    /** A stored hash as a task finds it at its start. */
    static int inherited(int hash) {
        return hash == NEW.code ? MAYBE_SENT.code : hash;
    }
}
