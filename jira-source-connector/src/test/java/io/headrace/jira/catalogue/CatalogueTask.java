package io.headrace.jira.catalogue;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.StreamingJob;
import io.headrace.ingest.TriggerFunction;
import io.headrace.jira.RecordedOptions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Takes one task's batch jobs, and runs them on the calling thread when a test says so. */
final class CatalogueTask implements Jobs {
    private final int index;
    private final int count;
    private final List<Schedule> schedules;
    private final JobContext context;
    private final List<Job> jobs = new ArrayList<>();

    CatalogueTask(int index, int count, List<Schedule> schedules, JobContext context) {
        this.index = index;
        this.count = count;
        this.schedules = schedules;
        this.context = context;
    }

    List<Job> jobs() {
        return jobs;
    }

    void start() throws Exception {
        for (Job job : jobs) {
            Instant now = context.clock().instant();
            run(job, job.options().hasInterval() ? new Firing.Interval(now) : new Firing.Start(now));
        }
    }

    void passInterval() throws Exception {
        for (Job job : jobs) {
            if (job.options().hasInterval()) {
                run(job, new Firing.Interval(context.clock().instant()));
            }
        }
    }

    void fire(Firing firing) throws Exception {
        for (Job job : jobs) {
            if (job.options().isSelectedBy(firing.partitions())) {
                run(job, firing);
            }
        }
    }

    record Job(Partition partition, BatchJob work, RecordedOptions options) {}

    private void run(Job job, Firing firing) throws Exception {
        job.work().run(new IngestionRequest(job.partition(), Map.of(), Parameters.NONE, firing), context);
    }

    @Override
    public BatchOptions batch(Partition partition, BatchJob work) {
        Job job = new Job(partition, work, new RecordedOptions());
        jobs.add(job);
        return job.options();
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
    public List<Schedule> schedules() {
        return schedules;
    }

    @Override
    public JobContext context() {
        return context;
    }

    @Override
    public Map<String, String> settings() {
        throw new UnsupportedOperationException();
    }

    @Override
    public String topic(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void streaming(Partition partition, StreamingJob job) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void repeat(String name, java.time.Duration interval, Jobs.Step step) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void restartAfterFreeze() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void trigger(String name, TriggerFunction function) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <T extends AutoCloseable> T closeOnStop(T resource) {
        throw new UnsupportedOperationException();
    }
}
