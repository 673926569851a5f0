package io.headrace.testkit;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Partition;
import io.headrace.ingest.TriggerFunction;
import io.headrace.ingest.metrics.Metrics;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One task of a {@link SteppedWorker}. Its jobs run on the caller's thread, and their failures are thrown. Only
 * {@link #flush}, {@link #drain} and a job that waits for a receipt store offsets.
 *
 * <p>The task sets itself up at its first step. A set-up that pauses is waiting for another task: the step is skipped,
 * and the next one tries again.
 */
public final class WorkerTask {
    private static final int MOST_FLUSHES = 10_000;

    private final SteppedWorker worker;
    private final int index;
    private final int count;
    private final SteppedContext context;
    private @Nullable RegisteredJobs jobs;
    private boolean stopped;

    WorkerTask(SteppedWorker worker, int index, int count) {
        this.worker = worker;
        this.index = index;
        this.count = count;
        context = new SteppedContext(worker);
    }

    public boolean isSetUp() {
        return jobs != null;
    }

    public Metrics metrics() {
        return context.metrics();
    }

    /** The partitions of the batch jobs. */
    public List<Partition> batches() {
        return batchJobs().stream().map(batch -> batch.partition).toList();
    }

    /** Runs a repeated step once, or a streaming job until it pauses. A task that has none of this name does nothing. */
    public void step(String name) {
        setUp().ifPresent(registered -> {
            Optional.ofNullable(registered.steps.get(name)).ifPresent(step -> context.run(step, false));
            Optional.ofNullable(registered.loops.get(name)).ifPresent(loop -> context.run(loop, true));
        });
    }

    /** Runs the batch jobs that are due when a task starts. */
    public void startBatches() {
        for (RegisteredBatch batch : batchJobs()) {
            batch.requests.forEach((id, firing) -> runOnce(batch, id, firing.apply(now())));
            if (batch.runsAtEveryStart) {
                run(batch, new Firing.Start(now()));
            }
        }
        runIntervals();
    }

    /** Runs the batch jobs that have an interval, however much time has passed. */
    public void runIntervals() {
        for (RegisteredBatch batch : batchJobs()) {
            if (batch.hasInterval) {
                run(batch, new Firing.Interval(now()));
            }
        }
    }

    /** Runs the batch jobs that a firing selects. */
    public void fire(Firing firing) {
        selectedBy(firing).forEach(batch -> run(batch, firing));
    }

    /** Runs one batch job, whatever the firing selects. */
    public void fire(String partition, Firing firing) {
        setUp().ifPresent(registered -> run(
                requireNonNull(registered.batches.get(partition), () -> "No batch job is named " + partition), firing));
    }

    /** Asks the trigger functions that the task registered, and serves each trigger once. */
    public void checkTriggers() {
        for (TriggerFunction function :
                setUp().map(registered -> registered.triggers.values()).orElse(List.of())) {
            context.run(
                    () -> function.check().ifPresent(trigger -> {
                        Firing firing = new Firing.Triggered(trigger, now());
                        selectedBy(firing).forEach(batch -> runOnce(batch, firing.id(), firing));
                    }),
                    false);
        }
    }

    /** Has Kafka acknowledge all that was emitted. A transaction stores the offsets with it. */
    public void deliver() {
        context.producer().deliver();
    }

    /** Delivers all that was emitted, and stores its offsets. */
    public void flush() {
        context.producer().flush();
    }

    /** Flushes, then runs a step and flushes again until it emits no more: for rows that wait for a checkpoint. */
    public void drain(String step) {
        flush();
        for (int flushes = 0; isSetUp(); flushes++) {
            long before = context.emitted();
            step(step);
            flush();
            if (context.emitted() == before) {
                return;
            } else if (flushes == MOST_FLUSHES) {
                throw new AssertionError("The step " + step + " never stops emitting");
            }
        }
    }

    /** Ends a long standstill of the worker. A task that asked for it drops its queue, and sets itself up again. */
    public void thaw() {
        if (jobs != null && jobs.restartsAfterFreeze && !context.isExactlyOnce()) {
            context.producer().dropUndelivered();
            flush();
            closeJobs();
        }
    }

    /** Ends the task, after its producer has done what this kind of ending allows. */
    void end(Consumer<Producer> lastAct) {
        lastAct.accept(context.producer());
        stopped = true;
        closeJobs();
    }

    private void closeJobs() {
        if (jobs != null) {
            jobs.close();
            jobs = null;
        }
    }

    private Optional<RegisteredJobs> setUp() {
        if (stopped) {
            throw new IllegalStateException("This task has stopped. Use those of the latest start.");
        }
        if (jobs == null) {
            RegisteredJobs fresh = new RegisteredJobs(worker, context, index, count);
            try {
                if (context.run(() -> worker.setUp().register(fresh), true)) {
                    jobs = fresh;
                }
            } finally {
                if (jobs == null) {
                    fresh.close();
                }
            }
        }
        return Optional.ofNullable(jobs);
    }

    private List<RegisteredBatch> batchJobs() {
        return setUp().map(registered -> List.copyOf(registered.batches.values()))
                .orElse(List.of());
    }

    private Stream<RegisteredBatch> selectedBy(Firing firing) {
        return batchJobs().stream().filter(batch -> batch.selection.test(firing.partitions()));
    }

    private void runOnce(RegisteredBatch batch, String request, Firing firing) {
        Map<String, String> key = Map.of(
                "runner", request, "partition", batch.partition.name(), "task", batch.isInEveryTask ? "" + index : "");
        if (context.producer().latest(key).isEmpty()) {
            run(batch, firing);
            context.emit(IngestionResult.under(key).reaching(Map.of("completed", true)));
        }
    }

    private void run(RegisteredBatch batch, Firing firing) {
        context.run(() -> batch.job.run(requireNonNull(jobs).request(batch.partition, firing), context), false);
    }

    private Instant now() {
        return context.clock().instant();
    }
}
