package io.headrace.jira.count;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * What search last showed within the filter, for all tasks, by date of creation: no edit moves an issue along that
 * axis. The newest issues are kept apart and not counted, since a count lags and each poll lists them all anyway.
 */
final class ListedIssues {
    private final NavigableMap<Instant, IdSet> ranges;
    private final Map<Long, Instant> newest = new HashMap<>();
    private final IdSet all = new IdSet();
    private Instant cutoff = Instant.MIN;

    ListedIssues(NavigableMap<Instant, IdSet> ranges) {
        this.ranges = ranges;
        ranges.values().forEach(range -> range.toList().forEach(all::add));
    }

    IdSet all() {
        return all;
    }

    /** By the first minute of their range. The newest are left out, since the first poll after a start brings them. */
    NavigableMap<Instant, IdSet> byCreation() {
        return ranges;
    }

    /** The ranges that a count covers. */
    List<CreationRange> counted() {
        return ranges.headMap(cutoff, false).entrySet().stream()
                .map(range -> {
                    Instant next = ranges.higherKey(range.getKey());
                    return new CreationRange(
                            range.getKey(), next == null || next.isAfter(cutoff) ? cutoff : next, range.getValue());
                })
                .toList();
    }

    /** Those of a poll's issues whose date is needed: the unknown ones, and at first those that may be new. */
    List<Long> unplaced(IdSet polled, Instant nextCutoff) {
        Collection<IdSet> mayBeNew = cutoff.equals(Instant.MIN)
                ? ranges.tailMap(ranges.floorKey(nextCutoff), true).values()
                : List.of();
        return polled.toList().stream()
                .filter(id -> !all.contains(id) || mayBeNew.stream().anyMatch(range -> range.contains(id)))
                .toList();
    }

    /** From now on the issues created before this minute are counted. */
    void countUpTo(Instant minute) {
        cutoff = minute;
        Map.copyOf(newest).forEach((id, created) -> {
            if (created.isBefore(minute)) {
                place(id, created);
            }
        });
    }

    /** The newest issues that a poll should have listed and did not. */
    List<Long> newestOutside(IdSet polled) {
        return newest.keySet().stream()
                .filter(id -> !polled.contains(id))
                .sorted()
                .toList();
    }

    void place(long id, Instant created) {
        remove(id);
        all.add(id);
        if (created.isBefore(cutoff)) {
            ranges.floorEntry(created).getValue().add(id);
        } else {
            newest.put(id, created);
        }
    }

    void remove(long id) {
        if (all.remove(id) && newest.remove(id) == null) {
            ranges.descendingMap().values().stream()
                    .filter(range -> range.contains(id))
                    .findFirst()
                    .ifPresent(range -> range.remove(id));
        }
    }

    /** Quicker than {@link #remove(long)}. */
    void remove(long id, CreationRange range) {
        all.remove(id);
        range.ids().remove(id);
    }
}
