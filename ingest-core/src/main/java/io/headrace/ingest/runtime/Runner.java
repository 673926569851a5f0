package io.headrace.ingest.runtime;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.metrics.Monitor;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one task's jobs, and hands what they emit to {@code poll()}. */
public final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);
    private static final Duration LONGEST_POLL = Duration.ofMillis(200);

    /** Registers a task's jobs. */
    @FunctionalInterface
    public interface SetUp {
        void register(Jobs jobs) throws Exception;
    }

    private final TaskSettings task;
    private final SourceTaskContext worker;
    private final Clocks clocks;
    private final SetUp setUp;
    private final Monitor monitor;
    private final StallWatch stalls;
    private final PauseWatch pauses;
    private final MissingTopicWatch missingTopics;
    private final Lifetime watching;
    private final StatusTopic statusTopic;
    private volatile RunnerContext context;
    private Instant lastHeartbeat;
    private boolean stopped;

    public Runner(TaskSettings task, SourceTaskContext worker, Clocks clocks, SetUp setUp) {
        this.task = task;
        this.worker = worker;
        this.clocks = clocks;
        this.setUp = setUp;
        monitor = new Monitor(
                worker, task.connectorName(), task.index(), clocks.steady().withZone(ZoneOffset.UTC));
        stalls = new StallWatch(task.acknowledgementTimeout());
        pauses = new PauseWatch(clocks.nanoTime());
        missingTopics = new MissingTopicWatch(
                task.shared().stallTimeout(), clocks.steady(), monitor.metrics(), pauses::isPaused);
        watching = new Lifetime(task.toString(), ended -> LOG.debug("Missing topics are no longer watched for", ended));
        statusTopic = new StatusTopic(task);
        lastHeartbeat = clocks.steady().instant();
        context = new RunnerContext(task, worker, monitor.metrics(), clocks, pauses);
    }

    public void start() {
        watching.spawn("topic-watch", missingTopics::run);
        context.start(setUp);
    }

    public List<SourceRecord> poll() throws InterruptedException {
        pauses.pollBegins();
        try {
            return missingTopics.handOver(nextBatch());
        } finally {
            pauses.pollEnds();
        }
    }

    private List<SourceRecord> nextBatch() throws InterruptedException {
        List<SourceRecord> batch = context.take(LONGEST_POLL);
        if (context.outbox().isClosed()) {
            restart();
        }
        Instant now = clocks.steady().instant();
        stalls.check(context.outbox().oldestUnacknowledged().orElse(null), now);
        monitor.observe(now);
        if (!now.isBefore(lastHeartbeat.plus(task.shared().heartbeatInterval()))) {
            lastHeartbeat = now;
            batch.add(statusTopic.heartbeat(monitor.summary(), clocks.wall().instant()));
        }
        return batch;
    }

    /**
     * Ends the jobs that were frozen. New ones start once the offsets of what was in flight are stored, so that they do
     * not repeat it. That also gives the worker time to stop this task, if another has taken over.
     */
    private synchronized void restart() {
        context.end();
        if (!stopped && context.outbox().oldestUnacknowledged().isEmpty()) {
            LOG.warn(
                    "The worker stood still for over {} seconds, so what task {} had read may be out of date. The task starts again from its stored offsets, after the worker's next offset flush.",
                    FreezeWatch.LIMIT.toSeconds(),
                    task);
            context = new RunnerContext(task, worker, monitor.metrics(), clocks, pauses);
            context.start(jobs -> {
                jobs.context().checkpoint().awaitStored();
                setUp.register(jobs);
            });
        }
    }

    /** The worker has written a record, or with no position, a transform has dropped it. */
    public static void acknowledge(SourceRecord record, @Nullable RecordMetadata position) {
        if (record instanceof TrackedRecord tracked) {
            tracked.settle(position);
        }
    }

    public void workerCommitted() {
        context.workerCommitted();
    }

    public synchronized void stop() {
        stopped = true;
        missingTopics.clearInterrupt();
        watching.end();
        context.end();
        monitor.close();
    }
}
