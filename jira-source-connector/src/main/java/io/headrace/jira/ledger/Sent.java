package io.headrace.jira.ledger;

import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.List;

/** What a topic holds of a set of rows: enough to tell which of them changed and which went. */
public sealed interface Sent permits SentRows, SentSeries {
    static Sent nothing(boolean ordinal) {
        return ordinal ? SentSeries.NONE : SentRows.NONE;
    }

    boolean isEmpty();

    /** Compares with all of the set's rows as they are now. */
    Changes compare(List<Row> rows, Rules rules);

    /**
     * How a stream's rows are compared.
     *
     * @param shape the stream's shape: rows sent under another one count as changed
     * @param updates whether a row is sent again when it changes
     * @param tombstones whether rows that went are removed; if not, they are remembered
     * @param resend whether unchanged rows are sent too
     */
    record Rules(int shape, boolean updates, boolean tombstones, boolean resend) {
        public Rules resending() {
            return new Rules(shape, updates, tombstones, true);
        }

        int hashOf(Row row) {
            return row.hash() ^ shape;
        }

        boolean sendsAgain(boolean changed) {
            return resend || (updates && changed);
        }
    }

    /** What to send, and what the topic holds once that is done. */
    record Changes(List<Row> added, List<Row> changed, List<RowKey> removed, Sent after) {
        public boolean isEmpty() {
            return added.isEmpty() && changed.isEmpty() && removed.isEmpty();
        }
    }
}
