package io.headrace.jira.count;

import io.headrace.jira.jql.Jql;
import java.time.Instant;
import java.util.List;

/**
 * The listed issues that were created in a stretch of time.
 *
 * @param from inclusive, or {@link Instant#MIN}
 * @param before exclusive
 */
record CreationRange(Instant from, Instant before, IdSet ids) {
    static long size(List<CreationRange> ranges) {
        return ranges.stream().mapToLong(range -> range.ids.size()).sum();
    }

    /** Limits a query to some neighbouring ranges. */
    static Jql narrow(Jql jql, List<CreationRange> ranges) {
        Instant from = ranges.get(0).from;
        return (from.equals(Instant.MIN) ? jql : jql.createdFrom(from))
                .createdBefore(ranges.get(ranges.size() - 1).before);
    }
}
