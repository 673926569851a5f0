package io.headrace.jira.sync;

import java.util.HashMap;
import java.util.Map;

/** A set of issue ids in about a byte each, since they come in runs. Not thread-safe. */
final class IdSet {
    private final Map<Long, Long> blocks = new HashMap<>();
    private long size;

    /** Tells whether the id is new. */
    boolean add(long id) {
        if (contains(id)) {
            return false;
        }
        blocks.merge(id / Long.SIZE, bitOf(id), (bits, bit) -> bits | bit);
        size++;
        return true;
    }

    void remove(long id) {
        if (contains(id)) {
            blocks.merge(id / Long.SIZE, bitOf(id), (bits, bit) -> bits & ~bit);
            size--;
        }
    }

    boolean contains(long id) {
        return (blocks.getOrDefault(id / Long.SIZE, 0L) & bitOf(id)) != 0;
    }

    long size() {
        return size;
    }

    private static long bitOf(long id) {
        return 1L << (id % Long.SIZE);
    }
}
