package io.headrace.ingest.runtime;

import io.headrace.ingest.IngestionRecord;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** A record that reports back to its result when the worker is done with it. */
final class TrackedRecord extends SourceRecord {
    private final Delivery delivery;
    private final boolean status;

    TrackedRecord(
            Delivery delivery,
            Map<String, ?> offset,
            IngestionRecord record,
            Long timestamp,
            @Nullable Iterable<Header> headers,
            boolean status) {
        super(
                delivery.sourcePartition(),
                offset,
                record.topic(),
                null,
                record.keySchema(),
                record.key(),
                record.valueSchema(),
                record.value(),
                timestamp,
                headers);
        this.delivery = delivery;
        this.status = status;
    }

    /** The worker has written the record, or a transform has dropped it. */
    void settle(@Nullable RecordMetadata position) {
        if (position != null && !status) {
            delivery.noteWritten(topic(), position);
        }
        delivery.settle(status && position == null);
    }

    /**
     * An exactly-once worker keeps uncommitted records in a hash map. Compared by content, identical rows would be
     * acknowledged only once, and each record would be hashed with its whole schema.
     */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    /** The worker logs a record that fails, and an offset can be secret. */
    @Override
    public String toString() {
        return "record for " + topic() + " under " + sourcePartition();
    }
}
