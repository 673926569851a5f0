package io.headrace.ingest.runtime;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.metrics.Phase;
import io.headrace.ingest.payload.ClaimCheck;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;

/** One set-up of a task: the context of its jobs, with their threads and queue. After a freeze there is a new one. */
final class RunnerContext implements JobContext {
    /** How often a pause looks at the clock, which a test may move. */
    private static final Duration GLANCE = Duration.ofMillis(50);

    private final TaskSettings task;
    private final Metrics metrics;
    private final Clocks clocks;
    private final Outbox outbox;
    private final Lifetime lifetime;
    private final StoredState state;
    private final Emitter emitter;
    private final StorageWatch storage;
    private final FreezeWatch freezes;
    private final PauseWatch pauses;
    private volatile boolean restartsAfterFreeze;

    RunnerContext(TaskSettings task, SourceTaskContext worker, Metrics metrics, Clocks clocks, PauseWatch pauses) {
        this.pauses = pauses;
        this.task = task;
        this.metrics = metrics;
        this.clocks = clocks;
        Outbox queue = new Outbox(task.shared().queueBytes(), metrics);
        outbox = queue;
        lifetime = new Lifetime(task.toString(), failure -> queue.fail(fatal(failure)));
        Optional<ClaimCheck> claimCheck = ClaimCheck.open(task.shared().payloads(), metrics, this::awaitRunning);
        claimCheck.ifPresent(lifetime::closeOnStop);
        state = new StoredState(worker.offsetStorageReader());
        emitter = new Emitter(task, outbox, state, claimCheck, clocks.wall());
        storage = new StorageWatch(task.index(), emitter, outbox, state);
        freezes = new FreezeWatch(clocks.nanoTime());
    }

    /** Never a RetriableException, which the worker would answer by polling again for ever. */
    private static ConnectException fatal(Throwable failure) {
        return new ConnectException(Objects.toString(failure.getMessage(), failure.toString()), failure);
    }

    void start(Runner.SetUp setUp) {
        metrics.phase(Phase.STARTING);
        lifetime.spawn("storage", storage::run);
        if (!task.isExactlyOnce()) {
            lifetime.spawn("freeze-watch", freezes::tickUntilFrozen);
        }
        lifetime.spawn("dispatcher", () -> {
            JobRegistry jobs = new JobRegistry(task, this, lifetime);
            awaitRunning();
            setUp.register(jobs);
            awaitRunning();
            jobs.run();
        });
    }

    void restartAfterFreeze() {
        restartsAfterFreeze = !task.isExactlyOnce();
    }

    /** What may be sent. After a freeze that the jobs asked to be restarted for, the outbox is closed instead. */
    List<SourceRecord> take(Duration timeout) throws InterruptedException {
        return outbox.take(timeout, () -> restartsAfterFreeze && freezes.hasFrozen());
    }

    Outbox outbox() {
        return outbox;
    }

    void workerCommitted() {
        storage.workerCommitted();
    }

    void end() {
        outbox.close();
        storage.wakeWaiters();
        lifetime.end();
    }

    @Override
    public Receipt emit(IngestionResult result) throws InterruptedException {
        return storage.emit(result);
    }

    @Override
    public Map<Map<String, String>, Map<String, Object>> storedOffsets(Collection<Map<String, String>> stateKeys) {
        return state.read(stateKeys);
    }

    IngestionRequest request(Partition partition, Parameters defaults, Firing firing) {
        return new IngestionRequest(partition, state.latest(partition.stateKey()), defaults.forFiring(firing), firing);
    }

    @Override
    public boolean isExactlyOnce() {
        return task.isExactlyOnce();
    }

    @Override
    public Receipt checkpoint() throws InterruptedException {
        return storage.checkpoint();
    }

    @Override
    public InstantSource steadyClock() {
        return clocks.steady();
    }

    @Override
    public Executor executor(String name) {
        return lifetime.pool(name);
    }

    @Override
    public Clock clock() {
        return clocks.wall();
    }

    @Override
    public void pause(Duration duration) throws InterruptedException {
        pauseUntil(clocks.steady().instant().plus(duration));
    }

    void pauseUntil(Instant end) throws InterruptedException {
        for (Instant now = clocks.steady().instant();
                now.isBefore(end);
                now = clocks.steady().instant()) {
            outbox.requireOpen();
            Thread.sleep(Math.min(Duration.between(now, end).toMillis() + 1, GLANCE.toMillis()));
        }
        awaitRunning();
    }

    @Override
    public void awaitRunning() throws InterruptedException {
        outbox.requireOpen();
        while (pauses.isPaused()) {
            Thread.sleep(GLANCE.toMillis());
            outbox.requireOpen();
        }
    }

    @Override
    public InstantSource runningClock() {
        return () -> clocks.steady().instant().minus(pauses.total());
    }

    @Override
    public Metrics metrics() {
        return metrics;
    }

    @Override
    public boolean storesPayloads() {
        return emitter.storesPayloads();
    }

    @Override
    public Pointer store(Payload payload) throws InterruptedException {
        return emitter.store(payload);
    }

    @Override
    public Hook onStop(AutoCloseable cancel) {
        return lifetime.onStop(cancel);
    }
}
