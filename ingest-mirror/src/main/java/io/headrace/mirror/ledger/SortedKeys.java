package io.headrace.mirror.ledger;

import io.headrace.mirror.row.RowKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The keys of a bucket, in order. Keys that are each one integer, as most are, take a plain array. Immutable. */
final class SortedKeys {
    private final long[] ids;
    private final List<RowKey> keys;

    private SortedKeys(long[] ids, List<RowKey> keys) {
        this.ids = ids;
        this.keys = keys;
    }

    static SortedKeys ofIds(long[] ascending) {
        return new SortedKeys(ascending, List.of());
    }

    static SortedKeys of(List<RowKey> ascending) {
        return ascending.stream().allMatch(SortedKeys::isId)
                ? ofIds(ascending.stream().mapToLong(SortedKeys::idOf).toArray())
                : new SortedKeys(new long[0], ascending);
    }

    int size() {
        return ids.length + keys.size();
    }

    boolean areIds() {
        return keys.isEmpty();
    }

    long id(int place) {
        return ids[place];
    }

    RowKey get(int place) {
        return areIds() ? RowKey.of(ids[place]) : keys.get(place);
    }

    boolean isAt(int place, RowKey key) {
        return place < size()
                && (areIds()
                        ? isId(key) && ids[place] == idOf(key)
                        : keys.get(place).equals(key));
    }

    /** As {@link Arrays#binarySearch(long[], long)}. */
    int search(RowKey key) {
        if (areIds() && isId(key)) {
            return Arrays.binarySearch(ids, idOf(key));
        }
        return Collections.binarySearch(
                areIds() ? IntStream.range(0, size()).mapToObj(this::get).toList() : keys, key);
    }

    /**
     * Other keys, made of these and some more.
     *
     * @param from for each place, a place here or the complement of one in {@code added}
     */
    SortedKeys rearranged(int[] from, List<RowKey> added) {
        if (areIds() && added.stream().allMatch(SortedKeys::isId)) {
            long[] next = new long[from.length];
            Arrays.setAll(next, place -> from[place] >= 0 ? ids[from[place]] : idOf(added.get(~from[place])));
            return ofIds(next);
        }
        return of(IntStream.of(from)
                .mapToObj(old -> old >= 0 ? get(old) : added.get(~old))
                .toList());
    }

    /** The places here of the keys at some places of {@code earlier}. */
    BitSet placesOf(SortedKeys earlier, BitSet places) {
        BitSet found = new BitSet(size());
        int here = 0;
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            while (here < size() && compare(here, earlier, place) < 0) {
                here++;
            }
            if (here < size() && compare(here, earlier, place) == 0) {
                found.set(here);
            }
        }
        return found;
    }

    private int compare(int place, SortedKeys other, int otherPlace) {
        return areIds() && other.areIds()
                ? Long.compare(ids[place], other.ids[otherPlace])
                : get(place).compareTo(other.get(otherPlace));
    }

    private static boolean isId(RowKey key) {
        return key.parts().size() == 1 && key.parts().get(0) instanceof Long;
    }

    private static long idOf(RowKey key) {
        return (Long) key.parts().get(0);
    }
}
