package io.headrace.mirror;

import io.headrace.mirror.ledger.Bucket;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.row.RowKey;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which rows of one bucket a read has met, and under which parents. Guard it by its own lock. */
final class SeenRows {
    private static final int MOST_PARENTS = 8;
    private static final List<Long> NO_PARENTS = List.of(TableRead.NO_PARENT);

    /** Rows mostly come in key order, in a few splits. So the places after those last found are tried first. */
    private final int[] likelyPlaces = new int[4];

    private int searches;
    private Bucket bucket;
    private BitSet places = new BitSet();

    /** The parents of the rows that have any, and of those that the bucket lacks. The rest are a bit each. */
    private final Map<RowKey, List<Long>> parents = new HashMap<>();

    SeenRows(Bucket bucket) {
        this.bucket = bucket;
    }

    Bucket bucket() {
        return bucket;
    }

    /** Negative if the bucket lacks the key. */
    int placeOf(RowKey key) {
        for (int i = 0; i < likelyPlaces.length; i++) {
            if (bucket.isAt(likelyPlaces[i], key)) {
                return likelyPlaces[i]++;
            }
        }
        int place = bucket.placeOf(key);
        if (place >= 0) {
            likelyPlaces[Math.floorMod(searches++, likelyPlaces.length)] = place + 1;
        }
        return place;
    }

    /** Empty if the row was not met. The place is negative if the bucket lacks it. */
    List<Long> parentsOf(RowKey key, int place) {
        List<Long> found = parents.isEmpty() ? null : parents.get(key);
        return found != null ? found : place >= 0 && places.get(place) ? NO_PARENTS : List.of();
    }

    void add(RowKey key, int place, long parent) {
        List<Long> all = plus(parentsOf(key, place), parent);
        if (place < 0 || !all.equals(NO_PARENTS)) {
            parents.put(key, all);
        }
        if (place >= 0) {
            places.set(place);
        }
    }

    /** Goes on with a later state of the bucket. */
    void moveTo(Bucket later) {
        places = later.placesOf(bucket, places);
        bucket = later;
        parents.entrySet().removeIf(row -> {
            int place = later.placeOf(row.getKey());
            if (place >= 0) {
                places.set(place);
            }
            return place >= 0 && row.getValue().equals(NO_PARENTS);
        });
    }

    /** The entries that may need a change or a tombstone: all but those that were met and are plain. */
    List<Entry> toReview() {
        BitSet review = new BitSet();
        review.set(0, bucket.size());
        if (!bucket.hasParents() && parents.isEmpty()) {
            review.andNot(places);
            review.or(bucket.suspected());
        }
        return review.stream().mapToObj(bucket::entryAt).toList();
    }

    static List<Long> plus(List<Long> parents, long parent) {
        if (parents.isEmpty()) {
            return parent == TableRead.NO_PARENT ? NO_PARENTS : List.of(parent);
        }
        return parents.size() == MOST_PARENTS || parents.contains(parent)
                ? parents
                : Stream.concat(parents.stream(), Stream.of(parent)).sorted().toList();
    }
}
