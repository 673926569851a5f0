package io.headrace.ingest.runtime;

import io.headrace.ingest.IngestionResult;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/** Offsets as Connect has stored them, and as this task has since emitted them. */
final class StoredState {
    /** The entry that marks a state key as the runner's own. */
    static final String RUNNER = "runner";

    private final OffsetStorageReader reader;
    private final Map<Map<String, String>, Map<String, Object>> emitted = new ConcurrentHashMap<>();

    StoredState(OffsetStorageReader reader) {
        this.reader = reader;
    }

    /**
     * Connect finds an offset by the JSON of its key, so the order of the entries matters, and that of {@code Map.of}
     * changes with each JVM. This is the order in which the worker itself writes keys when offsets are deleted.
     */
    static Map<String, String> sourcePartition(Map<String, String> stateKey) {
        Map<String, String> ordered = new HashMap<>();
        new TreeMap<>(stateKey).forEach(ordered::put);
        return new SourcePartition(ordered);
    }

    Map<Map<String, String>, Map<String, Object>> read(Collection<Map<String, String>> stateKeys) {
        Map<Map<String, String>, Map<String, Object>> found = new HashMap<>(reader.offsets(
                stateKeys.stream().map(StoredState::sourcePartition).toList()));
        found.values().removeIf(offset -> offset == null || offset.isEmpty());
        return found;
    }

    Map<String, Object> read(Map<String, String> stateKey) {
        return read(List.of(stateKey)).getOrDefault(stateKey, Map.of());
    }

    /** The last offset emitted under a key, or else the stored one. */
    Map<String, Object> latest(Map<String, String> stateKey) {
        Map<String, Object> offset = emitted.get(stateKey);
        return offset != null ? offset : read(stateKey);
    }

    void noteEmitted(IngestionResult result) {
        if (result.previousOffset().isEmpty() || emitted.containsKey(result.stateKey())) {
            emitted.put(result.stateKey(), result.offset());
        }
    }

    boolean isLastEmitted(Map<String, String> stateKey, Map<String, Object> offset) {
        return offset.equals(emitted.get(stateKey));
    }
}
