package io.headrace.mirror.ledger;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.OffsetVersion;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.ledger.StoredPage.Snapshot;
import io.headrace.mirror.offsets.MirrorKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads and writes the offsets of a ledger's pages, and their snapshots. One thread at a time may write.
 *
 * <p>Offsets of different keys are not stored together. So a page rests on a snapshot only once a restart would find
 * that, and a snapshot is erased only once a restart would find the page resting on the next.
 */
final class PageStore {
    private static final Logger LOG = LoggerFactory.getLogger(PageStore.class);

    private final JobContext context;
    private final Layout layout;
    private final LongSupplier checkpoint;
    private final NavigableMap<Slot, StoredPage> pages = new ConcurrentSkipListMap<>();
    private final Map<Slot, Move> moves = new ConcurrentSkipListMap<>();
    private final AtomicLong bytes = new AtomicLong();

    /** What is done after a checkpoint: the page moves to the next snapshot, or else its spare one is erased. */
    private record Move(long checkpoint, Optional<Snapshot> next) {}

    /** @param checkpoint gives the checkpoint that will cover all that was emitted so far */
    PageStore(JobContext context, Layout layout, LongSupplier checkpoint) {
        this.context = context;
        this.layout = layout;
        this.checkpoint = checkpoint;
        List<Slot> lacking = rememberAll(layout.load(context));
        // Another task may have moved a page on between the reading of the page and of its snapshot.
        for (Slot slot : rememberAll(layout.fetch(lacking, context))) {
            LOG.warn(
                    "The offset {} has lost its snapshot. Its rows will be sent again, but those that were deleted"
                            + " meanwhile get no tombstone.",
                    layout.keyOf(slot));
        }
        pages.forEach((slot, page) -> {
            if (page.isBetweenSnapshots()) {
                moves.put(slot, new Move(checkpoint.getAsLong(), Optional.empty()));
            }
        });
    }

    /** Returns the slots whose snapshot was not found. */
    private List<Slot> rememberAll(Map<Slot, Map<String, Object>> offsets) {
        Map<Slot, Map<String, String>> keys = new HashMap<>();
        offsets.forEach((slot, offset) -> {
            if (offset.get(StoredPage.SNAPSHOT) instanceof String name) {
                keys.put(slot, keyOf(slot, name));
            } else {
                remember(slot, new StoredPage(offset, Snapshot.NONE, true));
            }
        });
        if (keys.isEmpty()) {
            return List.of();
        }
        var snapshots = context.storedOffsets(keys.values());
        List<Slot> lacking = new ArrayList<>();
        keys.forEach((slot, key) -> {
            Map<String, Object> offset = requireNonNull(offsets.get(slot));
            Snapshot snapshot = Snapshot.NONE;
            if (snapshots.getOrDefault(key, Map.of()).get(StoredPage.ENTRIES) instanceof String entries) {
                snapshot = new Snapshot(StoredPage.text(offset, StoredPage.SNAPSHOT), entries);
            } else {
                lacking.add(slot);
            }
            remember(slot, new StoredPage(offset, snapshot, true));
        });
        return lacking;
    }

    Set<Slot> slots() {
        return pages.keySet();
    }

    StoredPage get(Slot slot) {
        return pages.getOrDefault(slot, StoredPage.NOTHING);
    }

    long bytes() {
        return bytes.get();
    }

    /** Sends records together with their page. */
    void put(Slot slot, Map<String, Object> whole, boolean inherited, Consumer<IngestionResult.Builder> records) {
        StoredPage before = get(slot);
        store(slot, whole, StoredPage.of(whole, before.snapshot(), before.spare(), inherited), records);
    }

    boolean hasMovesDue(long stored) {
        return moves.values().stream().anyMatch(move -> move.checkpoint <= stored);
    }

    /** Takes the steps between snapshots whose checkpoint is stored. */
    void move(long stored) {
        new TreeMap<>(moves).forEach((slot, move) -> {
            if (move.checkpoint > stored) {
                return;
            }
            StoredPage page = get(slot);
            if (move.next.isEmpty() && !page.spare().isEmpty()) {
                emitSnapshot(slot, page.spare(), Map.of());
            }
            Map<String, Object> whole = page.whole();
            boolean isVoid = !slot.single() && whole.keySet().equals(Set.of(OffsetVersion.FIELD));
            moves.remove(slot);
            store(
                    slot,
                    whole,
                    StoredPage.of(
                            isVoid ? Map.of() : whole,
                            move.next.orElse(page.snapshot()),
                            move.next.isEmpty() ? "" : page.snapshot().name(),
                            page.inherited()),
                    result -> {});
        });
    }

    private void store(
            Slot slot, Map<String, Object> whole, StoredPage page, Consumer<IngestionResult.Builder> records) {
        boolean moving = moves.containsKey(slot);
        Optional<Snapshot> next = moving || !page.spare().isEmpty()
                ? Optional.empty()
                : page.successor(StoredPage.text(whole, StoredPage.ENTRIES));
        StoredPage after = next.map(spare -> StoredPage.of(whole, page.snapshot(), spare.name(), page.inherited()))
                .orElse(page);
        IngestionResult.Builder result = IngestionResult.under(layout.keyOf(slot))
                .after(get(slot).offset())
                .independent();
        records.accept(result);
        Cancellation.during(() -> context.emit(result.reaching(after.offset())));
        remember(slot, after);
        next.filter(Snapshot::exists).ifPresent(snapshot -> emitSnapshot(slot, snapshot.name(), snapshot.toOffset()));
        if (!moving && (next.isPresent() || !after.spare().isEmpty())) {
            moves.put(slot, new Move(checkpoint.getAsLong(), next));
        }
    }

    private void emitSnapshot(Slot slot, String name, Map<String, Object> offset) {
        Cancellation.during(() -> context.emit(IngestionResult.under(keyOf(slot, name))
                .after(Map.of())
                .independent()
                .reaching(offset)));
    }

    private Map<String, String> keyOf(Slot slot, String snapshot) {
        return MirrorKeys.snapshot(layout.keyOf(slot), snapshot);
    }

    private void remember(Slot slot, StoredPage page) {
        StoredPage old = page.offset().isEmpty() ? pages.remove(slot) : pages.put(slot, page);
        bytes.addAndGet(page.size() - (old == null ? 0 : old.size()));
    }
}
