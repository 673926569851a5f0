package io.headrace.mirror.ledger;

import io.headrace.mirror.row.RowKey;

/**
 * Names an entry of the ledger.
 *
 * @param number in id pages, the id of the object that owns the rows; in hashed buckets, the bucket
 * @param key in hashed buckets, the key of the entry's one row; otherwise empty
 */
public record EntryId(long number, RowKey key) implements Comparable<EntryId> {
    public static EntryId of(long id) {
        return new EntryId(id, RowKey.EMPTY);
    }

    @Override
    public int compareTo(EntryId other) {
        return number == other.number ? key.compareTo(other.key) : Long.compare(number, other.number);
    }
}
