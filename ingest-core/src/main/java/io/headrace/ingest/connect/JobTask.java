package io.headrace.ingest.connect;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.Jobs;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** A source task that runs jobs. A subclass only registers them; threads, queueing and stopping are done here. */
public abstract class JobTask extends SourceTask {
    private final Clock clock;
    private volatile @Nullable Runner runner;

    protected JobTask() {
        this(Clock.systemUTC());
    }

    protected JobTask(Clock clock) {
        this.clock = clock;
    }

    /** Registers the task's jobs. It runs on a background thread, so it may sign in and discover what there is. */
    protected abstract void setUp(Jobs jobs) throws Exception;

    @Override
    public String version() {
        return JobConnector.versionOf(getClass());
    }

    @Override
    public void start(Map<String, String> settings) {
        Runner started = new Runner(TaskSettings.from(settings), context, clock);
        runner = started;
        started.start(this);
    }

    @Override
    public final List<SourceRecord> poll() throws InterruptedException {
        return requireNonNull(runner, "The task has not been started").poll();
    }

    @Override
    public final void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
        if (record instanceof TrackedRecord tracked) {
            tracked.settle(metadata != null);
        }
    }

    @Override
    public final void stop() {
        Runner running = runner;
        if (running != null) {
            running.stop();
        }
    }
}
