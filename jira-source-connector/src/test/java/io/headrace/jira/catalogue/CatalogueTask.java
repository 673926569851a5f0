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
import io.headrace.ingest.settings.NameFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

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
            job.run(job.interval.isPresent() ? new Firing.Interval(now) : new Firing.Start(now));
        }
    }

    void passInterval() throws Exception {
        for (Job job : jobs) {
            if (job.interval.isPresent()) {
                job.run(new Firing.Interval(context.clock().instant()));
            }
        }
    }

    void fire(Firing firing) throws Exception {
        for (Job job : jobs) {
            if (job.selection.test(firing.partitions())) {
                job.run(firing);
            }
        }
    }

    final class Job implements BatchOptions {
        final Partition partition;
        Optional<Duration> interval = Optional.empty();
        private final BatchJob work;
        private Predicate<NameFilter> selection = names -> false;

        private Job(Partition partition, BatchJob work) {
            this.partition = partition;
            this.work = work;
        }

        private void run(Firing firing) throws Exception {
            work.run(new IngestionRequest(partition, Map.of(), Parameters.NONE, firing), context);
        }

        @Override
        public BatchOptions every(Duration time) {
            interval = Optional.of(time);
            return this;
        }

        @Override
        public BatchOptions selectedBy(Predicate<NameFilter> custom) {
            selection = custom;
            return this;
        }

        @Override
        public BatchOptions atEveryStart() {
            return this;
        }

        @Override
        public BatchOptions onOwnThread() {
            return this;
        }

        @Override
        public BatchOptions inEveryTask() {
            return this;
        }

        @Override
        public BatchOptions once() {
            throw new UnsupportedOperationException();
        }

        @Override
        public BatchOptions resend(String requestId, Optional<Instant> from, Optional<Instant> to) {
            throw new UnsupportedOperationException();
        }
    }

    @Override
    public BatchOptions batch(Partition partition, BatchJob work) {
        Job job = new Job(partition, work);
        jobs.add(job);
        return job;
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
    public void trigger(String name, TriggerFunction function) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <T extends AutoCloseable> T closeOnStop(T resource) {
        throw new UnsupportedOperationException();
    }
}
