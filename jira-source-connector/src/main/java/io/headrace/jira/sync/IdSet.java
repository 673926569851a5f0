package io.headrace.jira.sync;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of issue ids in about a byte each, since they come in runs. Thread-safe. */
final class IdSet {
    private final NavigableMap<Long, Long> blocks = new TreeMap<>();
    private long size;

    /** Tells whether the id is new. */
    synchronized boolean add(long id) {
        if (contains(id)) {
            return false;
        }
        blocks.merge(id / Long.SIZE, bitOf(id), (bits, bit) -> bits | bit);
        size++;
        return true;
    }

    synchronized boolean contains(long id) {
        return (blocks.getOrDefault(id / Long.SIZE, 0L) & bitOf(id)) != 0;
    }

    synchronized long size() {
        return size;
    }

    /** Removes the lowest ids, or none if there are fewer than {@code least}. */
    synchronized List<Long> take(int least, int most) {
        List<Long> taken = new ArrayList<>();
        int count = size < least ? 0 : (int) Math.min(size, most);
        while (taken.size() < count) {
            Map.Entry<Long, Long> first = blocks.firstEntry();
            long id = first.getKey() * Long.SIZE + Long.numberOfTrailingZeros(first.getValue());
            blocks.computeIfPresent(first.getKey(), (block, bits) -> bits == bitOf(id) ? null : bits & ~bitOf(id));
            taken.add(id);
        }
        size -= count;
        return taken;
    }

    private static long bitOf(long id) {
        return 1L << (id % Long.SIZE);
    }
}
