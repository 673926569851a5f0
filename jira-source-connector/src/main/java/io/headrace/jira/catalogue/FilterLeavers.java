package io.headrace.jira.catalogue;

import io.headrace.jira.lists.StreamRead;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Knows which of a stream's missing rows are of issues that have left the filter. Where such rows are kept, every round
 * lacks them, so an answer is used for an hour.
 */
final class FilterLeavers {
    private static final Duration ANSWER_LASTS = Duration.ofHours(1);

    private final InstantSource clock;
    private final Map<Long, Instant> knownUntil = new HashMap<>();

    FilterLeavers(InstantSource clock) {
        this.clock = clock;
    }

    /** Those that are outside the filter, of all the issues that this round lacks. */
    Set<Long> among(Set<Long> missing, StreamRead read) {
        Instant now = clock.instant();
        knownUntil.keySet().retainAll(missing);
        knownUntil.values().removeIf(now::isAfter);
        read.outsideFilter(missing.stream()
                        .filter(issue -> !knownUntil.containsKey(issue))
                        .sorted()
                        .toList())
                .forEach(issue -> knownUntil.put(issue, now.plus(ANSWER_LASTS)));
        return Set.copyOf(knownUntil.keySet());
    }
}
