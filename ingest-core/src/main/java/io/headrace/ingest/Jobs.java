package io.headrace.ingest;

import io.headrace.ingest.settings.NameFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What a task knows about itself, and where it registers its jobs. They start when its set-up returns. */
public interface Jobs {
    /** The connector's settings. */
    Map<String, String> settings();

    /** This task's number, from zero. */
    int taskIndex();

    int taskCount();

    /** {@code <topic.prefix>.<name>}. */
    String topic(String name);

    List<Schedule> schedules();

    /** The context that the jobs will get, which set-up may use too. */
    JobContext context();

    /** Registers a job that runs on the schedules and triggers that select it, and as the returned options say. */
    BatchOptions batch(Partition partition, BatchJob job);

    void streaming(Partition partition, StreamingJob job);

    /** Runs a step on a thread of its own: at the start, then each interval after the last run began, or at its end. */
    void repeat(String name, Duration interval, Step step);

    /**
     * After the worker has stood still for so long that another may have taken over, drops what was read before and
     * sets the task up again from its stored offsets. An exactly-once worker is fenced, and needs none of this.
     */
    void restartAfterFreeze();

    /** Adds a source of triggers, beside the user's {@code trigger.function}. Its state is kept under the name. */
    void trigger(String name, TriggerFunction function);

    /** Closes the resource when the task stops, after the jobs have been interrupted. */
    <T extends AutoCloseable> T closeOnStop(T resource);

    /** One turn of work that has no offset of its own. An exception fails the task. */
    @FunctionalInterface
    interface Step {
        void run() throws Exception;
    }

    /** When and where a batch job runs. */
    interface BatchOptions {
        /** Also runs until it has completed once, and not again after a restart. */
        BatchOptions once();

        /** Also runs whenever the task starts. */
        BatchOptions atEveryStart();

        /** Also runs when the task starts, and this long after each such run ends. */
        BatchOptions every(Duration interval);

        /** Also runs once for this request's id, with a {@link Firing.Resend}. */
        BatchOptions resend(String requestId, Optional<Instant> from, Optional<Instant> to);

        /** Runs on a thread of its own and never waits for the four that other batch jobs share. */
        BatchOptions onOwnThread();

        /**
         * Every task registers this partition, for its own share of the work. When the number of tasks changes, a firing
         * that all of them completed is done, and any other runs in every task.
         */
        BatchOptions inEveryTask();

        /** Makes up the missed firings of schedules, oldest first. By default only the latest runs. */
        BatchOptions makingUp(MissedFirings missed);

        /** Decides which filters select the job. By default, those that match the partition's name. */
        BatchOptions selectedBy(Predicate<NameFilter> selection);
    }
}
