package io.headrace.testkit;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The offsets that a restart would find, and a count of how they are read. */
public final class OffsetStore {
    private final Map<Map<String, String>, Map<String, Object>> stored = new HashMap<>();
    private Reads reads = Reads.NONE;

    /** The calls so far, the keys of all of them, and the most keys that one asked for. */
    public record Reads(long calls, long keys, int largestCall) {
        static final Reads NONE = new Reads(0, 0, 0);
    }

    /** The store itself, which a test may change. */
    public Map<Map<String, String>, Map<String, Object>> stored() {
        return stored;
    }

    public Reads reads() {
        return reads;
    }

    public void resetReads() {
        reads = Reads.NONE;
    }

    Map<Map<String, String>, Map<String, Object>> read(Collection<Map<String, String>> keys) {
        reads = new Reads(reads.calls() + 1, reads.keys() + keys.size(), Math.max(reads.largestCall(), keys.size()));
        Map<Map<String, String>, Map<String, Object>> found = new HashMap<>();
        for (Map<String, String> key : keys) {
            Map<String, Object> offset = stored.getOrDefault(key, Map.of());
            if (!offset.isEmpty()) {
                found.put(key, offset);
            }
        }
        return found;
    }
}
