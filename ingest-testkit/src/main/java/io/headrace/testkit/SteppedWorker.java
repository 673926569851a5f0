package io.headrace.testkit;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.connect.JobSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A Connect worker for one connector, with no thread and no waiting. The test decides which job runs next, when offsets
 * are flushed and when the worker dies.
 *
 * <pre>{@code
 * SteppedWorker worker = new SteppedWorker(DeliveryMode.AT_LEAST_ONCE, clock, settings, MyJobs::register);
 * worker.start(1).get(0).step("poll");
 * worker.crash(new SplittableRandom(1));
 * worker.start(2).forEach(task -> task.step("poll"));
 * assertThat(worker.broker().compacted("shop.orders")).hasSize(3);
 * }</pre>
 */
public final class SteppedWorker {
    private final WorkerClock clock;
    private final Map<String, String> settings;
    private final SetUp setUp;
    private final Broker broker = new Broker();
    private final OffsetStore offsets = new OffsetStore();
    private final Map<Map<String, String>, JobSettings> parsed = new HashMap<>();
    private DeliveryMode mode;
    private List<WorkerTask> tasks = List.of();
    private Consumer<IngestionResult> beforeEmit = result -> {};
    private boolean producerSlow;
    private boolean storeFull;

    /** Registers one task's jobs. */
    @FunctionalInterface
    public interface SetUp {
        void register(Jobs jobs) throws Exception;
    }

    /** A change to the map of settings reaches the tasks that are set up later. */
    public SteppedWorker(DeliveryMode mode, WorkerClock clock, Map<String, String> settings, SetUp setUp) {
        this.mode = mode;
        this.clock = clock;
        this.settings = settings;
        this.setUp = setUp;
    }

    /** Whether the payload store refuses every payload. */
    public void storeFull(boolean full) {
        storeFull = full;
    }

    boolean isStoreFull() {
        return storeFull;
    }

    public Broker broker() {
        return broker;
    }

    public OffsetStore offsets() {
        return offsets;
    }

    public WorkerClock clock() {
        return clock;
    }

    public DeliveryMode mode() {
        return mode;
    }

    /** Takes effect at the next start. */
    public void mode(DeliveryMode other) {
        mode = other;
    }

    public List<WorkerTask> tasks() {
        return tasks;
    }

    /** While it is slow, an at-least-once producer delivers only when a job or the test waits for it. */
    public void slowProducer(boolean slow) {
        producerSlow = slow;
    }

    /** Shows each result to a listener first. If that throws, the job gets the failure and nothing is emitted. */
    public void beforeEmit(Consumer<IngestionResult> listener) {
        beforeEmit = listener;
    }

    /** Stops the running tasks cleanly, and makes new ones. */
    public List<WorkerTask> start(int taskCount) {
        stop();
        tasks = IntStream.range(0, taskCount)
                .mapToObj(index -> new WorkerTask(this, index, taskCount))
                .toList();
        return tasks;
    }

    /** Stores all that was emitted. What the jobs only held in memory is lost. */
    public void stop() {
        endTasks(Producer::flush);
    }

    /** Leaves topics and offsets as a kill at any moment since the last flush could have, or in the midst of one. */
    public void crash(RandomGenerator random) {
        endTasks(producer -> producer.crash(random));
    }

    /** A kill just before the next flush: the topics keep what was delivered, and no further offset is stored. */
    public void crashBeforeFlush() {
        endTasks(Producer::forget);
    }

    /** The records that reach their topics during an action. */
    public List<IngestionRecord> sentBy(Runnable action) {
        int before = broker.log().size();
        action.run();
        return List.copyOf(broker.log().subList(before, broker.log().size()));
    }

    private void endTasks(Consumer<Producer> lastAct) {
        tasks.forEach(task -> task.end(lastAct));
        tasks = List.of();
    }

    Map<String, String> settings() {
        return settings;
    }

    JobSettings parsed(Map<String, String> given) {
        return parsed.computeIfAbsent(given, JobSettings::from);
    }

    SetUp setUp() {
        return setUp;
    }

    boolean isProducerSlow() {
        return producerSlow;
    }

    void beforeEmitting(IngestionResult result) {
        beforeEmit.accept(result);
    }
}
