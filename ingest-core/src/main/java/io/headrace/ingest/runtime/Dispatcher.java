package io.headrace.ingest.runtime;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.metrics.Metric;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Starts each batch partition when it is due, never twice at once, and takes turns over the shared threads. */
final class Dispatcher {
    private static final int SHARED_THREADS = 4;
    private static final Duration TICK = Duration.ofMillis(50);

    private final List<BatchPartition> partitions;
    private final JobContext context;
    private final Lifetime lifetime;
    /** The partitions that are not running, the longest rested first. */
    private final Deque<BatchPartition> resting;

    private final Map<String, Instant> nextFirings = new HashMap<>();
    private int freeThreads = SHARED_THREADS;

    Dispatcher(Collection<BatchPartition> partitions, JobContext context, Lifetime lifetime) {
        this.partitions = List.copyOf(partitions);
        this.resting = new ArrayDeque<>(partitions);
        this.context = context;
        this.lifetime = lifetime;
    }

    void run(List<Schedule> schedules, Map<String, Supplier<Optional<Trigger>>> triggers) throws InterruptedException {
        List<RunCondition> conditions = new ArrayList<>();
        partitions.forEach(partition -> conditions.addAll(partition.conditions(triggers)));
        Map<ConditionKey, ConditionKey.Found> stored = ConditionKey.read(
                conditions.stream()
                        .flatMap(condition -> condition.key().stream())
                        .toList(),
                context);
        Instant start = context.clock().instant();
        for (RunCondition condition : conditions) {
            Optional<Map<String, Object>> first =
                    condition.key().map(stored::get).flatMap(found -> condition.restore(found, start));
            if (first.isPresent()) {
                context.emit(IngestionResult.under(condition.key().orElseThrow().own())
                        .reaching(first.get()));
            }
        }
        dispatch(schedules);
    }

    private synchronized void dispatch(List<Schedule> schedules) throws InterruptedException {
        while (true) {
            context.awaitRunning();
            Instant now = context.clock().instant();
            schedules.forEach(schedule -> publishNextFiring(schedule, now));
            resting.removeIf(partition -> startIfDue(partition, now));
            wait(TICK.toMillis());
        }
    }

    private boolean startIfDue(BatchPartition partition, Instant now) {
        if (partition.sharesThreads() && freeThreads == 0) {
            return false;
        }
        Optional<Jobs.Step> run = partition.dueRun(now);
        if (run.isPresent()) {
            freeThreads -= partition.sharesThreads() ? 1 : 0;
            lifetime.spawn(partition.name(), () -> {
                run.get().run();
                rest(partition);
            });
        }
        return run.isPresent();
    }

    private synchronized void rest(BatchPartition partition) {
        freeThreads += partition.sharesThreads() ? 1 : 0;
        resting.add(partition);
        notifyAll();
    }

    private void publishNextFiring(Schedule schedule, Instant now) {
        if (!now.isBefore(nextFirings.getOrDefault(schedule.name(), Instant.MIN))) {
            Optional<Instant> next = schedule.next(now);
            nextFirings.put(schedule.name(), next.orElse(Instant.MAX));
            double seconds = next.map(time -> (double) time.getEpochSecond()).orElse(-1.0);
            context.metrics().set(Metric.NEXT_FIRING_TIMESTAMP_SECONDS, schedule.name(), seconds);
        }
    }
}
