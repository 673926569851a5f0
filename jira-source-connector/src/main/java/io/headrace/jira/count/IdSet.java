package io.headrace.jira.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of issue ids in about a byte each, since they come in runs. Thread-safe. */
public final class IdSet {
    private final NavigableMap<Long, Long> blocks = new TreeMap<>();
    private long size;

    /** Tells whether the id is new. */
    public synchronized boolean add(long id) {
        if (contains(id)) {
            return false;
        }
        blocks.merge(id / Long.SIZE, bitOf(id), (bits, bit) -> bits | bit);
        size++;
        return true;
    }

    /** Tells whether the id was there. */
    synchronized boolean remove(long id) {
        if (!contains(id)) {
            return false;
        }
        blocks.computeIfPresent(id / Long.SIZE, (block, bits) -> bits == bitOf(id) ? null : bits & ~bitOf(id));
        size--;
        return true;
    }

    /** In ascending order. */
    synchronized List<Long> toList() {
        List<Long> ids = new ArrayList<>();
        blocks.forEach((block, bits) -> {
            for (long left = bits; left != 0; left &= left - 1) {
                ids.add(block * Long.SIZE + Long.numberOfTrailingZeros(left));
            }
        });
        return ids;
    }

    public synchronized boolean contains(long id) {
        return (blocks.getOrDefault(id / Long.SIZE, 0L) & bitOf(id)) != 0;
    }

    public synchronized long size() {
        return size;
    }

    /** Removes the lowest ids, or none if there are fewer than {@code least}. */
    public synchronized List<Long> take(int least, int most) {
        List<Long> taken = new ArrayList<>();
        int count = size < least ? 0 : (int) Math.min(size, most);
        while (taken.size() < count) {
            Map.Entry<Long, Long> first = blocks.firstEntry();
            long id = first.getKey() * Long.SIZE + Long.numberOfTrailingZeros(first.getValue());
            remove(id);
            taken.add(id);
        }
        return taken;
    }

    private static long bitOf(long id) {
        return 1L << (id % Long.SIZE);
    }
}
