package io.headrace.jira.lists;

import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A stream that is made from Jira's lists in every round, and whose topic is kept equal to the outcome. */
public interface ListedStream extends RowStream {
    /**
     * Gives all of the stream's rows; of those that share a key, the first counts. If some that were sent are missing,
     * it is called once more, on lists that were read again, before they are removed. If it throws, none is.
     *
     * @param sentBefore gives the keys in the topic, each with the parents that listed it
     */
    void read(Lists lists, Supplier<Map<RowKey, List<Long>>> sentBefore, Rows rows);

    /** A hash of the settings that give the same object another key. */
    default long keying() {
        return 0;
    }

    /** Tells which missing rows have given way to others that the lists show. They are no loss, however many. */
    default Predicate<RowKey> superseded(Lists lists) {
        return key -> false;
    }

    /** The issue that a row stands for, if it is one. */
    default Optional<Long> issueOf(RowKey key) {
        return Optional.empty();
    }

    /** Whether {@link #issueOf} names an issue for its rows. */
    default boolean namesIssues() {
        return false;
    }

    /** Whether its rows are only of issues that match the connector's filter. */
    default boolean followsFilter() {
        return false;
    }

    /** The keys that issues mention. One that was never sent is worth a round of its own. */
    default Set<RowKey> mentioned() {
        return Set.of();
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

        /** Adds a row by its hash, if it was sent so under this parent. If not, the row must be built and added. */
        default boolean keep(RowKey key, int hash, long parentId) {
            return false;
        }

        /** Says that the first topic holds this row, though the stream's ledger may lack it. */
        default void assumeSent(Row row, long parentId) {}
    }
}
