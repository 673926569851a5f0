package io.headrace.ingest.runtime;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.payload.ClaimCheck;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Turns results into Connect's records, each with an offset that is safe to restart from. */
final class Emitter {
    /** What a record costs in heap beyond its content. */
    private static final long RECORD_OVERHEAD_BYTES = 256;

    private final TaskSettings task;
    private final Outbox outbox;
    private final StoredState state;
    private final Optional<ClaimCheck> claimCheck;
    private final StatusTopic statusTopic;
    private final Clock clock;

    Emitter(TaskSettings task, Outbox outbox, StoredState state, Optional<ClaimCheck> claimCheck, Clock clock) {
        this.clock = clock;
        this.task = task;
        this.outbox = outbox;
        this.state = state;
        this.claimCheck = claimCheck;
        this.statusTopic = new StatusTopic(task);
    }

    boolean storesPayloads() {
        return claimCheck.isPresent();
    }

    Pointer store(Payload payload) throws InterruptedException {
        return claimCheck().storePromptly(payload);
    }

    private ClaimCheck claimCheck() {
        return claimCheck.orElseThrow(
                () -> new ConnectException("A record has a payload, but payload.store is not set. Set it."));
    }

    Delivery emit(IngestionResult result, Delivery.Turn turn) throws InterruptedException {
        Instant time = result.executionTime().orElseGet(clock::instant);
        Long timestamp = time.toEpochMilli();
        List<IngestionRecord> data = result.records();
        Optional<IngestionRecord> status = statusEvent(result).map(event -> statusTopic.record(event, time));
        Map<String, Object> previous =
                data.size() > 1 ? result.previousOffset().orElseGet(() -> state.latest(result.stateKey())) : Map.of();

        Delivery delivery = new Delivery(outbox, result, turn, bytes(result, status));
        List<SourceRecord> records = new ArrayList<>(data.size() + 1);
        // A transform may change a record's headers in place. Without one, records in a row can share theirs.
        boolean shares = !task.hasTransforms();
        Map<String, String> lastOwn = null;
        ConnectHeaders headers = null;
        for (IngestionRecord given : data) {
            IngestionRecord record = withPayloadStored(given);
            Map<String, Object> offset = records.size() == data.size() - 1 ? result.offset() : previous;
            if (!shares || !record.headers().equals(lastOwn)) {
                lastOwn = record.headers();
                headers = headers(result, lastOwn);
            }
            records.add(new TrackedRecord(delivery, offset, record, timestamp, headers, false));
        }
        status.ifPresent(
                record -> records.add(new TrackedRecord(delivery, result.offset(), record, timestamp, null, true)));
        outbox.put(delivery, records);
        state.noteEmitted(result);
        return delivery;
    }

    /**
     * A record that a transform drops loses its offset, and an exactly-once worker says so only after it has committed.
     * So where there are transforms, every result ends with a status record that repeats the offset.
     */
    private Optional<StatusEvent> statusEvent(IngestionResult result) {
        return result.event().isEmpty() && (result.records().isEmpty() || task.hasTransforms())
                ? Optional.of(StatusTopic.progressOf(result.stateKey()))
                : result.event();
    }

    private static long bytes(IngestionResult result, Optional<IngestionRecord> status) {
        long bytes = RECORD_OVERHEAD_BYTES + status.map(IngestionRecord::size).orElse(0);
        for (Object value : result.offset().values()) {
            bytes += value.toString().length();
        }
        for (IngestionRecord record : result.records()) {
            bytes += RECORD_OVERHEAD_BYTES + record.size();
        }
        return bytes;
    }

    private IngestionRecord withPayloadStored(IngestionRecord record) throws InterruptedException {
        IngestionRecord.PendingPayload payload = record.payload();
        if (payload == null) {
            return record;
        }
        Pointer pointer = claimCheck().store(payload.content());
        Map<String, String> headers = new LinkedHashMap<>(record.headers());
        headers.putAll(pointer.toHeaders());
        Object value = payload.value().apply(pointer);
        return new IngestionRecord(
                record.topic(),
                record.keySchema(),
                record.key(),
                record.valueSchema(),
                value,
                headers,
                record.size(),
                null);
    }

    private static @Nullable ConnectHeaders headers(IngestionResult result, Map<String, String> own) {
        if (result.headers().isEmpty() && own.isEmpty()) {
            return null;
        }
        ConnectHeaders headers = new ConnectHeaders();
        result.headers().forEach(headers::addString);
        own.forEach(headers::addString);
        return headers;
    }
}
