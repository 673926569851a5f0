package io.headrace.ingest.runtime;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/** What the connector hands to one task. */
public record TaskSettings(Map<String, String> all, SharedSettings shared, int index, int count) {
    /** Connect's default for the worker's {@code offset.flush.interval.ms}, which a task cannot see. */
    private static final String USUAL_COMMIT_MILLIS = "60000";

    String statusTopic() {
        return shared.topicPrefix() + "-status";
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
