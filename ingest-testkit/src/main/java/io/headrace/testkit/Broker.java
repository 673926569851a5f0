package io.headrace.testkit;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.StatusEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/** Topics in memory, as a consumer of committed records sees them. */
public final class Broker {
    private final Map<String, Topic> topics = new HashMap<>();
    private final List<IngestionRecord> log = new ArrayList<>();
    private final List<StatusEvent> events = new ArrayList<>();
    private final List<Consumer<IngestionRecord>> recordListeners = new ArrayList<>();
    private final List<Consumer<StatusEvent>> eventListeners = new ArrayList<>();
    private int partitions = 3;

    private static final class Topic {
        final long[] ends;
        final Map<Object, IngestionRecord> latest = new LinkedHashMap<>();

        Topic(int partitions) {
            ends = new long[partitions];
        }
    }

    /** Sets the number of partitions of the topics that are created from now on. */
    public void partitions(int count) {
        partitions = count;
    }

    /** Every record written, in order, also to topics since deleted. A test may clear it. */
    public List<IngestionRecord> log() {
        return log;
    }

    /** The news on the status topic. A test may clear it. */
    public List<StatusEvent> events() {
        return events;
    }

    /** The listener sees each record just before its topic does. */
    public void onRecord(Consumer<IngestionRecord> listener) {
        recordListeners.add(listener);
    }

    public void onEvent(Consumer<StatusEvent> listener) {
        eventListeners.add(listener);
    }

    public Set<String> topics() {
        return new TreeSet<>(topics.keySet());
    }

    /** What compaction leaves of a topic: by key, the last record, unless that is a tombstone. */
    public Map<Object, IngestionRecord> compacted(String topic) {
        Topic found = topics.get(topic);
        return found == null ? Map.of() : Collections.unmodifiableMap(found.latest);
    }

    /** Deletes a topic. Its next record creates it again, with positions that start from zero. */
    public void recreate(String topic) {
        topics.remove(topic);
    }

    /** Drops every record and keeps the positions, as retention does. */
    public void expire() {
        log.clear();
        topics.values().forEach(topic -> topic.latest.clear());
    }

    RecordMetadata append(IngestionRecord record) {
        recordListeners.forEach(listener -> listener.accept(record));
        log.add(record);
        Topic topic = topics.computeIfAbsent(record.topic(), name -> new Topic(partitions));
        Object key = record.key();
        if (key != null && record.value() == null && record.payload() == null) {
            topic.latest.remove(key);
        } else if (key != null) {
            topic.latest.put(key, record);
        }
        // A Struct's own hash code changes with each JVM.
        int partition = Math.floorMod(String.valueOf(key).hashCode(), topic.ends.length);
        return new RecordMetadata(new TopicPartition(record.topic(), partition), topic.ends[partition]++, 0, 0, 0, 0);
    }

    void announce(StatusEvent event) {
        events.add(event);
        eventListeners.forEach(listener -> listener.accept(event));
    }
}
