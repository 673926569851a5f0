package io.headrace.ingest;

import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/** What a job uses to emit and to read state. It is safe for any thread; stopping the task interrupts its waits. */
public interface JobContext {
    /**
     * Stores the result's payloads, waits for room in the queue, and hands the result over. If it throws, nothing was
     * emitted. One state key must not be emitted by two threads at once.
     */
    Receipt emit(IngestionResult result) throws InterruptedException;

    /** Sends news to the status topic, once Kafka has every earlier record. */
    default Receipt report(StatusEvent event) throws InterruptedException {
        return emit(IngestionResult.under(Map.of("runner", "events"))
                .announcing(event)
                .reaching(Map.of()));
    }

    /** Reads committed offsets afresh, whichever task wrote them. Keys with no state are left out. */
    Map<Map<String, String>, Map<String, Object>> storedOffsets(Collection<Map<String, String>> stateKeys);

    /** The committed offset under a key; empty if there is none. */
    default Map<String, Object> storedOffset(Map<String, String> stateKey) {
        return storedOffsets(List.of(stateKey)).getOrDefault(stateKey, Map.of());
    }

    /** Whether the worker is certain to commit records and their offsets together. */
    boolean isExactlyOnce();

    /** A receipt that is stored once a restart would find every offset that this task has emitted so far. */
    Receipt checkpoint() throws InterruptedException;

    /** The worker's clock, which can jump. Schedules follow it. */
    Clock clock();

    /** A clock for intervals. It starts at the worker's time and from then on only counts the time that passes. */
    InstantSource steadyClock();

    /** A clock for timeouts: like {@link #steadyClock}, but it stands still while the connector is paused. */
    default InstantSource runningClock() {
        return steadyClock();
    }

    /** Runs each step at once on a thread of the task, which is interrupted when the task stops. A name has one pool. */
    Executor executor(String name);

    /** Waits until {@link #steadyClock} has moved on by this much, and then while the connector is paused. */
    void pause(Duration duration) throws InterruptedException;

    /**
     * Waits while the connector is paused, which shows in that the worker has not polled for a few seconds. Call it
     * before each request to the source.
     */
    default void awaitRunning() throws InterruptedException {}

    Metrics metrics();

    /** Whether {@code payload.store} is set, without which a result must hold no payload. */
    boolean storesPayloads();

    /**
     * Stores a payload now, on the calling thread, for a job that can go on without it. An unchecked exception of the
     * payload's source passes unchanged, and an {@code IOException} that outlasts {@code payload.retry.timeout} becomes
     * a plain {@code ConnectException}.
     *
     * @throws PayloadStoreException if the store refuses, or still fails after a few seconds of retries. {@link #emit}
     *     retries for all of {@code payload.retry.timeout} instead.
     */
    Pointer store(Payload payload) throws InterruptedException;

    /** Registers a way to abort a call that ignores interruption. It is used if the task stops while the hook is open. */
    Hook onStop(AutoCloseable cancel);

    /** Closing a hook withdraws it. */
    interface Hook extends AutoCloseable {
        @Override
        void close();
    }
}
