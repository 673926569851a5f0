package io.headrace.mirror.ledger;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.mirror.offsets.OffsetFormat;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * One task's share of the record of what was sent. It is read from Connect's offsets once, and from then on this copy
 * is the truth. Pages stay encoded in memory, where they are smallest. Any thread may read it; one at a time may write.
 */
public final class Ledger {
    private static final int SPLIT_ABOVE_CHARACTERS = 256_000;
    private static final int MOST_CHARACTERS = 880_000;

    private final JobContext context;
    private final Layout layout;
    private final Supplier<Stamp> stamp;
    private final PageStore store;

    /** Ids are mostly looked up in order. */
    private volatile @Nullable Decoded lastDecoded;

    private record Decoded(Slot slot, StoredPage stored, Stamp stamp, Page page) {}

    /** @param checkpoint gives the checkpoint that will cover all that was emitted so far */
    public Ledger(JobContext context, Layout layout, Supplier<Stamp> stamp, LongSupplier checkpoint) {
        this.context = context;
        this.layout = layout;
        this.stamp = stamp;
        this.store = new PageStore(context, layout, checkpoint);
    }

    /** A copy of what is stored, to look at and not to write. */
    public static Ledger stored(JobContext context, Layout layout) {
        return new Ledger(context, layout, () -> Stamp.NONE, () -> Long.MAX_VALUE);
    }

    public Optional<Entry> find(EntryId id) {
        return page(holderOf(id)).find(id);
    }

    public Stream<Entry> entries() {
        return store.slots().stream()
                .flatMap(slot -> isSplit(slot)
                        ? page(slot)
                                .entries()
                                .filter(entry -> holderOf(entry.id()).equals(slot))
                        : page(slot).entries());
    }

    public long bytes() {
        return store.bytes();
    }

    /** Where an entry is to be written. */
    public Slot slotOf(EntryId id) {
        Slot shared = layout.slotOf(id);
        return isSplit(shared) ? new Slot(id.number(), true) : shared;
    }

    /** The slot that an entry shares with others, even if it has moved out. */
    public Slot homeOf(EntryId id) {
        return layout.slotOf(id);
    }

    public Page page(Slot slot) {
        StoredPage present = store.get(slot);
        if (present.offset().isEmpty() && slot.single()) {
            return ((IdPage) page(layout.slotOf(EntryId.of(slot.number())))).only(slot.number());
        }

        Stamp settings = stamp.get();
        Decoded last = lastDecoded;
        if (last == null || !last.slot.equals(slot) || !last.stored.equals(present) || !last.stamp.equals(settings)) {
            boolean doubted = present.inherited() && !context.isExactlyOnce();
            last = new Decoded(
                    slot,
                    present,
                    settings,
                    layout.read(slot, present.whole(), settings, present.inherited(), doubted));
            lastDecoded = last;
        }
        return last.page;
    }

    /** Call before writing slots that may be new. */
    public void register(Collection<Slot> slots) {
        layout.register(slots, context);
    }

    /**
     * Sends records together with their page.
     *
     * @param records adds them to the result
     * @return false if the page had to be split instead, after which its entries have other slots
     */
    public boolean write(Slot slot, Page page, Consumer<IngestionResult.Builder> records) {
        Map<String, Object> offset = page.toOffset();

        Map<String, Object> after = slot.single() ? movedOut(slot, offset) : offset;
        long size = StoredPage.sizeOf(after);
        if (page instanceof IdPage && !slot.single() && size > SPLIT_ABOVE_CHARACTERS) {
            StoredPage before = store.get(slot);
            Map<String, Object> split =
                    new HashMap<>(before.offset().isEmpty() ? OffsetFormat.versioned(Map.of()) : before.whole());
            split.put(IdPages.SPLIT, true);
            split.put(IdPages.SPLIT_ID, UUID.randomUUID().toString());
            store.put(slot, split, before.inherited(), result -> {});
            return false;
        }
        if (size > MOST_CHARACTERS) {
            throw new ConnectException("The offset " + layout.keyOf(slot) + " has more rows than it can keep track of"
                    + " (about 100,000). Narrow what is read, or drop the stream that has so many.");
        }
        store.put(slot, after, false, records);
        return true;
    }

    /** Whether {@link #moveSnapshots} has anything to do. */
    public boolean hasSnapshotsDue(long stored) {
        return store.hasMovesDue(stored);
    }

    /** Moves large pages on to their next snapshot, as far as this stored checkpoint allows. It counts as writing. */
    public void moveSnapshots(long stored) {
        store.move(stored);
    }

    /** Never empty, since a slot of its own must hide the entry's old copy in the split page. */
    private Map<String, Object> movedOut(Slot slot, Map<String, Object> offset) {
        Map<String, Object> own = new HashMap<>(offset.isEmpty() ? OffsetFormat.versioned(offset) : offset);
        Optional.ofNullable(
                        store.get(homeOf(EntryId.of(slot.number()))).offset().get(IdPages.SPLIT_ID))
                .ifPresent(id -> own.put(IdPages.SPLIT_ID, id));
        return own;
    }

    private boolean isSplit(Slot slot) {
        return store.get(slot).offset().containsKey(IdPages.SPLIT);
    }

    private Slot holderOf(EntryId id) {
        Slot own = slotOf(id);
        return store.slots().contains(own) ? own : layout.slotOf(id);
    }
}
