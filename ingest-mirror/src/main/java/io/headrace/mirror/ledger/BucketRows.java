package io.headrace.mirror.ledger;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a bucket, column by column, since a table can have millions. They are never changed once built.
 *
 * @param parents empty if no row has any
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record BucketRows(SortedKeys keys, int[] hashes, List<List<Long>> parents, BitSet held, BitSet excused) {
    static final List<Long> NO_PARENTS = List.of(0L);

    /** Present if the entries are in the short form, for keys that are each one integer. */
    private static final String IDS = "ids";

    /** Where format 1 has the entries. */
    private static final String ROWS = "rows";

    private static final String HELD = "held";
    private static final String EXCUSED = "excused";

    /** @param hashes applied to each stored hash */
    static BucketRows read(Map<String, Object> offset, IntUnaryOperator hashes) {
        if (!areIn(offset)) {
            return new BucketRows(SortedKeys.of(List.of()), new int[0], List.of(), new BitSet(), new BitSet());
        }
        String text = entriesIn(offset);
        BitSet held = bits(offset.get(HELD));
        BitSet excused = bits(offset.get(EXCUSED));
        if (offset.containsKey(IDS)) {
            return Unpacker.readWhole(text, unpacker -> {
                long[] ids = new long[unpacker.count()];
                int[] found = new int[ids.length];
                for (int place = 0; place < ids.length; place++) {
                    ids[place] = (place == 0 ? 0 : ids[place - 1]) + unpacker.unsigned();
                    found[place] = hashes.applyAsInt(unpacker.hash());
                }
                return new BucketRows(SortedKeys.ofIds(ids), found, List.of(), held, excused);
            });
        }
        List<RowKey> keys = new ArrayList<>();
        IntStream.Builder found = IntStream.builder();
        List<List<Long>> parents = new ArrayList<>();
        // Here a row is stored once for each parent, which is the last part of its key. The copies are neighbours.
        ObjIntConsumer<RowKey> add = (stored, hash) -> {
            int last = stored.parts().size() - 1;
            RowKey key = new RowKey(stored.parts().subList(0, last));
            long parent = (Long) stored.parts().get(last);
            int previous = keys.size() - 1;
            if (previous >= 0 && keys.get(previous).equals(key)) {
                parents.set(
                        previous,
                        Stream.concat(parents.get(previous).stream(), Stream.of(parent))
                                .toList());
            } else {
                keys.add(key);
                found.add(hashes.applyAsInt(hash));
                parents.add(parent == 0 ? NO_PARENTS : List.of(parent));
            }
        };
        return Unpacker.readWhole(text, unpacker -> {
            SentRows.unpack(unpacker, add);
            return new BucketRows(SortedKeys.of(keys), found.build().toArray(), unlessNone(parents), held, excused);
        });
    }

    List<Long> parentsAt(int place) {
        return parents.isEmpty() ? NO_PARENTS : parents.get(place);
    }

    /** The rows with these entries in place of those with their keys. An entry without a row removes its key. */
    BucketRows with(Collection<Entry> changed, String stream) {
        int[] from = new int[hashes.length + changed.size()];
        List<Entry> added = new ArrayList<>();
        int size = 0;
        int next = 0;
        for (Entry entry : changed.stream().sorted(comparing(Entry::id)).toList()) {
            int place = keys.search(entry.id().key());
            for (; next < (place < 0 ? ~place : place); next++) {
                from[size++] = next;
            }
            next += place < 0 ? 0 : 1;
            if (entry.rows().containsKey(stream)) {
                from[size++] = ~added.size();
                added.add(entry);
            }
        }
        for (; next < hashes.length; next++) {
            from[size++] = next;
        }
        return rearranged(Arrays.copyOf(from, size), added, stream);
    }

    private BucketRows rearranged(int[] from, List<Entry> added, String stream) {
        int[] nextHashes = new int[from.length];
        BitSet nextHeld = new BitSet();
        BitSet nextExcused = new BitSet();
        for (int place = 0; place < from.length; place++) {
            int old = from[place];
            Entry entry = old >= 0 ? null : added.get(~old);
            nextHashes[place] = entry == null
                    ? hashes[old]
                    : requireNonNull(((SentRows) requireNonNull(entry.rows().get(stream)))
                            .hashes()
                            .get(entry.id().key()));
            if (entry == null ? held.get(old) : entry.is(Mark.HELD)) {
                nextHeld.set(place);
            } else if (entry == null ? excused.get(old) : entry.is(Mark.EXCUSED)) {
                nextExcused.set(place);
            }
        }
        boolean hasParents = !parents.isEmpty()
                || added.stream().anyMatch(entry -> !entry.version().parents().equals(NO_PARENTS));
        return new BucketRows(
                keys.rearranged(
                        from, added.stream().map(entry -> entry.id().key()).toList()),
                nextHashes,
                hasParents
                        ? unlessNone(IntStream.of(from)
                                .mapToObj(old -> old >= 0
                                        ? parentsAt(old)
                                        : added.get(~old).version().parents())
                                .toList())
                        : List.of(),
                nextHeld,
                nextExcused);
    }

    /** Holds are one bit for each row, so that holding all of a full bucket still fits. */
    void writeTo(Map<String, Object> offset) {
        Packer packer = new Packer();
        if (keys.areIds() && parents.isEmpty()) {
            offset.put(IDS, true);
            packer.unsigned(hashes.length);
            for (int place = 0; place < hashes.length; place++) {
                packer.unsigned(keys.id(place) - (place == 0 ? 0 : keys.id(place - 1)));
                packer.hash(hashes[place]);
            }
        } else {
            List<Map.Entry<RowKey, Integer>> stored = new ArrayList<>(hashes.length);
            for (int place = 0; place < hashes.length; place++) {
                for (long parent : parentsAt(place)) {
                    List<Object> parts = new ArrayList<>(keys.get(place).parts());
                    parts.add(parent);
                    stored.add(Map.entry(new RowKey(parts), hashes[place]));
                }
            }
            SentRows.pack(stored, packer);
        }
        offset.put(StoredPage.ENTRIES, packer.toBase64());
        Map.of(HELD, held, EXCUSED, excused).forEach((field, bits) -> {
            if (!bits.isEmpty()) {
                offset.put(field, Base64.getEncoder().encodeToString(bits.toByteArray()));
            }
        });
    }

    static boolean areIn(Map<String, Object> offset) {
        String entries = entriesIn(offset);
        return !entries.isEmpty() && !entries.equals(SentRows.NONE.encode());
    }

    private static String entriesIn(Map<String, Object> offset) {
        return StoredPage.text(offset, offset.containsKey(ROWS) ? ROWS : StoredPage.ENTRIES);
    }

    private static List<List<Long>> unlessNone(List<List<Long>> parents) {
        return parents.stream().allMatch(NO_PARENTS::equals) ? List.of() : parents;
    }

    private static BitSet bits(@Nullable Object stored) {
        return stored instanceof String text
                ? BitSet.valueOf(Base64.getDecoder().decode(text))
                : new BitSet();
    }
}
