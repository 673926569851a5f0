package io.headrace.ingest.parallel;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Cuts a list into parts. */
public final class Batches {
    private Batches() {}

    public static <T> List<List<T>> of(List<T> items, int size) {
        List<List<T>> batches = new ArrayList<>();
        for (int from = 0; from < items.size(); from += size) {
            batches.add(items.subList(from, Math.min(items.size(), from + size)));
        }
        return batches;
    }

    /** Each batch weighs at most {@code most}, unless it is one item. */
    public static <T> List<List<T>> weighing(List<T> items, ToIntFunction<T> weight, int most) {
        List<List<T>> batches = new ArrayList<>();
        long carried = 0;
        for (T item : items) {
            int own = weight.applyAsInt(item);
            if (batches.isEmpty() || carried + own > most) {
                batches.add(new ArrayList<>());
                carried = 0;
            }
            batches.get(batches.size() - 1).add(item);
            carried += own;
        }
        return batches;
    }
}
