package io.headrace.ingest.connect;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;

/** One result on its way to Kafka. Apart from its count of unsettled records, the {@link Outbox}'s lock guards it. */
final class Delivery {
    private final Outbox outbox;
    private final Map<String, String> sourcePartition;
    private final int dataRecords;
    private final long bytes;
    private final AtomicInteger unsettled = new AtomicInteger();
    private List<SourceRecord> records = List.of();
    private long sequence;

    Delivery(Outbox outbox, Map<String, String> stateKey, int dataRecords, long bytes) {
        this.outbox = outbox;
        this.sourcePartition = StoredState.sourcePartition(stateKey);
        this.dataRecords = dataRecords;
        this.bytes = bytes;
    }

    void load(long position, List<SourceRecord> content) {
        sequence = position;
        records = content;
        unsettled.set(content.size());
    }

    /** Gives up the records, so that a receipt does not keep them in memory. */
    List<SourceRecord> unload() {
        List<SourceRecord> content = records;
        records = List.of();
        return content;
    }

    void settle(boolean statusDropped) {
        if (statusDropped) {
            outbox.fail(new ConnectException("A transform dropped a record of the status topic, which carries the"
                    + " connector's progress. Give the transform a predicate that leaves the status topic alone."));
        } else if (unsettled.decrementAndGet() == 0) {
            outbox.acknowledge(this);
        }
    }

    boolean isSettled() {
        return unsettled.get() == 0;
    }

    Map<String, String> sourcePartition() {
        return sourcePartition;
    }

    int dataRecords() {
        return dataRecords;
    }

    long bytes() {
        return bytes;
    }

    long sequence() {
        return sequence;
    }
}
