package io.headrace.domain;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The rule behind {@code issues.lead_time_minutes}. */
public final class LeadTime {
    private LeadTime() {}

    /** Whole calendar minutes; null if unresolved, or resolved before its creation, as an imported issue can be. */
    public static @Nullable Long minutes(@Nullable Instant created, @Nullable Instant resolved) {
        if (created == null || resolved == null) {
            return null;
        }
        long seconds = resolved.getEpochSecond() - created.getEpochSecond();
        return seconds < 0 ? null : seconds / 60;
    }
}
