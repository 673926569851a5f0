package io.headrace.mirror;

import static java.util.Objects.requireNonNull;

import io.headrace.mirror.ledger.Bucket;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.Page;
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
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/**
 * One read of a stream that is listed whole and kept in {@link HashedBuckets}. It sends the rows that differ as they
 * come, and then tells which are missing. Not thread-safe.
 */
public final class TableRead {
    /** For the rows of a stream that is one list. */
    public static final long NO_PARENT = 0;

    private static final int LEAST_BATCH = 10_000;
    private static final int MOST_BATCH_BYTES = 32 << 20;
    private static final int MOST_PARENTS = 8;

    private final MirrorWriter writer;
    private final HashedBuckets layout;
    private final Output output;
    private final Rules rules;
    private final Map<Long, Page> before = new HashMap<>();
    private final Map<EntryId, List<Long>> seenUnder = new HashMap<>();
    private final List<RowGroup> unsent = new ArrayList<>();
    private final long rowsBefore;
    private final Map<Slot, List<Entry>> assumed = new HashMap<>();
    private long unsentBytes;
    private boolean sawHolds;

    public TableRead(MirrorWriter writer, HashedBuckets layout, Output output) {
        this.writer = writer;
        this.layout = layout;
        this.output = output;
        this.rules = new Rules(0, output.updates(), false, row -> false);
        layout.slots().forEach(slot -> before.put(slot.number(), writer.ledger().page(slot)));
        rowsBefore = sentBefore().count();
    }

    /** The entries as the read began. */
    public Stream<Entry> sentBefore() {
        return before.values().stream().flatMap(Page::entries);
    }

    public long rowsBefore() {
        return rowsBefore;
    }

    /**
     * Notes a row that the source has. Of those that share a key, the first counts.
     *
     * @return whether it is the first
     */
    public boolean see(Row row, long parentId, Operation ifNew) {
        EntryId id = layout.idOf(row.key(), parentId);
        boolean first = !seenUnder.containsKey(id);
        seenUnder.put(id, plus(seenUnder.getOrDefault(id, List.of()), parentId));
        Optional<Entry> entry = entry(id);
        if (first && !holds(entry, row.key(), row.hash())) {
            Version version = Version.listedUnder(
                    plus(entry.map(sent -> sent.version().parents()).orElse(List.of()), parentId));
            unsent.add(new RowGroup(id, version, Set.of(), Map.of(output, List.of(row)), any -> ifNew, Map.of()));
            // Each batch rewrites whole buckets, so batches grow with the stream to keep that work in proportion.
            unsentBytes += row.bytes();
            if (unsentBytes >= MOST_BATCH_BYTES
                    || unsent.size() >= Math.max(LEAST_BATCH, Math.max(seenUnder.size(), rowsBefore) / 10)) {
                send();
            }
        }
        return first;
    }

    /**
     * Notes a row that the source has and that is costly to build, if it was sent so under this parent.
     *
     * @return false if it must be built and {@linkplain #see seen}
     */
    public boolean seeUnchanged(RowKey key, int hash, long parentId) {
        EntryId id = layout.idOf(key, parentId);
        boolean unchanged =
                holds(entry(id).filter(entry -> entry.version().parents().contains(parentId)), key, hash);
        if (unchanged) {
            seenUnder.put(id, plus(seenUnder.getOrDefault(id, List.of()), parentId));
        }
        return unchanged;
    }

    /** Records that the topic holds a row which something else sent, unless the ledger knows its key. */
    public void assumeSent(Row row, long parentId) {
        EntryId id = layout.idOf(row.key(), parentId);
        if (entry(id).isEmpty()) {
            Sent sent = SentRows.NONE.after(SentRows.NONE.compare(List.of(row), rules));
            Entry entry =
                    Entry.blank(id).with(Version.listedUnder(List.of(parentId))).withRows(Map.of(output.name(), sent));
            assumed.computeIfAbsent(writer.ledger().slotOf(id), slot -> new ArrayList<>())
                    .add(entry);
        }
    }

    private Optional<Entry> entry(EntryId id) {
        return requireNonNull(before.get(id.number()), "The row belongs to another task")
                .find(id);
    }

    private boolean holds(Optional<Entry> entry, RowKey key, int hash) {
        return entry.map(sent -> sent.rows().get(output.name()))
                .filter(sent -> ((SentRows) sent).holds(key, hash, rules))
                .isPresent();
    }

    private void send() {
        assumed.forEach((slot, entries) -> writer.amend(slot, page -> page.with(entries)));
        assumed.clear();
        writer.write(unsent, false, id -> true);
        unsent.clear();
        unsentBytes = 0;
    }

    /**
     * Ends a read that was complete but for the parents that it could not see.
     *
     * @param sawAllOf whether everything under a parent was read
     * @param scope a hash of the settings that select the rows. Those that the first read under another lacks are excused
     * @return the entries that none of their parents lists now
     */
    public List<Entry> finish(LongPredicate sawAllOf, long scope) {
        send();
        List<Entry> missing = new ArrayList<>();
        for (Slot slot : layout.slots()) {
            Bucket bucket = (Bucket) writer.ledger().page(slot);
            boolean rescoped = bucket.scope().isPresent() && bucket.scope().getAsLong() != scope;
            Function<Entry, Entry> reviewed = entry -> review(entry, sawAllOf, rescoped);
            AtomicBoolean news = new AtomicBoolean();
            bucket.entries().forEach(entry -> {
                Entry after = reviewed.apply(entry);
                news.compareAndSet(
                        false, !after.equals(entry) || !bucket.scope().equals(OptionalLong.of(scope)));
                sawHolds |= after.is(Mark.HELD);
                if (parentsOf(entry, sawAllOf).isEmpty() && !writer.isLeaving(entry.id())) {
                    missing.add(after);
                }
            });
            if (news.get()) {
                writer.amend(
                        slot,
                        page -> ((Bucket) page)
                                .with(page.entries().map(reviewed).toList())
                                .withScope(scope));
            }
        }
        return missing;
    }

    /** Whether {@link #finish} met any row that the guard holds. */
    public boolean sawHolds() {
        return sawHolds;
    }

    private Entry review(Entry entry, LongPredicate sawAllOf, boolean rescoped) {
        List<Long> parents = parentsOf(entry, sawAllOf);
        Entry placed = parents.isEmpty() ? entry : entry.with(Version.listedUnder(parents));
        if (seenUnder.containsKey(entry.id())) {
            return placed.found();
        }
        return rescoped && !entry.is(Mark.HELD) ? placed.with(Mark.EXCUSED) : placed;
    }

    /** Those that list it now, and those that did and could not be read. */
    private List<Long> parentsOf(Entry entry, LongPredicate sawAllOf) {
        List<Long> parents = seenUnder.getOrDefault(entry.id(), List.of());
        for (long parent : entry.version().parents()) {
            parents = sawAllOf.test(parent) ? parents : plus(parents, parent);
        }
        return parents;
    }

    private static List<Long> plus(List<Long> parents, long parent) {
        if (parents.isEmpty()) {
            return List.of(parent);
        }
        return parents.size() == MOST_PARENTS || parents.contains(parent)
                ? parents
                : Stream.concat(parents.stream(), Stream.of(parent)).sorted().toList();
    }
}
