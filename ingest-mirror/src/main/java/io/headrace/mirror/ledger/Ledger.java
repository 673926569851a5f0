package io.headrace.mirror.ledger;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.offsets.OffsetFormat;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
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
    private final NavigableMap<Slot, Stored> offsets = new ConcurrentSkipListMap<>();
    private final AtomicLong bytes = new AtomicLong();

    /** Ids are mostly looked up in order. */
    private volatile @Nullable Decoded lastDecoded;

    /** @param inherited whether an earlier task wrote it */
    private record Stored(Map<String, Object> offset, boolean inherited) {
        static final Stored NOTHING = new Stored(Map.of(), false);

        long size() {
            return offset.values().stream()
                    .mapToLong(value -> value instanceof String text ? text.length() : 0)
                    .sum();
        }
    }

    private record Decoded(Slot slot, Stored stored, Stamp stamp, Page page) {}

    public Ledger(JobContext context, Layout layout, Supplier<Stamp> stamp) {
        this.context = context;
        this.layout = layout;
        this.stamp = stamp;
        layout.load(context).forEach((slot, offset) -> remember(slot, new Stored(offset, true)));
    }

    /** A copy of what is stored, to look at and not to write. */
    public static Ledger stored(JobContext context, Layout layout) {
        return new Ledger(context, layout, () -> Stamp.NONE);
    }

    public Optional<Entry> find(EntryId id) {
        return page(holderOf(id)).find(id);
    }

    public Stream<Entry> entries() {
        return offsets.keySet().stream()
                .flatMap(slot -> isSplit(slot)
                        ? page(slot)
                                .entries()
                                .filter(entry -> holderOf(entry.id()).equals(slot))
                        : page(slot).entries());
    }

    public long bytes() {
        return bytes.get();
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
        Stored stored = offsets.get(slot);
        if (stored == null && slot.single()) {
            return ((IdPage) page(layout.slotOf(EntryId.of(slot.number())))).only(slot.number());
        }
        Stored present = stored == null ? Stored.NOTHING : stored;
        Stamp settings = stamp.get();
        Decoded last = lastDecoded;
        if (last == null || !last.slot.equals(slot) || !last.stored.equals(present) || !last.stamp.equals(settings)) {
            boolean doubted = present.inherited && !context.isExactlyOnce();
            last = new Decoded(
                    slot, present, settings, layout.read(slot, present.offset, settings, present.inherited, doubted));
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
        Stored before = offsets.getOrDefault(slot, Stored.NOTHING);
        Map<String, Object> offset = page.toOffset();
        // An empty slot of its own must still hide the entry's old copy in the split page.
        Stored after = new Stored(offset.isEmpty() && slot.single() ? OffsetFormat.versioned(offset) : offset, false);
        if (page instanceof IdPage && !slot.single() && after.size() > SPLIT_ABOVE_CHARACTERS) {
            Map<String, Object> split =
                    new HashMap<>(before.offset.isEmpty() ? OffsetFormat.versioned(Map.of()) : before.offset);
            split.put(IdPages.SPLIT, true);
            emit(slot, before, new Stored(split, before.inherited), result -> {});
            return false;
        }
        if (after.size() > MOST_CHARACTERS) {
            throw new ConnectException("The offset " + layout.keyOf(slot) + " has more rows than it can keep track of"
                    + " (about 100,000). Narrow what is read, or drop the stream that has so many.");
        }
        emit(slot, before, after, records);
        return true;
    }

    private void emit(Slot slot, Stored before, Stored after, Consumer<IngestionResult.Builder> records) {
        IngestionResult.Builder result =
                IngestionResult.under(layout.keyOf(slot)).after(before.offset).independent();
        records.accept(result);
        Cancellation.during(() -> context.emit(result.reaching(after.offset)));
        remember(slot, after);
    }

    private void remember(Slot slot, Stored stored) {
        Stored old = stored.offset.isEmpty() ? offsets.remove(slot) : offsets.put(slot, stored);
        bytes.addAndGet(stored.size() - (old == null ? 0 : old.size()));
    }

    private boolean isSplit(Slot slot) {
        return offsets.getOrDefault(slot, Stored.NOTHING).offset.containsKey(IdPages.SPLIT);
    }

    private Slot holderOf(EntryId id) {
        Slot own = slotOf(id);
        return offsets.containsKey(own) ? own : layout.slotOf(id);
    }
}
