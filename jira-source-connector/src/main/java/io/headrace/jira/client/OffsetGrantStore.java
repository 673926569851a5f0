package io.headrace.jira.client;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.OffsetVersion;
import io.headrace.ingest.parallel.Cancellation;
import java.util.Map;
import java.util.Optional;

/** Keeps the encrypted grant in the connector's offsets, under a key of its own that the first task writes. */
record OffsetGrantStore(Jobs jobs) implements GrantStore {
    private static final Map<String, String> STATE_KEY = Map.of("state", "oauth");
    private static final OffsetVersion VERSION = new OffsetVersion(1);
    private static final String GRANT = "grant";

    @Override
    public boolean isWriter() {
        return jobs.taskIndex() == 0;
    }

    @Override
    public Optional<String> read() {
        Map<String, Object> offset = jobs.context().storedOffset(STATE_KEY);
        VERSION.require(
                offset,
                found -> "The stored OAuth grant has format " + found
                        + ", which this release cannot read. Install the release that wrote it.");
        return Optional.ofNullable(offset.get(GRANT)).map(Object::toString);
    }

    /** Once Kafka has the record, even a task that fails next commits its offset on the way out. */
    @Override
    public void write(String sealed) {
        Cancellation.during(() -> jobs.context()
                .emit(IngestionResult.under(STATE_KEY).reaching(VERSION.stamp(Map.of(GRANT, sealed))))
                .awaitAcknowledged());
    }
}
