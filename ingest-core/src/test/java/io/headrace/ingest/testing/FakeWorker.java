package io.headrace.ingest.testing;

import io.headrace.ingest.parallel.Cancellation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.awaitility.Awaitility;

/** Connect in memory. The test's thread does the polling, and offsets outlive the tasks. */
public final class FakeWorker implements AutoCloseable {
    private static final RecordMetadata WRITTEN = new RecordMetadata(new TopicPartition("any", 0), 0, 0, 0, 0, 0);

    private final Map<Map<String, ?>, Map<String, Object>> offsets = new ConcurrentHashMap<>();
    private final AtomicInteger offsetReads = new AtomicInteger();
    private final List<SourceTask> tasks = new ArrayList<>();
    private final List<SourceRecord> written = new ArrayList<>();

    public void start(SourceTask task, Map<String, String> settings) {
        task.initialize(new Context(settings));
        tasks.add(task);
        task.start(settings);
    }

    /** Polls every task once, and commits what it returns with its offsets. A task's failure is thrown. */
    public void pump() throws InterruptedException {
        for (SourceTask task : tasks) {
            for (SourceRecord record : task.poll()) {
                offsets.put(record.sourcePartition(), Map.copyOf(record.sourceOffset()));
                acknowledge(task, record);
            }
            task.commit();
        }
    }

    public void pumpUntil(BooleanSupplier condition) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> {
                    if (condition.getAsBoolean()) {
                        return true;
                    }
                    pump();
                    return false;
                });
    }

    /** Writes a record to its topic and tells the task, without storing its offset. */
    public void acknowledge(SourceTask task, SourceRecord record) throws InterruptedException {
        written.add(record);
        task.commitRecord(record, WRITTEN);
    }

    /** Stores a record's offset, and tells the tasks of the commit. */
    public void store(SourceRecord record) {
        offsets.put(record.sourcePartition(), Map.copyOf(record.sourceOffset()));
        for (SourceTask task : tasks) {
            Cancellation.during(task::commit);
        }
    }

    /** How often the tasks have read the offset store. */
    public int offsetReads() {
        return offsetReads.get();
    }

    public List<SourceRecord> records(String topic) {
        return written.stream().filter(record -> record.topic().equals(topic)).toList();
    }

    /** The values of one kind of event on the status topic. */
    public List<Struct> events(String event) {
        return written.stream()
                .filter(record -> record.topic().endsWith("-status"))
                .map(record -> (Struct) record.value())
                .filter(value -> value.getString("event").equals(event))
                .toList();
    }

    /** The offset store itself, which a test may change. */
    public Map<Map<String, ?>, Map<String, Object>> offsets() {
        return offsets;
    }

    public void stopTasks() {
        tasks.forEach(SourceTask::stop);
        tasks.clear();
    }

    @Override
    public void close() {
        stopTasks();
    }

    private final class Context implements SourceTaskContext, OffsetStorageReader {
        private final Map<String, String> settings;

        Context(Map<String, String> settings) {
            this.settings = settings;
        }

        @Override
        public Map<String, String> configs() {
            return settings;
        }

        @Override
        public OffsetStorageReader offsetStorageReader() {
            return this;
        }

        @Override
        public PluginMetrics pluginMetrics() {
            throw new NoSuchMethodError("As on a worker before 4.1");
        }

        @Override
        public <T> Map<String, Object> offset(Map<String, T> partition) {
            return offsets.get(partition);
        }

        @Override
        public <T> Map<Map<String, T>, Map<String, Object>> offsets(Collection<Map<String, T>> partitions) {
            offsetReads.incrementAndGet();
            Map<Map<String, T>, Map<String, Object>> found = new HashMap<>();
            partitions.forEach(partition -> found.put(partition, offset(partition)));
            return found;
        }
    }
}
