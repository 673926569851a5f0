package io.headrace.mirror.offsets;

import java.util.Map;
import java.util.Set;

/** The key of every offset that a mirror stores. */
public final class MirrorKeys {
    private static final String STATE = "state";
    private static final Set<String> LEDGER =
            Set.of("page", "issue", "snapshot", "pages", "directory", "bucket", "stream");

    private MirrorKeys() {}

    /** Whether deleting this offset alone would forget what was sent. */
    public static boolean isLedger(Map<String, ?> key) {
        return LEDGER.contains(String.valueOf(key.get(STATE)));
    }

    /** A stream's first topic and privacy settings, and how often its topic was made anew. */
    public static Map<String, String> stream(String name) {
        return Map.of(STATE, "stream", "stream", name);
    }

    /** Where Kafka put a task's records. */
    public static Map<String, String> positions(int task) {
        return Map.of(STATE, "positions", "task", Integer.toString(task));
    }

    public static Map<String, String> page(long firstId, boolean single) {
        return Map.of(STATE, single ? "issue" : "page", "id", Long.toString(firstId));
    }

    /** A snapshot of the page with this key. */
    public static Map<String, String> snapshot(Map<String, String> page, String name) {
        String which = page.containsKey("id") ? page.get("id") : page.get("stream") + " " + page.get("bucket");
        return Map.of(STATE, "snapshot", "of", page.get(STATE) + " " + which, "name", name);
    }

    public static Map<String, String> bucket(String stream, long number) {
        return Map.of(STATE, "bucket", "stream", stream, "bucket", Long.toString(number));
    }

    public static Map<String, String> directory(int task, int part) {
        return Map.of(STATE, "pages", "task", Integer.toString(task), "part", Integer.toString(part));
    }

    public static Map<String, String> marker(int level, long block) {
        return Map.of(STATE, "directory", "block", level + "/" + block);
    }
}
