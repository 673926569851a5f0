package io.headrace.simulator.jira;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of an issue's changelog. The author is negative for a change by the system. */
public record History(long id, long author, Instant created, List<Change> changes) {
    public record Change(
            String field,
            String fieldId,
            @Nullable String from,
            @Nullable String fromText,
            @Nullable String to,
            @Nullable String toText) {}
}
