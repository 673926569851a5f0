package io.headrace.jira.client.connection;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.OffsetVersion;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.auth.GrantStore;
import java.util.Map;
import java.util.Optional;

/** Keeps the encrypted grant in the connector's offsets, under a key of its own that the first task writes. */
record OffsetGrantStore(JobContext context, Map<String, String> key, boolean isWriter) implements GrantStore {

    private static final OffsetVersion VERSION = new OffsetVersion(1);
    private static final String GRANT = "grant";

    @Override
    public Optional<String> read() {
        Map<String, Object> offset = context.storedOffset(key);
        VERSION.require(
                offset,
                found -> "The stored OAuth grant has format " + found
                        + ", which this release cannot read. Install the release that wrote it.");
        return Optional.ofNullable(offset.get(GRANT)).map(Object::toString);
    }

    @Override
    public void awaitWritable() {
        Cancellation.during(() -> {
            context.awaitRunning();
            context.checkpoint().awaitAcknowledged();
        });
    }

    /** Once Kafka has the record, even a task that fails next commits its offset on the way out. */
    @Override
    public void write(String sealed) {
        Cancellation.during(() -> context.emit(
                        IngestionResult.under(key).reaching(VERSION.stamp(Map.of(GRANT, sealed))))
                .awaitAcknowledged());
    }
}
