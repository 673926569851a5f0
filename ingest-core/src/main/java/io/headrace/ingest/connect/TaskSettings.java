package io.headrace.ingest.connect;

import io.headrace.ingest.settings.Problems;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the connector hands to one task. */
record TaskSettings(Map<String, String> all, JobSettings shared, int index, int count) {
    /** Connect's default for the worker's {@code offset.flush.interval.ms}, which a task cannot see. */
    private static final String USUAL_COMMIT_MILLIS = "60000";

    static TaskSettings from(Map<String, String> settings) {
        // Each worker resolves references for itself, so the connector's check does not speak for this one.
        List<String> secretKeys =
                List.of(settings.getOrDefault(JobConnector.SECRET_KEYS, "").split(",", -1));
        Problems problems = new Problems();
        problems.addAll(SecretReferences.unresolved(settings, secretKeys));
        problems.throwIfAny();
        return new TaskSettings(
                Collections.unmodifiableMap(new HashMap<>(settings)),
                JobSettings.from(settings),
                Integer.parseInt(settings.getOrDefault(JobConnector.TASK_INDEX, "0")),
                Integer.parseInt(settings.getOrDefault(JobConnector.TASK_COUNT, "1")));
    }

    String connectorName() {
        return all.getOrDefault("name", shared.topicPrefix());
    }

    boolean hasTransforms() {
        return !Objects.toString(all.get("transforms"), "").isBlank();
    }

    /** Connect refuses this setting on a worker that does not commit records and offsets together. */
    boolean isExactlyOnce() {
        return has("exactly.once.support", "required");
    }

    private boolean has(String key, String value) {
        return Objects.toString(all.get(key), "").strip().equalsIgnoreCase(value);
    }

    /** A worker that commits its transactions at intervals acknowledges nothing in between. */
    Duration acknowledgementTimeout() {
        if (!has("transaction.boundary", "interval")) {
            return shared.stallTimeout();
        }
        String millis = Objects.toString(all.get("transaction.boundary.interval.ms"), USUAL_COMMIT_MILLIS);
        return shared.stallTimeout().plusMillis(Long.parseLong(millis.strip()));
    }

    /** Leaves out the settings, which hold secrets. */
    @Override
    public String toString() {
        return connectorName() + "-" + index;
    }
}
