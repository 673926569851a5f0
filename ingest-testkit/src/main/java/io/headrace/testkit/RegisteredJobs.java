package io.headrace.testkit;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Jobs.BatchOptions;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.StreamingJob;
import io.headrace.ingest.TriggerFunction;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one set-up of a task has registered. */
final class RegisteredJobs implements Jobs {
    final Map<String, Step> steps = new LinkedHashMap<>();
    final Map<String, Step> loops = new LinkedHashMap<>();
    final Map<String, RegisteredBatch> batches = new LinkedHashMap<>();
    final Map<String, TriggerFunction> triggers = new LinkedHashMap<>();
    boolean restartsAfterFreeze;

    private final SteppedWorker worker;
    private final SteppedContext context;
    private final int index;
    private final int count;
    private final Map<String, String> settings;
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    RegisteredJobs(SteppedWorker worker, SteppedContext context, int index, int count) {
        this.worker = worker;
        this.context = context;
        this.index = index;
        this.count = count;
        settings = Map.copyOf(worker.settings());
    }

    IngestionRequest request(Partition partition, Firing firing) {
        return new IngestionRequest(
                partition,
                context.producer().latest(partition.stateKey()),
                worker.parsed(settings).parameters().forFiring(firing),
                firing);
    }

    void close() {
        while (!resources.isEmpty()) {
            context.run(resources.pop()::close, false);
        }
    }

    @Override
    public Map<String, String> settings() {
        return settings;
    }

    @Override
    public int taskIndex() {
        return index;
    }

    @Override
    public int taskCount() {
        return count;
    }

    @Override
    public String topic(String name) {
        return worker.parsed(settings).topic(name);
    }

    @Override
    public List<Schedule> schedules() {
        return worker.parsed(settings).schedules();
    }

    @Override
    public JobContext context() {
        return context;
    }

    @Override
    public BatchOptions batch(Partition partition, BatchJob job) {
        return register(batches, partition.name(), new RegisteredBatch(partition, job));
    }

    @Override
    public void streaming(Partition partition, StreamingJob job) {
        Firing start = new Firing.Start(context.clock().instant());
        register(loops, partition.name(), () -> job.stream(request(partition, start), context));
    }

    @Override
    public void repeat(String name, Duration interval, Step step) {
        register(steps, name, step);
    }

    @Override
    public void restartAfterFreeze() {
        restartsAfterFreeze = true;
    }

    @Override
    public void trigger(String name, TriggerFunction function) {
        register(triggers, name, closeOnStop(function));
        context.run(() -> function.configure(settings), false);
    }

    @Override
    public <T extends AutoCloseable> T closeOnStop(T resource) {
        resources.push(resource);
        return resource;
    }

    private static <T> T register(Map<String, T> registered, String name, T value) {
        if (registered.putIfAbsent(name, value) != null) {
            throw new IllegalArgumentException(name + " is registered twice. Give each its own name.");
        }
        return value;
    }
}
