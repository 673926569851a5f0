package io.headrace.ingest.runtime;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.MissedFirings;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.runtime.RequestCondition.Memory;
import io.headrace.ingest.settings.NameFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A registered batch job, with all the conditions that make it run. */
final class BatchPartition implements Jobs.BatchOptions {
    private static final int SUCCEEDED = 1;
    private static final int RUNNING = 0;
    private static final int FAILED = -1;

    private final Partition partition;
    private final BatchJob job;
    private final TaskSettings task;
    private final RunnerContext context;

    private final List<Supplier<RunCondition>> requested = new ArrayList<>();
    private final List<RunCondition> conditions = new ArrayList<>();
    private Predicate<NameFilter> selection;
    private boolean sharesThreads = true;
    private boolean inEveryTask;
    private MissedFirings missed = MissedFirings.LATEST;

    BatchPartition(Partition partition, BatchJob job, TaskSettings task, RunnerContext context) {
        this.partition = partition;
        this.job = job;
        this.task = task;
        this.context = context;

        selection = filter -> filter.matches(partition.name());
    }

    @Override
    public Jobs.BatchOptions once() {
        requested.add(() -> request(key("once"), Firing.Start::new));
        return this;
    }

    @Override
    public Jobs.BatchOptions atEveryStart() {
        requested.add(() -> IntervalCondition.atStartOnly(context.steadyClock()));
        return this;
    }

    @Override
    public Jobs.BatchOptions every(Duration interval) {
        requested.add(() -> IntervalCondition.every(interval, context.steadyClock()));
        return this;
    }

    @Override
    public Jobs.BatchOptions resend(String requestId, Optional<Instant> from, Optional<Instant> to) {
        requested.add(() ->
                request(key("resend", "resend:" + requestId), time -> new Firing.Resend(requestId, from, to, time)));
        return this;
    }

    @Override
    public Jobs.BatchOptions onOwnThread() {
        sharesThreads = false;
        return this;
    }

    @Override
    public Jobs.BatchOptions inEveryTask() {
        inEveryTask = true;
        return this;
    }

    @Override
    public Jobs.BatchOptions makingUp(MissedFirings which) {
        missed = which;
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

    /** Builds the conditions, once the options are final. */
    List<RunCondition> conditions(Map<String, Supplier<Optional<Trigger>>> functions) {
        requested.forEach(condition -> conditions.add(condition.get()));
        schedules()
                .forEach(schedule ->
                        conditions.add(new ScheduleCondition(key("schedule:" + schedule.name()), schedule, missed)));
        task.shared()
                .trigger()
                .ifPresent(trigger -> conditions.add(triggered(
                        key("trigger", "trigger:" + trigger.id()), Memory.RECENT_IDS, () -> Optional.of(trigger))));
        functions.forEach((name, latest) -> conditions.add(triggered(key("function:" + name), Memory.LAST_ID, latest)));
        return conditions;
    }

    private Stream<Schedule> schedules() {
        return task.shared().schedules().stream().filter(schedule -> selection.test(schedule.partitions()));
    }

    private RunCondition request(ConditionKey key, Function<Instant, Firing> firing) {
        return new RequestCondition(key, Memory.RECENT_IDS, time -> Optional.of(firing.apply(time)));
    }

    private RunCondition triggered(ConditionKey key, Memory memory, Supplier<Optional<Trigger>> latest) {
        return new RequestCondition(
                key,
                memory,
                time -> latest.get()
                        .filter(trigger -> selection.test(trigger.partitions()))
                        .map(trigger -> new Firing.Triggered(trigger, time)));
    }

    private ConditionKey key(String name) {
        return key(name, name);
    }

    private ConditionKey key(String name, String releasedName) {
        return new ConditionKey(name(), name, releasedName, inEveryTask ? Optional.of(task) : Optional.empty());
    }

    /** The next run, if one is due. An interrupted run goes first; otherwise the conditions take turns. */
    Optional<Jobs.Step> dueRun(Instant now) {
        conditions.sort(Comparator.comparing(condition -> !condition.wasInterrupted()));
        for (RunCondition condition : conditions) {
            Optional<Firing> firing = condition.due(now);
            if (firing.isPresent()) {
                conditions.remove(condition);
                conditions.add(condition);
                return Optional.of(() -> run(condition, firing.get()));
            }
        }
        return Optional.empty();
    }

    private void run(RunCondition condition, Firing firing) throws Exception {
        Metrics metrics = context.metrics();
        metrics.set(Metric.LAST_RUN_OUTCOME, name(), RUNNING);
        announce("firing-started", condition, firing, condition.start(firing));
        try {
            job.run(context.request(partition, task.shared().parameters(), firing), context);
        } catch (Exception e) {
            metrics.set(Metric.LAST_RUN_OUTCOME, name(), FAILED);
            context.report(event("firing-failed", firing));
            throw e;
        }
        announce(
                "firing-completed",
                condition,
                firing,
                condition.complete(firing, context.clock().instant()));
        metrics.set(Metric.LAST_RUN_OUTCOME, name(), SUCCEEDED);
        metrics.mark(Metric.LAST_RUN_AGE_SECONDS, name());
    }

    private void announce(String event, RunCondition condition, Firing firing, Map<String, Object> state)
            throws InterruptedException {
        Optional<Map<String, String>> key = condition.key().map(ConditionKey::own);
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
