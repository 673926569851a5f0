package io.headrace.ingest.runtime;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.connect.JobTask;
import io.headrace.ingest.testing.FakeWorker;
import io.headrace.ingest.testing.ManualClock;
import io.headrace.ingest.testing.ScriptedTask;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;

/** A worker, a clock and settings for one test. */
abstract class Fixture {
    static final String TOPIC = "test.rows";

    final ManualClock clock = new ManualClock("2024-03-01T12:00:00Z");
    final FakeWorker worker = new FakeWorker();
    final Map<String, String> settings = new HashMap<>(Map.of("topic.prefix", "test", "name", "test"));

    @AfterEach
    void stop() {
        worker.close();
    }

    JobTask start(ScriptedTask.Script script) {
        JobTask task = new ScriptedTask(clock, script);
        worker.start(task, settings);
        return task;
    }

    /** Starts a task without jobs, so that the test itself can use its context. */
    Started startIdle() {
        CompletableFuture<JobContext> context = new CompletableFuture<>();
        return new Started(start(jobs -> context.complete(jobs.context())), context.join());
    }

    /**
     * Starts tasks with one batch job, lets each run all that is due, and stops them. Returns each run as "task firing".
     *
     * @param hangs whether the task with this index never completes its first run
     */
    List<String> runTasks(int count, IntPredicate hangs, BiConsumer<Jobs, Jobs.BatchOptions> options) {
        List<String> runs = new CopyOnWriteArrayList<>();
        int quietBefore = worker.events("quiet").size();
        for (int index = 0; index < count; index++) {
            settings.putAll(Map.of("headrace.task.index", "" + index, "headrace.task.count", "" + count));
            // Conditions take turns, so between two runs of the interval every other that is due has run.
            AtomicInteger turns = new AtomicInteger();
            start(jobs -> options.accept(
                    jobs,
                    jobs.batch(Partition.named("a"), (request, context) -> {
                                boolean interval = request.firing() instanceof Firing.Interval;
                                if (!interval) {
                                    runs.add(jobs.taskIndex() + " "
                                            + request.firing().id());
                                    turns.set(0);
                                }
                                if (interval ? turns.incrementAndGet() == 2 : hangs.test(jobs.taskIndex())) {
                                    context.report(new StatusEvent("quiet", "a", Map.of()));
                                    new CountDownLatch(1).await();
                                }
                            })
                            .every(Duration.ZERO)));
        }
        worker.pumpUntil(() -> worker.events("quiet").size() == quietBefore + count);
        worker.stopTasks();
        return runs.stream().sorted().toList();
    }

    record Started(JobTask task, JobContext context) {}

    static IngestionResult.Builder rows(String key, int count) {
        return IngestionResult.under(Map.of("key", key)).addAll(Collections.nCopies(count, row()));
    }

    static IngestionRecord row() {
        return IngestionRecord.text(TOPIC, "key", "value");
    }

    static Map<String, Object> at(long position) {
        return Map.of("position", position);
    }

    static ConditionFactory patiently() {
        return Awaitility.await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(2));
    }

    /** Starts work on a thread, and returns once it is waiting. */
    static Thread blocked(Jobs.Step work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        patiently()
                .until(() ->
                        Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(thread.getState()));
        return thread;
    }
}
