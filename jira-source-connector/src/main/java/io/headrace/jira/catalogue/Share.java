package io.headrace.jira.catalogue;

import io.headrace.mirror.row.RowKey;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The part of a stream that one task writes. A stream has a fixed number of buckets in fixed shards, and only the
 * shards' owners depend on the number of tasks. So each key has one writer, and a new count re-sends nothing.
 *
 * @param shardCount more than one for a stream that is divided by project
 */
record Share(int shardCount, List<Integer> shards) {
    private static final int BUCKETS = 256;
    private static final int PROJECT_SHARDS = 16;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** One task has all undivided streams, which lets them share their requests. */
    static Share whole(int task, int tasks) {
        return new Share(1, task == tasks - 1 ? List.of(0) : List.of());
    }

    static Share byProject(int task, int tasks) {
        return new Share(
                PROJECT_SHARDS,
                IntStream.range(0, PROJECT_SHARDS)
                        .filter(shard -> shard % tasks == task)
                        .boxed()
                        .toList());
    }

    boolean isByProject() {
        return shardCount > 1;
    }

    boolean owns(long projectId) {
        return shards.contains(shardOf(projectId));
    }

    int shardOf(long parentId) {
        return spread(parentId, shardCount);
    }

    int bucketOf(RowKey key, long parentId) {
        return shardOf(parentId) * bucketsPerShard() + spread(key.parts().hashCode(), bucketsPerShard());
    }

    List<Integer> buckets() {
        return buckets(true);
    }

    List<Integer> bucketsOfOthers() {
        return buckets(false);
    }

    private List<Integer> buckets(boolean own) {
        return IntStream.range(0, BUCKETS)
                .filter(bucket -> shards.contains(bucket / bucketsPerShard()) == own)
                .boxed()
                .toList();
    }

    private int bucketsPerShard() {
        return BUCKETS / shardCount;
    }

    /** A plain remainder would crowd Data Center's ids, which go up in hundreds. */
    private static int spread(long value, int parts) {
        long fraction = (value * GOLDEN_RATIO) >>> 32;
        return (int) ((fraction * parts) >>> 32);
    }
}
