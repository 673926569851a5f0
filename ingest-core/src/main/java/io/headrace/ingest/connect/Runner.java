package io.headrace.ingest.connect;

import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.metrics.Monitor;
import io.headrace.ingest.payload.ClaimCheck;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;

/** Runs one task's jobs, and hands what they emit to {@code poll()}. */
final class Runner {
    private static final Duration LONGEST_POLL = Duration.ofMillis(200);

    private final TaskSettings task;
    private final Clock clock;
    private final Monitor monitor;
    private final Outbox outbox;
    private final StallWatch stalls;
    private final Lifetime lifetime;
    private final RunnerContext context;
    private final StatusTopic statusTopic;
    private Instant lastHeartbeat;

    Runner(TaskSettings task, SourceTaskContext worker, Clock clock) {
        this.task = task;
        this.clock = clock;
        monitor = new Monitor(worker, task.connectorName(), task.index(), clock);
        Metrics metrics = monitor.metrics();
        Outbox queue = new Outbox(task.shared().queueBytes(), metrics);
        outbox = queue;
        lifetime = new Lifetime(task.toString(), failure -> queue.fail(fatal(failure)));
        Optional<ClaimCheck> claimCheck = ClaimCheck.open(JobSettings.parse(task.all()), metrics);
        claimCheck.ifPresent(lifetime::closeOnStop);
        StoredState state = new StoredState(worker.offsetStorageReader());
        Emitter emitter = new Emitter(task, outbox, state, claimCheck);
        stalls = new StallWatch(task.acknowledgementTimeout());
        context = new RunnerContext(emitter, outbox, stalls, state, lifetime, metrics, clock);
        statusTopic = new StatusTopic(task);
        lastHeartbeat = clock.instant();
    }

    /** Never a RetriableException, which the worker would answer by polling again for ever. */
    private static ConnectException fatal(Throwable failure) {
        return new ConnectException(Objects.toString(failure.getMessage(), failure.toString()), failure);
    }

    void start(JobTask owner) {
        lifetime.spawn("dispatcher", () -> {
            JobRegistry jobs = new JobRegistry(task, context, lifetime);
            owner.setUp(jobs);
            jobs.run();
        });
    }

    List<SourceRecord> poll() throws InterruptedException {
        List<SourceRecord> batch = outbox.take(LONGEST_POLL);
        Instant now = clock.instant();
        stalls.check(now);
        monitor.observe(now);
        if (Duration.between(lastHeartbeat, now).abs().compareTo(task.shared().heartbeatInterval()) >= 0) {
            lastHeartbeat = now;
            batch.add(statusTopic.heartbeat(monitor.summary(), now));
        }
        return batch;
    }

    void stop() {
        outbox.close();
        lifetime.end();
        monitor.close();
    }
}
