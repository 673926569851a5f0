package io.headrace.mirror.offsets;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.JobContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Reads lists that each task stores for itself in numbered parts. Offsets cannot be listed, so it asks for them. */
public final class TaskLists {
    public static final int MOST_TASKS = 256;

    private TaskLists() {}

    /**
     * The parts of each task that has any, in order.
     *
     * @param key takes a task's number and a part's
     */
    public static Map<Integer, List<Map<String, Object>>> read(
            JobContext context, BiFunction<Integer, Integer, Map<String, String>> key) {
        Map<Integer, List<Map<String, Object>>> lists = new HashMap<>();
        List<Integer> tasks = IntStream.range(0, MOST_TASKS).boxed().toList();
        for (int next = 0; !tasks.isEmpty(); next++) {
            int part = next;
            var stored = context.storedOffsets(
                    tasks.stream().map(task -> key.apply(task, part)).toList());
            tasks = tasks.stream()
                    .filter(task -> stored.containsKey(key.apply(task, part)))
                    .toList();
            tasks.forEach(task -> lists.computeIfAbsent(task, first -> new ArrayList<>())
                    .add(OffsetFormat.readable(requireNonNull(stored.get(key.apply(task, part))))));
        }
        return lists;
    }
}
