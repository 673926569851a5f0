package io.headrace.ingest;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * News for the status topic, whose records are keyed by event and subject.
 *
 * @param event what happened, such as {@code run-finished}
 * @param subject what it happened to
 */
public record StatusEvent(String event, String subject, Map<String, String> details) {
    public StatusEvent {
        details = Collections.unmodifiableMap(new TreeMap<>(details));
    }
}
