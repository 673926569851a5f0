package io.headrace.ingest;

import io.headrace.ingest.settings.NameFilter;

/** A request to run the selected partitions now. */
public record Trigger(String id, Parameters parameters, NameFilter partitions) {
    /** Runs every partition, with the connector's default parameters. */
    public static Trigger of(String id) {
        return new Trigger(id, Parameters.NONE, NameFilter.ALL);
    }
}
