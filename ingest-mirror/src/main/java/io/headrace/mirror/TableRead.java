package io.headrace.mirror;

import static java.util.Objects.requireNonNull;

import io.headrace.mirror.ledger.Bucket;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.Rules;
import io.headrace.mirror.ledger.Sent;
import io.headrace.mirror.ledger.SentRows;
import io.headrace.mirror.ledger.Slot;
import io.headrace.mirror.ledger.Version;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One read of a stream that is listed whole and kept in {@link HashedBuckets}. It sends the rows that differ as they
 * come, and then tells which are missing. Several threads may give it rows.
 */
public final class TableRead {
    /** For the rows of a stream that is one list. */
    public static final long NO_PARENT = 0;

    private static final int LEAST_BATCH = 10_000;
    private static final int MOST_BATCH_BYTES = 32 << 20;

    private final MirrorWriter writer;
    private final HashedBuckets layout;
    private final Output output;
    private final Rules rules;
    private final Predicate<EntryId> isCurrent;
    private final List<Bucket> before = new ArrayList<>();

    /** By bucket; null for those of other tasks. */
    private final @Nullable SeenRows[] seen;

    private final List<RowGroup> unsent = new ArrayList<>();
    private final Map<Slot, List<Entry>> assumed = new HashMap<>();
    private long rowsSent;
    private long unsentBytes;
    private boolean sawHolds;

    /** Whether {@link #assumeSent} gave the ledger entries that the buckets in {@link #seen} may lack. */
    private boolean addedUnseenEntries;

    public TableRead(MirrorWriter writer, HashedBuckets layout, Output output) {
        this(writer, layout, output, id -> true);
    }

    /** A read that leaves out the rows of which there is later news: {@code isCurrent} is asked just before each is sent. */
    public TableRead(MirrorWriter writer, HashedBuckets layout, Output output, Predicate<EntryId> isCurrent) {
        this.isCurrent = isCurrent;
        this.writer = writer;
        this.layout = layout;
        this.output = output;
        this.rules = new Rules(0, output.updates(), false, row -> false);
        seen = new SeenRows[layout.slots().size() + layout.others().slots().size()];
        for (Slot slot : layout.slots()) {
            Bucket bucket = (Bucket) writer.ledger().page(slot);
            before.add(bucket);
            seen[(int) slot.number()] = new SeenRows(bucket);
        }
    }

    /** The entries as the read began. */
    public Stream<Entry> sentBefore() {
        return before.stream().flatMap(Bucket::entries);
    }

    public long rowsBefore() {
        return before.stream().mapToLong(Bucket::size).sum();
    }

    /**
     * Notes a row that the source has. Of those that share a key, the first counts.
     *
     * @return whether it is the first
     */
    public synchronized boolean see(Row row, long parentId, Operation ifNew) {
        EntryId id = layout.idOf(row.key(), parentId);
        SeenRows rows = rowsOf(id.number());
        List<Long> parents;
        synchronized (rows) {
            int place = rows.bucket().placeOf(row.key());
            boolean first = rows.parentsOf(row.key(), place).isEmpty();
            rows.add(row.key(), place, parentId);
            if (!first || (place >= 0 && rows.bucket().holds(place, row.hash(), rules))) {
                return first;
            }
            parents = SeenRows.plus(place < 0 ? List.of() : rows.bucket().parentsAt(place), parentId);
        }
        unsent.add(new RowGroup(
                id,
                Version.listedUnder(parents),
                Set.of(),
                Map.of(output, List.of(row)),
                (any, first) -> ifNew,
                Map.of()));
        unsentBytes += row.bytes();
        // Each batch rewrites whole buckets, so batches grow with the rows sent to keep that work in proportion.
        if (unsentBytes >= MOST_BATCH_BYTES || unsent.size() >= Math.max(LEAST_BATCH, rowsSent / 4)) {
            send();
            layout.slots().forEach(this::catchUp);
        }
        return true;
    }

    /**
     * Notes a row that the source has and that is costly to build, if it was sent so under this parent and is met for
     * the first time.
     *
     * @return false if it must be built and {@linkplain #see seen}
     */
    public boolean seeUnchanged(RowKey key, int hash, long parentId) {
        SeenRows rows = rowsOf(layout.idOf(key, parentId).number());
        synchronized (rows) {
            Bucket bucket = rows.bucket();
            int place = rows.placeOf(key);
            boolean unchanged = place >= 0
                    && bucket.holds(place, hash, rules)
                    && bucket.parentsAt(place).contains(parentId)
                    && rows.parentsOf(key, place).isEmpty();
            if (unchanged) {
                rows.add(key, place, parentId);
            }
            return unchanged;
        }
    }

    /** Records that the topic holds a row which something else sent, unless the ledger knows its key. */
    public synchronized void assumeSent(Row row, long parentId) {
        EntryId id = layout.idOf(row.key(), parentId);
        if (rowsOf(id.number()).bucket().find(id).isEmpty()) {
            Sent sent = SentRows.NONE.after(SentRows.NONE.compare(List.of(row), rules));
            Entry entry =
                    Entry.blank(id).with(Version.listedUnder(List.of(parentId))).withRows(Map.of(output.name(), sent));
            assumed.computeIfAbsent(writer.ledger().slotOf(id), slot -> new ArrayList<>())
                    .add(entry);
            addedUnseenEntries = true;
        }
    }

    private SeenRows rowsOf(long bucket) {
        return requireNonNull(seen[(int) bucket], "The row belongs to another task");
    }

    private void send() {
        assumed.forEach((slot, entries) -> writer.amend(slot, page -> page.with(entries)));
        assumed.clear();
        writer.write(unsent, false, isCurrent);
        rowsSent += unsent.size();
        unsent.clear();
        unsentBytes = 0;
    }

    /** Once new rows are in the ledger, each takes a bit here and no longer its key. */
    private SeenRows catchUp(Slot slot) {
        SeenRows rows = rowsOf(slot.number());
        Bucket later = (Bucket) writer.ledger().page(slot);
        synchronized (rows) {
            rows.moveTo(later);
        }
        return rows;
    }

    /**
     * Ends a read that was complete but for the parents that it could not see.
     *
     * @param sawAllOf whether everything under a parent was read
     * @param scope a hash of the settings that select the rows. Those that the first read under another lacks are excused
     * @return the entries that none of their parents lists now
     */
    public synchronized List<Entry> finish(LongPredicate sawAllOf, long scope) {
        send();
        List<Entry> missing = new ArrayList<>();
        for (Slot slot : layout.slots()) {
            if (needsNoReview(slot, scope)) {
                continue;
            }
            SeenRows rows = catchUp(slot);
            Bucket bucket = rows.bucket();
            boolean rescoped = bucket.scope().isPresent() && bucket.scope().getAsLong() != scope;
            List<EntryId> changed = new ArrayList<>();
            for (Entry entry : rows.toReview()) {
                Entry after = review(entry, rows, sawAllOf, rescoped);
                sawHolds |= after.is(Mark.HELD);
                if (!after.equals(entry)) {
                    changed.add(entry.id());
                }
                if (parentsOf(entry, rows, sawAllOf).isEmpty() && !writer.isLeaving(entry.id())) {
                    missing.add(after);
                }
            }
            if (!changed.isEmpty() || (bucket.size() > 0 && !bucket.scope().equals(OptionalLong.of(scope)))) {
                writer.amend(
                        slot,
                        page -> ((Bucket) page)
                                .with(changed.stream()
                                        .flatMap(id -> page.find(id).stream())
                                        .map(entry -> review(entry, rows, sawAllOf, rescoped))
                                        .toList())
                                .withScope(scope));
            }
        }
        return missing;
    }

    /** Whether the read met just the bucket's rows, none of them held. Decoding the bucket again would show nothing. */
    private boolean needsNoReview(Slot slot, long scope) {
        SeenRows rows = rowsOf(slot.number());
        return !addedUnseenEntries
                && rows.bucket().scope().equals(OptionalLong.of(scope))
                && rows.toReview().isEmpty();
    }

    /** Whether {@link #finish} met any row that the guard holds. */
    public synchronized boolean sawHolds() {
        return sawHolds;
    }

    private static Entry review(Entry entry, SeenRows rows, LongPredicate sawAllOf, boolean rescoped) {
        List<Long> parents = parentsOf(entry, rows, sawAllOf);
        Entry placed = parents.isEmpty() ? entry : entry.with(Version.listedUnder(parents));
        if (!parentsOf(entry, rows, any -> true).isEmpty()) {
            return placed.found();
        }
        return rescoped && !entry.is(Mark.HELD) ? placed.with(Mark.EXCUSED) : placed;
    }

    /** Those that list it now, and those that did and could not be read. */
    private static List<Long> parentsOf(Entry entry, SeenRows rows, LongPredicate sawAllOf) {
        RowKey key = entry.id().key();
        List<Long> parents = rows.parentsOf(key, rows.bucket().placeOf(key));
        for (long parent : entry.version().parents()) {
            parents = sawAllOf.test(parent) ? parents : SeenRows.plus(parents, parent);
        }
        return parents;
    }
}
