package io.headrace.simulator.jira;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Time booked on an issue. Visibility is as for a {@link Comment}. */
public record Worklog(
        long id,
        long author,
        String comment,
        long seconds,
        Instant created,
        Instant updated,
        @Nullable String visibility) {}
