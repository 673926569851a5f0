package io.headrace.ingest.runtime;

import io.headrace.ingest.IngestionResult;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** One result on its way to Kafka. Apart from its count of unsettled records, the {@link Outbox}'s lock guards it. */
final class Delivery {
    /** What a result waits for before the worker gets it. */
    enum Turn {
        /** Only the earlier results of its key. */
        IN_ORDER,
        /** As {@link #IN_ORDER}, and no later result passes it. */
        STRICTLY_IN_ORDER,
        /** Kafka's acknowledgement of every earlier data record. */
        AFTER_DATA,
        /** Kafka's acknowledgement of every earlier result. */
        AFTER_EVERYTHING;

        static Turn of(IngestionResult result) {
            if (result.independent()) {
                return STRICTLY_IN_ORDER;
            }
            return result.records().isEmpty() ? AFTER_DATA : IN_ORDER;
        }
    }

    private final Outbox outbox;
    private final Turn turn;
    private final IngestionResult.@Nullable WriteListener listener;
    private final Map<String, String> sourcePartition;
    private final int dataRecords;
    private final long bytes;
    private final AtomicInteger unsettled = new AtomicInteger();
    private List<SourceRecord> records = List.of();
    private long sequence;

    Delivery(Outbox outbox, IngestionResult result, Turn turn, long bytes) {
        this.turn = turn;
        this.listener = result.listener().orElse(null);
        this.outbox = outbox;
        this.sourcePartition = StoredState.sourcePartition(result.stateKey());
        this.dataRecords = result.records().size();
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

    void noteWritten(String topic, RecordMetadata position) {
        if (listener != null && position.hasOffset()) {
            listener.written(topic, position);
        }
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

    Turn turn() {
        return turn;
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
