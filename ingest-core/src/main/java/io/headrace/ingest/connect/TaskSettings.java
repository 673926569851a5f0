package io.headrace.ingest.connect;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What the connector hands to one task. */
record TaskSettings(Map<String, String> all, JobSettings shared, int index, int count) {
    static TaskSettings from(Map<String, String> settings) {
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

    /** Leaves out the settings, which hold secrets. */
    @Override
    public String toString() {
        return connectorName() + "-" + index;
    }
}
