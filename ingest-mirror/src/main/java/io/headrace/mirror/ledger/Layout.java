package io.headrace.mirror.ledger;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Batches;
import io.headrace.mirror.offsets.OffsetFormat;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one task's entries are spread over offsets. No key depends on the number of tasks. */
public abstract sealed class Layout permits IdPages, HashedBuckets {
    abstract Slot slotOf(EntryId id);

    abstract Map<String, String> keyOf(Slot slot);

    /** This task's stored offsets. */
    abstract Map<Slot, Map<String, Object>> load(JobContext context);

    /** Makes sure that a later {@link #load} finds these slots. */
    void register(Collection<Slot> slots, JobContext context) {}

    abstract Page read(Slot slot, Map<String, Object> offset, Stamp stamp, boolean inherited, boolean doubted);

    /** What is mixed into the stored hashes of a stream with this shape. */
    public abstract int salt(int shape);

    /** Reads a few thousand at a time, since the worker copies each request and reply several times. */
    final Map<Slot, Map<String, Object>> fetch(List<Slot> slots, JobContext context) {
        Map<Slot, Map<String, Object>> found = new HashMap<>();
        for (List<Slot> some : Batches.of(slots, 10_000)) {
            var stored = context.storedOffsets(some.stream().map(this::keyOf).toList());
            some.forEach(slot -> Optional.ofNullable(stored.get(keyOf(slot)))
                    .ifPresent(offset -> found.put(slot, OffsetFormat.readable(offset))));
        }
        return found;
    }
}
