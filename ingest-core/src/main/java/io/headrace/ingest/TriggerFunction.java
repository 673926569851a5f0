package io.headrace.ingest;

import java.util.Map;
import java.util.Optional;

/**
 * Decides when batch jobs run. Every task asks its own instance each {@code trigger.interval}, and runs a partition
 * when the trigger's id differs from the last one which that partition completed. So derive the id from the outside
 * world, such as the name of the newest file, and not from the clock or a counter.
 */
@FunctionalInterface
public interface TriggerFunction extends AutoCloseable {
    /** Receives the connector's settings before the first check. */
    default void configure(Map<String, String> settings) {}

    /** The current trigger, if there is one. An exception fails the task. */
    Optional<Trigger> check() throws Exception;

    @Override
    default void close() {}
}
