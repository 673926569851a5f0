package io.headrace.testkit;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.payload.PayloadStoreException;
import io.headrace.ingest.payload.Pointer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.Executor;

/** What the jobs of a {@link WorkerTask} emit to. Nothing here blocks or starts a thread. */
final class SteppedContext implements JobContext {
    private static final int MOST_PAUSES = 100_000;

    private final SteppedWorker worker;
    private final DeliveryMode mode;
    private final Producer producer;
    private final InstantSource steadyClock;
    private final Metrics metrics;
    private long emitted;
    private boolean pauseEndsStep;
    private int pauses;

    private static final class Paused extends InterruptedException {
        private static final long serialVersionUID = 1L;
    }

    SteppedContext(SteppedWorker worker) {
        this.worker = worker;
        mode = worker.mode();
        producer = new Producer(worker.broker(), worker.offsets(), mode);
        steadyClock = worker.clock().steadyFromNow();
        metrics = new Metrics(worker.clock());
    }

    Producer producer() {
        return producer;
    }

    /** How many results and checkpoints there have been. */
    long emitted() {
        return emitted;
    }

    /**
     * Runs work, which may be in the midst of other work, as on another thread.
     *
     * @param untilPause whether a pause ends the work, or only moves the clock
     * @return whether the work came to its own end
     */
    boolean run(Jobs.Step work, boolean untilPause) {
        boolean outer = pauseEndsStep;
        pauseEndsStep = untilPause;
        pauses = 0;
        try {
            work.run();
            return true;
        } catch (Paused paused) {
            return false;
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        } finally {
            pauseEndsStep = outer;
        }
    }

    @Override
    public Receipt emit(IngestionResult result) {
        worker.beforeEmitting(result);
        return sent(producer.add(result));
    }

    @Override
    public Receipt checkpoint() {
        return sent(producer.checkpoint());
    }

    private Receipt sent(Receipt receipt) {
        emitted++;
        if (!mode.isTransactional() && !worker.isProducerSlow()) {
            producer.deliver();
        }
        return receipt;
    }

    @Override
    public Map<Map<String, String>, Map<String, Object>> storedOffsets(Collection<Map<String, String>> stateKeys) {
        return worker.offsets().read(stateKeys);
    }

    @Override
    public boolean isExactlyOnce() {
        return mode == DeliveryMode.EXACTLY_ONCE;
    }

    @Override
    public Clock clock() {
        return worker.clock();
    }

    @Override
    public InstantSource steadyClock() {
        return steadyClock;
    }

    @Override
    public Executor executor(String name) {
        return Runnable::run;
    }

    @Override
    public void pause(Duration duration) throws InterruptedException {
        if (pauseEndsStep) {
            throw new Paused();
        }
        if (++pauses > MOST_PAUSES) {
            throw new AssertionError("A step keeps pausing. What it waits for cannot happen until it returns.");
        }
        worker.clock().advance(duration);
    }

    @Override
    public Metrics metrics() {
        return metrics;
    }

    @Override
    public boolean storesPayloads() {
        return !worker.settings().getOrDefault(PayloadSettings.STORE, "").isBlank();
    }

    /** Reads the payload, and keeps only its size. */
    @Override
    public Pointer store(Payload payload) throws InterruptedException {
        if (worker.isStoreFull()) {
            throw new PayloadStoreException("The payload store is full", new IOException("No space left on device"));
        }
        try (InputStream content = payload.source().open()) {
            long size = content.transferTo(OutputStream.nullOutputStream());
            return new Pointer(URI.create("file:///unused"), size, "", payload.contentType(), "identity");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A task stops only between steps, when no call is left to abort. */
    @Override
    public Hook onStop(AutoCloseable cancel) {
        return () -> {};
    }
}
