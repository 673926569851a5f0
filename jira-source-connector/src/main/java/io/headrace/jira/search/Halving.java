package io.headrace.jira.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;

/** Reads a batch that one bad item can make fail, by halving it until that item is alone. */
final class Halving {
    private final IntSupplier limit;

    private Halving(IntSupplier limit) {
        this.limit = limit;
    }

    /** Takes the most items in one attempt. That is asked before each, since an attempt may lower it. */
    static Halving inBatchesOf(IntSupplier limit) {
        return new Halving(limit);
    }

    /**
     * Returns the items that failed even alone.
     *
     * @param attempt reads a batch, which is never empty, and returns the items it could not read
     */
    <T> List<T> read(List<T> items, UnaryOperator<List<T>> attempt) {
        List<T> failed = new ArrayList<>();
        for (int from = 0; from < items.size(); ) {
            List<T> batch = items.subList(from, from + Math.min(items.size() - from, limit.getAsInt()));
            from += batch.size();
            List<T> unread = attempt.apply(batch);
            if (unread.size() < batch.size()) {
                failed.addAll(read(unread, attempt));
            } else if (batch.size() == 1) {
                failed.addAll(batch);
            } else {
                failed.addAll(read(batch.subList(0, batch.size() / 2), attempt));
                failed.addAll(read(batch.subList(batch.size() / 2, batch.size()), attempt));
            }
        }
        return failed;
    }
}
