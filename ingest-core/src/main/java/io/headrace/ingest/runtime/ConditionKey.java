package io.headrace.ingest.runtime;

import io.headrace.ingest.JobContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a run condition keeps its state, and where earlier state about the same work may be.
 *
 * <p>A job in every task has a key for each task and each number of tasks, because another number divides the work
 * differently. What all the tasks of one number completed is done for any number; what only some completed is not.
 *
 * @param releasedName the name under which release 0.1.0 kept this state, with the task's index but not their number
 * @param task present for a job in every task
 */
record ConditionKey(String partition, String name, String releasedName, Optional<TaskSettings> task) {
    /** Offsets cannot be listed, so each number of tasks up to this one is looked up. */
    private static final int MOST_TASKS = 256;

    /**
     * The stored state of one condition.
     *
     * @param own what is under this task's key; empty if nothing is
     * @param covers lists of states, each of which together speak for all of this task's work. A task that stored nothing has an empty state
     */
    record Found(Map<String, Object> own, List<List<Map<String, Object>>> covers) {}

    /** Reads the state of many conditions, in two trips to the offset store at most. */
    static Map<ConditionKey, Found> read(List<ConditionKey> keys, JobContext context) {
        Set<Map<String, String>> probes =
                keys.stream().flatMap(ConditionKey::probes).collect(Collectors.toSet());
        Map<Map<String, String>, Map<String, Object>> stored = new HashMap<>(context.storedOffsets(probes));
        List<Map<String, String>> rest = keys.stream()
                .flatMap(key -> key.covers(stored.keySet()).stream())
                .flatMap(List::stream)
                .filter(key -> !probes.contains(key))
                .toList();
        if (!rest.isEmpty()) {
            stored.putAll(context.storedOffsets(rest));
        }
        stored.forEach(RunCondition::requireKnownVersion);
        return keys.stream().collect(Collectors.toMap(key -> key, key -> key.found(stored)));
    }

    Map<String, String> own() {
        return task.map(own -> key(own.index(), own.count())).orElseGet(() -> key(name));
    }

    private Stream<Map<String, String>> probes() {
        if (task.isEmpty()) {
            return Stream.of(own(), key(releasedName));
        }
        return Stream.concat(
                Stream.of(own()), counts().flatMap(count -> Stream.of(key(0, count), releasedKey(count - 1))));
    }

    private Found found(Map<Map<String, String>, Map<String, Object>> stored) {
        return new Found(
                stored.getOrDefault(own(), Map.of()),
                covers(stored.keySet()).stream()
                        .filter(cover -> cover.stream().anyMatch(stored::containsKey))
                        .map(cover -> cover.stream()
                                .map(key -> stored.getOrDefault(key, Map.of()))
                                .toList())
                        .toList());
    }

    private List<List<Map<String, String>>> covers(Set<Map<String, String>> stored) {
        if (task.isEmpty()) {
            return List.of(List.of(key(releasedName)), List.of(own()));
        }
        TaskSettings own = task.get();
        List<Map<String, String>> released = counts().map(count -> releasedKey(count - 1))
                .takeWhile(stored::contains)
                .toList();
        List<List<Map<String, String>>> covers = new ArrayList<>();
        covers.add(released.size() == own.count() ? List.of(releasedKey(own.index())) : released);
        counts().filter(count -> count != own.count() && stored.contains(key(0, count)))
                .forEach(count -> covers.add(IntStream.range(0, count)
                        .mapToObj(index -> key(index, count))
                        .toList()));
        covers.add(List.of(own()));
        return covers;
    }

    private Stream<Integer> counts() {
        return IntStream.rangeClosed(1, Math.max(MOST_TASKS, task.orElseThrow().count()))
                .boxed();
    }

    private Map<String, String> key(String runner) {
        return Map.of("partition", partition, StoredState.RUNNER, runner);
    }

    private Map<String, String> key(int index, int count) {
        return Map.of("partition", partition, StoredState.RUNNER, name, "task", index + "/" + count);
    }

    private Map<String, String> releasedKey(int index) {
        return Map.of("partition", partition, StoredState.RUNNER, releasedName, "task", Integer.toString(index));
    }
}
