package io.headrace.mirror.ledger;

import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import org.jspecify.annotations.Nullable;

/**
 * A row to send or to remove.
 *
 * @param row null for a removal
 * @param hash what the ledger is to store for the row
 * @param known whether the ledger has the key
 * @param mark what the ledger has in place of the key's hash, if anything
 * @param replaced the hash that the topic holds under the key; 0 if that is not known
 */
public record Change(
        RowKey key,
        @Nullable Row row,
        int hash,
        boolean known,
        @Nullable RowMark mark,
        int replaced) {
    /** Whether the key may never have been sent. */
    public boolean isFirst() {
        return !known || mark == RowMark.NEW || mark == RowMark.MAYBE_SENT;
    }
}
