package io.headrace.jira.catalogue;

import io.headrace.jira.lists.Lists;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.Set;
import java.util.function.Predicate;

/** A stream that is made from Jira's lists in every round, and whose topic is kept equal to the outcome. */
public interface MirroredStream extends RowStream {
    /**
     * Gives all of the stream's rows; of those that share a key, the first counts. If some that were sent are missing,
     * it is called once more, on lists that were read again, before they are removed. If it throws, none is.
     */
    void read(Lists lists, Set<RowKey> sentBefore, Rows rows);

    /** A hash of the settings that give the same object another key. */
    default long keying() {
        return 0;
    }

    /** Tells which missing rows have given way to others that the lists show. They are no loss, however many. */
    default Predicate<RowKey> superseded(Lists lists) {
        return key -> false;
    }

    /** Takes a stream's rows. */
    @FunctionalInterface
    interface Rows {
        /**
         * Adds a row.
         *
         * @param parentId what the row was {@linkplain Item#parentId() listed under}. The row is not removed while that
         *     parent, or a whole list, is refused.
         */
        void add(Row row, long parentId);
    }
}
