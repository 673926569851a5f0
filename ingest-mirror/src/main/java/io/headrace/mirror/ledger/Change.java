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
 */
public record Change(
        RowKey key,
        @Nullable Row row,
        int hash,
        boolean known,
        @Nullable RowMark mark) {
    /** Whether the key may never have been sent. */
    public boolean isFirst() {
        return !known || mark == RowMark.NEW || mark == RowMark.MAYBE_SENT;
    }
}
