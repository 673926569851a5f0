package io.headrace.ingest;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Records, and the offset that is safe once they are in Kafka. A result is never divided between polls, so an
 * exactly-once worker commits it as a whole. Without records, the offset travels on the status topic, once Kafka has
 * every earlier record.
 *
 * @param stateKey what the offset is stored under: Connect's source partition
 * @param offset strings, numbers and booleans; whole numbers become Long and others Double, as they do in storage
 * @param previousOffset what all records but the last carry; by default the key's last offset, emitted or stored
 * @param headers added to every record
 * @param executionTime when the records were read, which is their timestamp; by default when they are emitted
 * @param event sent to the status topic after the records
 * @param independent whether the offset says nothing of other keys' records, so that it need not wait for them
 * @param listener told where Kafka put each record
 */
public record IngestionResult(
        Map<String, String> stateKey,
        List<IngestionRecord> records,
        Map<String, Object> offset,
        Optional<Map<String, Object>> previousOffset,
        Map<String, String> headers,
        Optional<Instant> executionTime,
        Optional<StatusEvent> event,
        boolean independent,
        Optional<WriteListener> listener) {
    /** Called on the worker's threads, in any order, so it must be quick. */
    @FunctionalInterface
    public interface WriteListener {
        /**
         * Kafka has acknowledged a record.
         *
         * @param topic the one that the job named, which a transform may have changed since
         */
        void written(String topic, RecordMetadata position);
    }

    /** An offset that outgrows a Kafka record is silently never stored by an at-least-once worker. */
    private static final int MAX_OFFSET_CHARACTERS = 900_000;

    public IngestionResult {
        stateKey = Map.copyOf(stateKey);
        records = List.copyOf(records);
        offset = asStored(offset);
        previousOffset = previousOffset.map(IngestionResult::asStored);
    }

    public static Builder under(Map<String, String> stateKey) {
        return new Builder(stateKey);
    }

    private static Map<String, Object> asStored(Map<String, ?> offset) {
        Map<String, Object> stored = new TreeMap<>();
        offset.forEach((name, value) -> stored.put(name, asStored(name, value)));
        long size = stored.values().stream()
                .mapToLong(value -> value.toString().length())
                .sum();
        if (size > MAX_OFFSET_CHARACTERS) {
            throw new IllegalArgumentException("An offset of " + size + " characters is over the limit of "
                    + MAX_OFFSET_CHARACTERS + ". Spread the state over several keys.");
        }
        return Collections.unmodifiableMap(stored);
    }

    private static Object asStored(String name, @Nullable Object value) {
        if (value instanceof String || value instanceof Boolean || value instanceof Long) {
            return value;
        } else if (value instanceof Integer number) {
            return number.longValue();
        } else if (value instanceof Double number && Double.isFinite(number)) {
            return number;
        }
        throw new IllegalArgumentException("Connect cannot store the offset's entry '" + name
                + "'. Use a String, Boolean, Integer, Long or finite Double, and leave out nulls.");
    }

    /** Leaves out the offsets, which can be large or secret. */
    @Override
    public String toString() {
        return records.size() + " records under " + stateKey;
    }

    public static final class Builder {
        private final Map<String, String> stateKey;
        private final List<IngestionRecord> records = new ArrayList<>();
        private final Map<String, String> headers = new LinkedHashMap<>();
        private Optional<Map<String, Object>> previousOffset = Optional.empty();
        private Optional<Instant> executionTime = Optional.empty();
        private Optional<StatusEvent> event = Optional.empty();
        private boolean independent;
        private Optional<WriteListener> listener = Optional.empty();

        private Builder(Map<String, String> stateKey) {
            this.stateKey = stateKey;
        }

        public Builder add(IngestionRecord record) {
            records.add(record);
            return this;
        }

        public Builder addAll(Collection<IngestionRecord> more) {
            records.addAll(more);
            return this;
        }

        public Builder header(String name, String text) {
            headers.put(name, text);
            return this;
        }

        /**
         * Names the previous offset, empty if there is none, so that the runner need remember nothing about the key.
         * Do so for every result of a key or for none.
         */
        public Builder after(Map<String, ?> offset) {
            previousOffset = Optional.of(Collections.unmodifiableMap(offset));
            return this;
        }

        public Builder executedAt(Instant time) {
            executionTime = Optional.of(time);
            return this;
        }

        public Builder announcing(StatusEvent news) {
            event = Optional.of(news);
            return this;
        }

        /** Lets a result without records go in its turn, and not wait until Kafka has the records of other keys. */
        public Builder independent() {
            independent = true;
            return this;
        }

        public Builder onWritten(WriteListener positions) {
            listener = Optional.of(positions);
            return this;
        }

        /** Completes the result with the offset that is safe after it. An empty offset clears the key's state. */
        public IngestionResult reaching(Map<String, ?> offset) {
            return new IngestionResult(
                    stateKey,
                    records,
                    Collections.unmodifiableMap(offset),
                    previousOffset,
                    Map.copyOf(headers),
                    executionTime,
                    event,
                    independent,
                    listener);
        }
    }
}
