package io.headrace.mirror.ledger;

import io.headrace.mirror.row.Row;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a stream's rows are compared.
 *
 * @param salt mixed into each stored hash
 * @param updates whether a row is sent again when it changes
 * @param tombstones whether rows that went are removed; if not, they are remembered
 * @param doubted which rows are sent even if their hash is equal
 */
public record Rules(int salt, boolean updates, boolean tombstones, Predicate<Row> doubted) {
    int stored(int rowHash) {
        return RowMark.avoiding(rowHash ^ salt);
    }

    /** Whether a row need not be sent, given what the ledger has for its key. */
    boolean isCurrent(int sent, int rowHash) {
        return RowMark.of(sent) == null && (!updates || sent == stored(rowHash));
    }

    boolean removes(@Nullable RowMark mark) {
        return tombstones || mark == RowMark.EXPOSED || mark == RowMark.NEW;
    }
}
