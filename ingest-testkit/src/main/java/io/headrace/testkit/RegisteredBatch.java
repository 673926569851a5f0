package io.headrace.testkit;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.Jobs.BatchOptions;
import io.headrace.ingest.MissedFirings;
import io.headrace.ingest.Partition;
import io.headrace.ingest.settings.NameFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A batch job, and when it asked to run. */
final class RegisteredBatch implements BatchOptions {
    final Partition partition;
    final BatchJob job;
    /** The firings that are served once, by their ids. */
    final Map<String, Function<Instant, Firing>> requests = new LinkedHashMap<>();

    boolean hasInterval;
    boolean runsAtEveryStart;
    boolean isInEveryTask;
    Predicate<NameFilter> selection;

    RegisteredBatch(Partition partition, BatchJob job) {
        this.partition = partition;
        this.job = job;
        selection = names -> names.matches(partition.name());
    }

    @Override
    public BatchOptions once() {
        requests.put("once", Firing.Start::new);
        return this;
    }

    @Override
    public BatchOptions atEveryStart() {
        runsAtEveryStart = true;
        return this;
    }

    @Override
    public BatchOptions every(Duration interval) {
        hasInterval = true;
        return this;
    }

    @Override
    public BatchOptions resend(String requestId, Optional<Instant> from, Optional<Instant> to) {
        requests.put("resend:" + requestId, time -> new Firing.Resend(requestId, from, to, time));
        return this;
    }

    @Override
    public BatchOptions makingUp(MissedFirings missed) {
        return this;
    }

    @Override
    public BatchOptions onOwnThread() {
        return this;
    }

    @Override
    public BatchOptions inEveryTask() {
        isInEveryTask = true;
        return this;
    }

    @Override
    public BatchOptions selectedBy(Predicate<NameFilter> custom) {
        selection = custom;
        return this;
    }
}
