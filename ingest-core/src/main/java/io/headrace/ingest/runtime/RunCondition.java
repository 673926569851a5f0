package io.headrace.ingest.runtime;

import io.headrace.ingest.Firing;
import io.headrace.ingest.OffsetVersion;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** One reason for one partition to run, and what it remembers. It is used by one thread at a time. */
sealed interface RunCondition permits IntervalCondition, RequestCondition, ScheduleCondition {
    OffsetVersion VERSION = new OffsetVersion(1);

    /** Where its state is stored; empty if it starts afresh with the task. */
    Optional<ConditionKey> key();

    /** Takes up stored state, which may be empty. Returns any state that must be stored before the first firing. */
    Optional<Map<String, Object>> restore(ConditionKey.Found found, Instant now);

    /** Whether a run began before the task last stopped, and did not complete. */
    boolean wasInterrupted();

    Optional<Firing> due(Instant now);

    /** Notes that a run begins, and returns the state to store. */
    Map<String, Object> start(Firing firing);

    /** Notes that a run has succeeded, and returns the state to store. */
    Map<String, Object> complete(Firing firing, Instant now);

    static void requireKnownVersion(Map<String, String> key, Map<String, Object> stored) {
        VERSION.require(
                stored,
                found -> "The offset under " + key + " has format version " + found
                        + ", which this release cannot read. Upgrade the plugin, or delete that offset.");
    }

    static Optional<Instant> instant(Map<String, Object> stored, String name) {
        return Optional.ofNullable(stored.get(name)).map(text -> Instant.parse(text.toString()));
    }
}
