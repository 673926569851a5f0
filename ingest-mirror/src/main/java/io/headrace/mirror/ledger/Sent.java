package io.headrace.mirror.ledger;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.row.Row;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** What a topic holds of a set of rows: enough to tell which of them changed and which went. */
public sealed interface Sent permits SentRows, SentSeries {
    static Sent nothing(boolean ordinal) {
        return ordinal ? SentSeries.NONE : SentRows.NONE;
    }

    boolean isEmpty();

    /** Compares with all of the set's rows as they are now. */
    List<Change> compare(List<Row> rows, Rules rules);

    /** The set once these changes are in the topic. */
    Sent after(List<Change> sent);

    /** The set with the keys of these changes marked. Keys that it lacks are marked as new. */
    Sent marking(List<Change> waiting, RowMark mark);

    /** The set with a function applied to each stored hash. */
    Sent map(IntUnaryOperator hashes);

    boolean has(RowMark mark);

    void pack(Packer packer);
}
