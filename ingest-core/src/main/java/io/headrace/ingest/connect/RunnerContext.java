package io.headrace.ingest.connect;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;

/** The {@link JobContext} of a running task. */
final class RunnerContext implements JobContext {
    /** How often a wait looks at the clock, which may jump, or at the offset store. */
    private static final Duration GLANCE = Duration.ofMillis(50);

    private final Emitter emitter;
    private final Outbox outbox;
    private final StallWatch stalls;
    private final StoredState state;
    private final Lifetime lifetime;
    private final Metrics metrics;
    private final Clock clock;

    RunnerContext(
            Emitter emitter,
            Outbox outbox,
            StallWatch stalls,
            StoredState state,
            Lifetime lifetime,
            Metrics metrics,
            Clock clock) {
        this.emitter = emitter;
        this.outbox = outbox;
        this.stalls = stalls;
        this.state = state;
        this.lifetime = lifetime;
        this.metrics = metrics;
        this.clock = clock;
    }

    @Override
    public Receipt emit(IngestionResult result) throws InterruptedException {
        Delivery delivery = emitter.emit(result, clock.instant());
        stalls.follow(delivery);
        return new DeliveryReceipt(delivery, result.offset());
    }

    @Override
    public Map<Map<String, String>, Map<String, Object>> storedOffsets(Collection<Map<String, String>> stateKeys) {
        return state.read(stateKeys);
    }

    IngestionRequest request(Partition partition, Parameters defaults, Firing firing) {
        return new IngestionRequest(partition, state.latest(partition.stateKey()), defaults.forFiring(firing), firing);
    }

    @Override
    public boolean isExactlyOnce() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Receipt checkpoint() {
        throw new UnsupportedOperationException();
    }

    @Override
    public java.time.InstantSource steadyClock() {
        throw new UnsupportedOperationException();
    }

    @Override
    public java.util.concurrent.Executor executor(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public void pause(Duration duration) throws InterruptedException {
        long left = duration.toMillis();
        long before = clock.millis();
        while (left > 0) {
            outbox.requireOpen();
            Thread.sleep(Math.min(left, GLANCE.toMillis()));
            long now = clock.millis();
            // Only steps forward count, so a clock that is set back does not lengthen the wait.
            left -= Math.max(0, now - before);
            before = now;
        }
        outbox.requireOpen();
    }

    @Override
    public Metrics metrics() {
        return metrics;
    }

    @Override
    public boolean storesPayloads() {
        return emitter.storesPayloads();
    }

    @Override
    public Pointer store(Payload payload) throws InterruptedException {
        return emitter.store(payload);
    }

    @Override
    public Hook onStop(AutoCloseable cancel) {
        return lifetime.onStop(cancel);
    }

    private final class DeliveryReceipt implements Receipt {
        private final Delivery delivery;
        private final Map<String, Object> offset;

        DeliveryReceipt(Delivery delivery, Map<String, Object> offset) {
            this.delivery = delivery;
            this.offset = offset;
        }

        @Override
        public boolean isStored() {
            return isAcknowledged() && state.holds(delivery.sourcePartition(), offset);
        }

        @Override
        public boolean isAcknowledged() {
            return outbox.isAcknowledged(delivery);
        }

        @Override
        public void awaitAcknowledged() throws InterruptedException {
            outbox.awaitAcknowledged(delivery);
        }

        @Override
        public void awaitStored() throws InterruptedException {
            awaitAcknowledged();
            while (!state.holds(delivery.sourcePartition(), offset)) {
                outbox.requireOpen();
                Thread.sleep(GLANCE.toMillis());
            }
        }
    }
}
