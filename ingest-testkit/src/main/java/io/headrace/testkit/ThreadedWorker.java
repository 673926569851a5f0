package io.headrace.testkit;

import io.headrace.ingest.IngestionRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;

/**
 * A worker that runs real tasks, with their own threads and queue. A thread for each task polls it. The test's thread
 * plays Kafka: it decides when records are acknowledged, when offsets are flushed and when the worker dies.
 */
public final class ThreadedWorker implements AutoCloseable {
    private static final long PATIENCE_MILLIS = 20;

    private final DeliveryMode mode;
    private final IntFunction<List<Map<String, String>>> taskSettings;
    private final Supplier<SourceTask> newTask;
    private final Broker broker = new Broker();
    /** Locked wherever a transaction must show as a whole. */
    private final Map<Map<String, ?>, Map<String, Object>> offsets = new ConcurrentHashMap<>();

    private final Map<SourceTask, Thread> pollers = new LinkedHashMap<>();
    private final BlockingQueue<Batch> inFlight = new LinkedBlockingQueue<>();
    private final List<SourceRecord> unflushed = new ArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean running;

    private record Batch(SourceTask task, List<SourceRecord> records) {}

    /** Takes the settings of each task for a {@code tasks.max} as the connector gives them. */
    public ThreadedWorker(
            DeliveryMode mode, IntFunction<List<Map<String, String>>> taskSettings, Supplier<SourceTask> newTask) {
        this.mode = mode;
        this.taskSettings = taskSettings;
        this.newTask = newTask;
    }

    /** Only for the test's thread. The status topic is a topic like any other here. */
    public Broker broker() {
        return broker;
    }

    public DeliveryMode mode() {
        return mode;
    }

    /** Stops the running tasks cleanly, and starts new ones. */
    public void start(int maxTasks) throws InterruptedException {
        stop();
        running = true;
        for (Map<String, String> settings : taskSettings.apply(maxTasks)) {
            SourceTask task = newTask.get();
            task.initialize(new TaskContext(settings));
            task.start(settings);
            Thread poller = new Thread(() -> poll(task), "testkit-poller");
            poller.setDaemon(true);
            pollers.put(task, poller);
            poller.start();
        }
    }

    /** Writes and acknowledges the polled records, after a short wait if there are none. A task's failure is thrown. */
    public void deliver() throws InterruptedException {
        if (failure.get() != null) {
            throw new AssertionError("A task failed: " + failure.get(), failure.get());
        }
        for (Batch batch = inFlight.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
                batch != null;
                batch = inFlight.poll()) {
            write(batch.task(), batch.records());
        }
    }

    /** Stores the offsets of all that was acknowledged. */
    public void flush() throws InterruptedException {
        unflushed.forEach(this::store);
        unflushed.clear();
        for (SourceTask task : pollers.keySet()) {
            task.commit();
        }
    }

    /** Writes what the tasks have handed over, and stores its offsets. What is still in their queues is lost. */
    public void stop() throws InterruptedException {
        for (Batch batch : endTasks()) {
            write(batch.task(), batch.records());
        }
        flush();
    }

    /** Keeps some of the first records in flight. Without transactions, each key keeps any of its unflushed offsets. */
    public void crash(RandomGenerator random) throws InterruptedException {
        List<Batch> batches = endTasks();
        int whole = random.nextInt(batches.size() + 1);
        for (Batch batch : batches.subList(0, whole)) {
            write(batch.task(), batch.records());
        }
        if (whole < batches.size() && !mode.isTransactional()) {
            List<SourceRecord> cut = batches.get(whole).records();
            write(batches.get(whole).task(), cut.subList(0, random.nextInt(cut.size())));
        }
        if (random.nextBoolean()) {
            unflushed.stream().filter(record -> random.nextBoolean()).forEach(this::store);
        }
        unflushed.clear();
    }

    @Override
    public void close() {
        running = false;
        pollers.keySet().forEach(SourceTask::stop);
    }

    private List<Batch> endTasks() throws InterruptedException {
        close();
        for (Thread poller : pollers.values()) {
            poller.join();
        }
        pollers.clear();
        List<Batch> batches = new ArrayList<>();
        inFlight.drainTo(batches);
        return batches;
    }

    private void poll(SourceTask task) {
        try {
            while (running) {
                List<SourceRecord> records = task.poll();
                if (records != null && !records.isEmpty()) {
                    inFlight.add(new Batch(task, records));
                }
            }
        } catch (InterruptedException | RuntimeException | Error thrown) {
            failure.compareAndSet(null, thrown);
        }
    }

    private void write(SourceTask task, List<SourceRecord> records) throws InterruptedException {
        List<RecordMetadata> positions = new ArrayList<>();
        for (SourceRecord record : records) {
            Map<String, String> headers = new LinkedHashMap<>();
            record.headers().forEach(header -> headers.put(header.key(), String.valueOf(header.value())));
            positions.add(broker.append(new IngestionRecord(
                    record.topic(),
                    record.keySchema(),
                    record.key(),
                    record.valueSchema(),
                    record.value(),
                    headers,
                    0,
                    null)));
        }
        if (mode.isTransactional()) {
            synchronized (offsets) {
                records.forEach(this::store);
            }
        } else {
            unflushed.addAll(records);
        }
        for (int index = 0; index < records.size(); index++) {
            task.commitRecord(records.get(index), positions.get(index));
        }
        if (mode.isTransactional()) {
            task.commit();
        }
    }

    private void store(SourceRecord record) {
        if (record.sourcePartition() != null) {
            offsets.compute(
                    record.sourcePartition(),
                    (key, old) -> record.sourceOffset() == null ? null : Map.copyOf(record.sourceOffset()));
        }
    }

    private final class TaskContext implements SourceTaskContext, OffsetStorageReader {
        private final Map<String, String> settings;

        TaskContext(Map<String, String> settings) {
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
        public <T> @Nullable Map<String, Object> offset(Map<String, T> partition) {
            return offsets(List.of(partition)).get(partition);
        }

        @Override
        public <T> Map<Map<String, T>, Map<String, Object>> offsets(Collection<Map<String, T>> partitions) {
            Map<Map<String, T>, Map<String, Object>> found = new HashMap<>();
            synchronized (offsets) {
                partitions.forEach(partition -> found.put(partition, offsets.get(partition)));
            }
            return found;
        }
    }
}
