package io.headrace.simulator.jira;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The generated issues that recent large searches matched, so that each page need not scan the site again. */
final class SearchCache {
    private static final int CAPACITY = 12;

    private final Map<Object, int[]> recent = new LinkedHashMap<>(16, 0.75f, true);

    int[] get(Object key, Supplier<int[]> scan) {
        int[] indexes = recent.computeIfAbsent(key, unused -> scan.get());
        if (recent.size() > CAPACITY) {
            recent.remove(recent.keySet().iterator().next());
        }
        return indexes;
    }
}
