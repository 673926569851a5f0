package io.headrace.ingest.connect;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.runtime.Clocks;
import io.headrace.ingest.runtime.Runner;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** A source task that runs jobs. A subclass only registers them; threads, queueing and stopping are done here. */
public abstract class JobTask extends SourceTask {
    private final Supplier<Clocks> clocks;
    private volatile @Nullable Runner runner;

    protected JobTask() {
        this(Clock.systemUTC());
    }

    /** For tests. Intervals pass as the clock steps forward. */
    protected JobTask(Clock clock) {
        clocks = () -> Clocks.of(clock);
    }

    /** For tests. Intervals pass by {@code nanoTime} alone, and a leap in it is a freeze of the worker. */
    protected JobTask(Clock clock, LongSupplier nanoTime) {
        clocks = () -> Clocks.of(clock, nanoTime);
    }

    /** Registers the task's jobs. It runs on a background thread, so it may sign in and discover what there is. */
    protected abstract void setUp(Jobs jobs) throws Exception;

    @Override
    public String version() {
        return JobConnector.versionOf(getClass());
    }

    @Override
    public void start(Map<String, String> settings) {
        Runner started = new Runner(JobConnector.taskSettings(settings), context, clocks.get(), this::setUp);
        runner = started;
        started.start();
    }

    @Override
    public final List<SourceRecord> poll() throws InterruptedException {
        return requireNonNull(runner, "The task has not been started").poll();
    }

    @Override
    public final void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
        Runner.acknowledge(record, metadata);
    }

    @Override
    public final void commit() {
        Runner running = runner;
        if (running != null) {
            running.workerCommitted();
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
