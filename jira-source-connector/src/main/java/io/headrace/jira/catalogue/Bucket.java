package io.headrace.jira.catalogue;

import io.headrace.jira.ledger.SentRows;
import io.headrace.jira.stream.Operation;
import io.headrace.jira.stream.Removal;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * A fixed share of the rows that a stream has sent, during one round. It is stored as one offset.
 *
 * <p>A row is stored with the parents under which it was listed. That tells a row that went from one whose parent
 * could not be read. A row that is not listed may also be held or excused, until it is listed again.
 */
final class Bucket {
    private static final int MOST_CHARACTERS = 700_000;
    private static final int MOST_PARENTS = 8;
    /** In place of a hash: the row is to be sent again. So a re-send resumes with no position of its own. */
    private static final int OWED = 0;

    private static final String SCOPE = "scope";
    private static final String HELD = "held";
    private static final String EXCUSED = "excused";

    private final CatalogueRules rules;
    private final Map<RowKey, Entry> entries = new HashMap<>();
    /** The rows whose tombstones wait for a person. */
    private final Set<RowKey> held = new HashSet<>();
    /** The rows that were last listed under another scope, and so may be gone because the user asked for it. */
    private final Set<RowKey> excused = new HashSet<>();

    private final long shape;
    private final String resendId;
    private @Nullable Long scope;
    private boolean changed;

    private static final class Entry {
        private int hash;
        private List<Long> parents = List.of();
        private List<Long> seenUnder = List.of();

        private Entry(int hash) {
            this.hash = hash;
        }
    }

    /** @param offset as {@link #offset} gave it, or empty */
    Bucket(Map<String, ?> offset, int streamShape, CatalogueRules rules) {
        this.rules = rules;
        long storedShape = offset.get("shape") instanceof Number number ? number.longValue() : streamShape;
        shape = rules.updates() ? streamShape : storedShape;
        resendId = rules.resendId().orElse(Offsets.resendId(offset));
        if (!offset.isEmpty()) {
            boolean owed = shape != storedShape || !resendId.equals(Offsets.resendId(offset));
            Offsets.rows(offset).hashes().forEach((stored, hash) -> load(stored.parts(), owed ? OWED : hash));
        }
        scope = offset.get(SCOPE) instanceof Number number ? number.longValue() : null;
        if (holdsRows(offset, rules)) {
            held.addAll(RowSet.decode(String.valueOf(offset.get(HELD)), keys()));
        }
        if (offset.get(EXCUSED) instanceof String rows) {
            excused.addAll(RowSet.decode(rows, keys()));
        }
    }

    /** No tombstone waits under settings that send none. */
    static boolean holdsRows(Map<String, ?> offset, CatalogueRules rules) {
        return offset.containsKey(HELD) && rules.tombstones(Removal.GONE);
    }

    private void load(List<Object> parts, int hash) {
        int last = parts.size() - 1;
        Entry entry = entries.computeIfAbsent(new RowKey(parts.subList(0, last)), key -> new Entry(hash));
        entry.parents = plus(entry.parents, (Long) parts.get(last));
    }

    Set<RowKey> keys() {
        return entries.keySet();
    }

    Stream<RowKey> keysUnder(Predicate<Long> parents) {
        return entries.entrySet().stream()
                .filter(row -> row.getValue().parents.stream().allMatch(parents))
                .map(Map.Entry::getKey);
    }

    boolean holds(RowKey key) {
        return held.contains(key);
    }

    int heldCount() {
        return held.size();
    }

    void hold(RowKey key) {
        changed |= held.add(key);
    }

    void release() {
        changed |= !held.isEmpty();
        held.clear();
    }

    boolean excuses(RowKey key) {
        return excused.contains(key);
    }

    /** After a read under another {@linkplain Pass#scope scope} than the last, excuses the unseen rows but those held. */
    void readUnder(long newScope) {
        if (scope != null && scope != newScope) {
            entries.forEach((key, entry) -> {
                if (entry.seenUnder.isEmpty() && !holds(key)) {
                    excused.add(key);
                }
            });
        }
        changed |= !entries.isEmpty() && !Objects.equals(scope, newScope);
        scope = newScope;
    }

    /** Notes a row that Jira has, and tells how to send it, if at all. */
    Optional<Operation> see(Row row, long parentId, Operation ifNew) {
        Entry known = entries.get(row.key());
        Entry entry = known == null ? new Entry(OWED) : known;
        int hash = row.hash() == OWED ? 1 : row.hash();
        boolean send = entry.seenUnder.isEmpty() && (entry.hash == OWED || (rules.updates() && entry.hash != hash));
        Operation operation = known == null ? ifNew : entry.hash == OWED ? Operation.RESEND : Operation.UPDATE;
        entry.seenUnder = plus(entry.seenUnder, parentId);
        unmark(row.key());
        if (!send) {
            return Optional.empty();
        }
        entry.hash = hash;
        entry.parents = plus(entry.parents, parentId);
        entries.put(row.key(), entry);
        changed = true;
        return Optional.of(operation);
    }

    /** Brings the parents of the rows seen up to date, and hands over each row that none of its parents lists now. */
    void findMissing(LongPredicate sawAllOf, BiConsumer<RowKey, List<Long>> missing) {
        entries.forEach((key, entry) -> {
            List<Long> parents = entry.seenUnder;
            for (long parent : entry.parents) {
                parents = sawAllOf.test(parent) ? parents : plus(parents, parent);
            }
            if (parents.isEmpty()) {
                missing.accept(key, entry.parents);
            } else if (parents.size() != entry.parents.size() || !parents.containsAll(entry.parents)) {
                entry.parents = parents;
                changed = true;
            }
        });
    }

    void remove(RowKey key) {
        entries.remove(key);
        unmark(key);
        changed = true;
    }

    private void unmark(RowKey key) {
        changed |= held.remove(key) || excused.remove(key);
    }

    /** Whether there is anything new to store since the last {@link #offset}. */
    boolean isChanged() {
        return changed;
    }

    Map<String, Object> offset(String stream) {
        Map<RowKey, Integer> hashes = new HashMap<>();
        entries.forEach((key, entry) -> entry.parents.forEach(parent -> {
            List<Object> parts = new ArrayList<>(key.parts());
            parts.add(parent);
            hashes.put(new RowKey(parts), entry.hash);
        }));
        String rows = new SentRows(hashes).encode();
        if (rows.length() > MOST_CHARACTERS) {
            throw new ConnectException("The stream " + stream + " has more rows than Connect's offsets can keep track"
                    + " of. Narrow the filter, or add the stream to streams.exclude.");
        }
        Map<String, Object> offset = new HashMap<>(Map.of("shape", shape, Offsets.ROWS, rows));
        if (scope != null) {
            offset.put(SCOPE, scope);
        }
        if (!held.isEmpty()) {
            offset.put(HELD, RowSet.encode(held, keys()));
        }
        if (!excused.isEmpty()) {
            offset.put(EXCUSED, RowSet.encode(excused, keys()));
        }
        changed = false;
        return Offsets.of(resendId, offset);
    }

    private static List<Long> plus(List<Long> parents, long parent) {
        if (parents.isEmpty()) {
            return List.of(parent);
        }
        return parents.size() == MOST_PARENTS || parents.contains(parent)
                ? parents
                : Stream.concat(parents.stream(), Stream.of(parent)).toList();
    }
}
