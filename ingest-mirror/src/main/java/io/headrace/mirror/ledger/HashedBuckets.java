package io.headrace.mirror.ledger;

import io.headrace.ingest.JobContext;
import io.headrace.mirror.offsets.MirrorKeys;
import io.headrace.mirror.row.RowKey;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The layout for one stream with keys of any kind. Its rows are hashed into 256 buckets, which lie in a fixed number
 * of shards. Only the shards' owners depend on the number of tasks, so each key has one writer.
 */
public final class HashedBuckets extends Layout {
    private static final int BUCKETS = 256;
    private static final int PARENT_SHARDS = 16;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final String stream;
    private final int shardCount;
    private final List<Integer> shards;

    private HashedBuckets(String stream, int shardCount, IntPredicate isOwn) {
        this.stream = stream;
        this.shardCount = shardCount;
        this.shards = IntStream.range(0, shardCount).filter(isOwn).boxed().toList();
    }

    /** The last task has the whole stream. */
    public static HashedBuckets undivided(String stream, int task, int tasks) {
        return new HashedBuckets(stream, 1, shard -> task == tasks - 1);
    }

    /** The tasks divide the stream by the parents of its rows. A key must never move to another parent. */
    public static HashedBuckets byParent(String stream, int task, int tasks) {
        return new HashedBuckets(stream, PARENT_SHARDS, shard -> shard % tasks == task);
    }

    /** The part of the stream that other tasks write. */
    public HashedBuckets others() {
        return new HashedBuckets(stream, shardCount, shard -> !shards.contains(shard));
    }

    /** This task's shards. */
    public List<Integer> shards() {
        return shards;
    }

    public boolean isDivided() {
        return shardCount > 1;
    }

    public boolean owns(long parentId) {
        return shards.contains(shardOf(parentId));
    }

    public int shardOf(long parentId) {
        return spread(parentId, shardCount);
    }

    public EntryId idOf(RowKey key, long parentId) {
        int perShard = BUCKETS / shardCount;
        return new EntryId(
                (long) shardOf(parentId) * perShard + spread(key.parts().hashCode(), perShard), key);
    }

    /** This task's buckets. */
    public List<Slot> slots() {
        return IntStream.range(0, BUCKETS)
                .filter(bucket -> shards.contains(bucket / (BUCKETS / shardCount)))
                .mapToObj(bucket -> new Slot(bucket, false))
                .toList();
    }

    /** A plain remainder would crowd ids that go up in hundreds. */
    private static int spread(long value, int parts) {
        long fraction = (value * GOLDEN_RATIO) >>> 32;
        return (int) ((fraction * parts) >>> 32);
    }

    @Override
    Slot slotOf(EntryId id) {
        return new Slot(id.number(), false);
    }

    @Override
    Map<String, String> keyOf(Slot slot) {
        return MirrorKeys.bucket(stream, slot.number());
    }

    @Override
    Map<Slot, Map<String, Object>> load(JobContext context) {
        return fetch(slots(), context);
    }

    @Override
    Page read(Slot slot, Map<String, Object> offset, Stamp stamp, boolean inherited, boolean doubted) {
        return Bucket.read(stream, slot.number(), offset, stamp, inherited);
    }

    @Override
    public int salt(int shape) {
        return 0;
    }
}
