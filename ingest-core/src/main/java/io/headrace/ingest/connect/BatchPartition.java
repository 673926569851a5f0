package io.headrace.ingest.connect;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.settings.NameFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A registered batch job, with all the causes that make it run. */
final class BatchPartition implements Jobs.BatchOptions {
    private static final int SUCCEEDED = 1;
    private static final int RUNNING = 0;
    private static final int FAILED = -1;

    private final Partition partition;
    private final BatchJob job;
    private final TaskSettings task;
    private final RunnerContext context;
    private final Map<String, String> identity = new HashMap<>();
    private final List<Supplier<Cause>> requested = new ArrayList<>();
    private final List<Cause> causes = new ArrayList<>();
    private Predicate<NameFilter> selection;
    private boolean sharesThreads = true;

    BatchPartition(Partition partition, BatchJob job, TaskSettings task, RunnerContext context) {
        this.partition = partition;
        this.job = job;
        this.task = task;
        this.context = context;
        identity.put("partition", partition.name());
        selection = filter -> filter.matches(partition.name());
    }

    @Override
    public Jobs.BatchOptions once() {
        requested.add(() -> request("once", Firing.Start::new));
        return this;
    }

    @Override
    public Jobs.BatchOptions atEveryStart() {
        requested.add(() -> IntervalCause.atStartOnly(context.steadyClock()));
        return this;
    }

    @Override
    public Jobs.BatchOptions every(Duration interval) {
        requested.add(() -> IntervalCause.every(interval, context.steadyClock()));
        return this;
    }

    @Override
    public Jobs.BatchOptions resend(String requestId, Optional<Instant> from, Optional<Instant> to) {
        requested.add(() -> request("resend:" + requestId, time -> new Firing.Resend(requestId, from, to, time)));
        return this;
    }

    @Override
    public Jobs.BatchOptions onOwnThread() {
        sharesThreads = false;
        return this;
    }

    @Override
    public Jobs.BatchOptions inEveryTask() {
        identity.put("task", Integer.toString(task.index()));
        return this;
    }

    @Override
    public Jobs.BatchOptions selectedBy(Predicate<NameFilter> custom) {
        selection = custom;
        return this;
    }

    String name() {
        return partition.name();
    }

    boolean sharesThreads() {
        return sharesThreads;
    }

    /** Builds the causes, once the options are final. */
    List<Cause> causes(Map<String, Supplier<Optional<Trigger>>> functions) {
        requested.forEach(cause -> causes.add(cause.get()));
        schedules().forEach(schedule -> causes.add(new ScheduleCause(key("schedule:" + schedule.name()), schedule)));
        task.shared()
                .trigger()
                .ifPresent(trigger -> causes.add(triggered("trigger:" + trigger.id(), () -> Optional.of(trigger))));
        functions.forEach((name, latest) -> causes.add(triggered("function:" + name, latest)));
        return causes;
    }

    private Stream<Schedule> schedules() {
        return task.shared().schedules().stream().filter(schedule -> selection.test(schedule.partitions()));
    }

    private Cause request(String name, Function<Instant, Firing> firing) {
        return new RequestCause(key(name), time -> Optional.of(firing.apply(time)));
    }

    private Cause triggered(String name, Supplier<Optional<Trigger>> latest) {
        return new RequestCause(
                key(name),
                time -> latest.get()
                        .filter(trigger -> selection.test(trigger.partitions()))
                        .map(trigger -> new Firing.Triggered(trigger, time)));
    }

    private Map<String, String> key(String cause) {
        Map<String, String> key = new HashMap<>(identity);
        key.put(StoredState.RUNNER, cause);
        return key;
    }

    /** The next run, if one is due. An interrupted run goes first; otherwise the causes take turns. */
    Optional<Jobs.Step> dueRun(Instant now) {
        causes.sort(Comparator.comparing(cause -> !cause.wasInterrupted()));
        for (Cause cause : causes) {
            Optional<Firing> firing = cause.due(now);
            if (firing.isPresent()) {
                causes.remove(cause);
                causes.add(cause);
                return Optional.of(() -> run(cause, firing.get()));
            }
        }
        return Optional.empty();
    }

    private void run(Cause cause, Firing firing) throws Exception {
        Metrics metrics = context.metrics();
        metrics.set(Metric.LAST_RUN_OUTCOME, name(), RUNNING);
        announce("firing-started", cause, firing, cause.start(firing));
        try {
            job.run(context.request(partition, task.shared().parameters(), firing), context);
        } catch (Exception e) {
            metrics.set(Metric.LAST_RUN_OUTCOME, name(), FAILED);
            context.report(event("firing-failed", firing));
            throw e;
        }
        announce(
                "firing-completed",
                cause,
                firing,
                cause.complete(firing, context.clock().instant()));
        metrics.set(Metric.LAST_RUN_OUTCOME, name(), SUCCEEDED);
        metrics.mark(Metric.LAST_RUN_AGE_SECONDS, name());
    }

    private void announce(String event, Cause cause, Firing firing, Map<String, Object> state)
            throws InterruptedException {
        Optional<Map<String, String>> key = cause.stateKey();
        if (key.isPresent()) {
            context.emit(IngestionResult.under(key.get())
                    .announcing(event(event, firing))
                    .reaching(state));
        }
    }

    private StatusEvent event(String event, Firing firing) {
        return new StatusEvent(event, name(), Map.of("firing", firing.id(), "dataSet", partition.dataSet()));
    }
}
