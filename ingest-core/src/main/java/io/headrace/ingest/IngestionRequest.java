package io.headrace.ingest;

import java.util.Map;

/**
 * What a job is asked to do.
 *
 * @param offset the last offset under the partition's own state key; empty at first
 * @param parameters the firing's parameters over the connector's defaults, with the built-in ones
 * @param firing why the job runs
 */
public record IngestionRequest(Partition partition, Map<String, Object> offset, Parameters parameters, Firing firing) {
    /** Starts a result whose offset a later request for this partition will carry. */
    public IngestionResult.Builder result() {
        return IngestionResult.under(partition.stateKey());
    }
}
