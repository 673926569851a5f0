package io.headrace.ingest.runtime;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.StreamingJob;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.TriggerFunction;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Phase;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Collects a task's jobs during set-up, then sets them going. */
final class JobRegistry implements Jobs {
    private final TaskSettings task;
    private final RunnerContext context;
    private final Lifetime lifetime;
    private final Map<String, BatchPartition> batches = new LinkedHashMap<>();
    private final Map<Partition, StreamingJob> streams = new LinkedHashMap<>();
    private final Map<String, Step> repeated = new LinkedHashMap<>();
    private final Map<String, TriggerFunction> functions = new LinkedHashMap<>();

    JobRegistry(TaskSettings task, RunnerContext context, Lifetime lifetime) {
        this.task = task;
        this.context = context;
        this.lifetime = lifetime;
    }

    @Override
    public Map<String, String> settings() {
        return task.all();
    }

    @Override
    public int taskIndex() {
        return task.index();
    }

    @Override
    public int taskCount() {
        return task.count();
    }

    @Override
    public String topic(String name) {
        return task.shared().topic(name);
    }

    @Override
    public List<Schedule> schedules() {
        return task.shared().schedules();
    }

    @Override
    public JobContext context() {
        return context;
    }

    @Override
    public BatchOptions batch(Partition partition, BatchJob job) {
        BatchPartition batch = new BatchPartition(partition, job, task, context);
        register(batches, partition.name(), batch);
        return batch;
    }

    @Override
    public void streaming(Partition partition, StreamingJob job) {
        register(streams, partition, job);
    }

    @Override
    public void repeat(String name, Duration interval, Step step) {
        register(repeated, name, () -> {
            InstantSource clock = context.steadyClock();
            while (true) {
                Instant next = clock.instant().plus(interval);
                step.run();
                context.pauseUntil(next);
            }
        });
    }

    @Override
    public void restartAfterFreeze() {
        context.restartAfterFreeze();
    }

    @Override
    public void trigger(String name, TriggerFunction function) {
        register(functions, name, closeOnStop(function));
    }

    private static <K, V> void register(Map<K, V> registered, K name, V value) {
        if (registered.putIfAbsent(name, value) != null) {
            throw new IllegalArgumentException(name + " is registered twice. Give each its own name.");
        }
    }

    @Override
    public <T extends AutoCloseable> T closeOnStop(T resource) {
        lifetime.closeOnStop(resource);
        return resource;
    }

    /** Starts the streaming jobs and the trigger functions, then dispatches batch runs until the task stops. */
    void run() throws InterruptedException, ReflectiveOperationException {
        SharedSettings shared = task.shared();
        if (shared.triggerFunction().isPresent()) {
            trigger(
                    "trigger.function",
                    shared.triggerFunction().get().getConstructor().newInstance());
        }
        if (streams.isEmpty() && context.metrics().value(Metric.PHASE) == Phase.STARTING.code()) {
            context.metrics().phase(Phase.IDLE);
        }
        Firing start = new Firing.Start(context.clock().instant());
        streams.forEach((partition, job) -> lifetime.spawn(
                partition.name(), () -> job.stream(context.request(partition, shared.parameters(), start), context)));
        repeated.forEach(lifetime::spawn);
        if (!batches.isEmpty()) {
            Map<String, Supplier<Optional<Trigger>>> triggers = new LinkedHashMap<>();
            functions.forEach((name, function) -> triggers.put(name, watch(function)));
            new Dispatcher(batches.values(), context, lifetime).run(shared.schedules(), triggers);
        }
    }

    /** Keeps asking a function on a thread of its own, and gives its latest trigger. */
    private Supplier<Optional<Trigger>> watch(TriggerFunction function) {
        AtomicReference<Trigger> latest = new AtomicReference<>();
        lifetime.spawn("trigger", () -> {
            function.configure(task.all());
            while (true) {
                function.check().ifPresent(latest::set);
                context.pause(task.shared().triggerInterval());
            }
        });
        return () -> Optional.ofNullable(latest.get());
    }
}
