package io.headrace.testkit;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Receipt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.apache.kafka.clients.producer.RecordMetadata;

/** The way of one task's results into the topics and the offset store, and what a crash leaves of them. */
final class Producer {
    private static final Map<String, String> CHECKPOINT = Map.of("runner", "checkpoint");

    private final Broker broker;
    private final Map<Map<String, String>, Map<String, Object>> offsets;
    private final boolean transactional;
    private final List<Pending> unstored = new ArrayList<>();
    /** How many of the unstored results are wholly in their topics. */
    private int delivered;

    Producer(Broker broker, OffsetStore offsets, DeliveryMode mode) {
        this.broker = broker;
        this.offsets = offsets.stored();
        this.transactional = mode.isTransactional();
    }

    Receipt add(IngestionResult result) {
        Pending pending = new Pending(result);
        unstored.add(pending);
        return pending;
    }

    Receipt checkpoint() {
        return add(IngestionResult.under(CHECKPOINT).reaching(Map.of()));
    }

    /** The last offset emitted under a key, or else the stored one. */
    Map<String, Object> latest(Map<String, String> key) {
        return unstored.stream()
                .filter(pending -> pending.result.stateKey().equals(key))
                .map(pending -> pending.result.offset())
                .reduce(offsets.getOrDefault(key, Map.of()), (earlier, later) -> later);
    }

    /** Has Kafka acknowledge everything, which in a transaction stores the offsets too. */
    void deliver() {
        if (transactional) {
            flush();
        } else {
            writeAll();
        }
    }

    void flush() {
        writeAll();
        for (Pending pending : unstored) {
            store(pending.result.stateKey(), pending.result.offset());
            pending.stored = true;
        }
        forget();
    }

    /** Drops what Kafka does not have yet. */
    void dropUndelivered() {
        unstored.subList(delivered, unstored.size()).clear();
    }

    /** Drops all that is not stored. */
    void forget() {
        unstored.clear();
        delivered = 0;
    }

    /** Leaves topics and offsets as a kill at any moment since the last flush could have. */
    void crash(RandomGenerator random) {
        int sent = random.nextInt(delivered, unstored.size() + 1);
        if (transactional) {
            commitSome(sent, random);
        } else {
            flushInPart(sent, random);
        }
    }

    /** The queue holds bare state back until earlier records are acknowledged, and lets those of other keys pass it. */
    private void commitSome(int sent, RandomGenerator random) {
        unstored.subList(sent, unstored.size()).clear();
        Set<Map<String, String>> held = new HashSet<>();
        unstored.subList(random.nextInt(sent + 1), sent).removeIf(pending -> {
            if (pending.result.records().isEmpty() && !pending.result.independent()) {
                held.add(pending.result.stateKey());
            }
            return held.contains(pending.result.stateKey());
        });
        flush();
    }

    /** Each key keeps its stored offset, or gets any later one that had reached Kafka. */
    private void flushInPart(int sent, RandomGenerator random) {
        writeUpTo(sent);
        Map<Map<String, String>, List<Map<String, Object>>> versions = new LinkedHashMap<>();
        Set<Map<String, String>> blocked = new HashSet<>();
        for (int index = 0; index < unstored.size(); index++) {
            IngestionResult result = unstored.get(index).result;
            List<Map<String, Object>> ofKey = versions.computeIfAbsent(result.stateKey(), key -> new ArrayList<>());
            boolean waitsForNothing = result.independent() && result.records().isEmpty();
            if (index < sent || (waitsForNothing && !blocked.contains(result.stateKey()))) {
                ofKey.add(result.offset());
            } else {
                blocked.add(result.stateKey());
            }
            if (index == sent && result.records().size() > 1) {
                int records = random.nextInt(result.records().size());
                write(result, records);
                result.previousOffset().filter(previous -> records > 0).ifPresent(ofKey::add);
            }
        }
        // Most kills come between two flushes.
        if (random.nextBoolean()) {
            versions.forEach((key, ofKey) -> {
                int version = random.nextInt(ofKey.size() + 1);
                if (version < ofKey.size()) {
                    store(key, ofKey.get(version));
                }
            });
        }
        forget();
    }

    private void store(Map<String, String> key, Map<String, Object> offset) {
        if (!key.equals(CHECKPOINT)) {
            offsets.put(key, offset);
        }
    }

    private void writeAll() {
        writeUpTo(unstored.size());
    }

    private void writeUpTo(int results) {
        while (delivered < results) {
            Pending pending = unstored.get(delivered++);
            write(pending.result, pending.result.records().size());
            pending.result.event().ifPresent(broker::announce);
            pending.acknowledged = true;
        }
    }

    private void write(IngestionResult result, int records) {
        for (IngestionRecord record : result.records().subList(0, records)) {
            RecordMetadata position =
                    broker.append(result.headers().isEmpty() ? record : record.withHeaders(result.headers()));
            result.listener().ifPresent(listener -> listener.written(record.topic(), position));
        }
    }

    private final class Pending implements Receipt {
        final IngestionResult result;
        boolean acknowledged;
        boolean stored;

        Pending(IngestionResult result) {
            this.result = result;
        }

        @Override
        public boolean isAcknowledged() {
            return acknowledged;
        }

        @Override
        public void awaitAcknowledged() {
            if (!acknowledged) {
                deliver();
            }
        }

        @Override
        public boolean isStored() {
            return stored;
        }

        @Override
        public void awaitStored() {
            if (!stored) {
                flush();
            }
        }
    }
}
