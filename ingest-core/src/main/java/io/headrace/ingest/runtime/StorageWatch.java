package io.headrace.ingest.runtime;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.Receipt;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/**
 * Finds out when offsets have been stored. Connect only says that it has committed something, so the offset store is
 * read after each commit, as long as someone waits.
 *
 * <p>A checkpoint is a barrier: an offset with a unique value, sent once Kafka has every earlier result. The commit that
 * stores it has therefore stored those too.
 */
final class StorageWatch {
    /** The worker's view of the offset store can lag a little behind its commit. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final long FIRST_PAUSE_MILLIS = 5;

    private final Map<String, String> barrierKey;
    private final Emitter emitter;
    private final Outbox outbox;
    private final StoredState state;
    private final Set<ResultReceipt> awaited = new LinkedHashSet<>();
    private long lookUntilNanos = System.nanoTime();
    private long pauseMillis;

    StorageWatch(int taskIndex, Emitter emitter, Outbox outbox, StoredState state) {
        this.barrierKey = Map.of(StoredState.RUNNER, "checkpoint", "task", Integer.toString(taskIndex));
        this.emitter = emitter;
        this.outbox = outbox;
        this.state = state;
    }

    Receipt emit(IngestionResult result) throws InterruptedException {
        return new ResultReceipt(emitter.emit(result, Delivery.Turn.of(result)), result.offset());
    }

    Receipt checkpoint() throws InterruptedException {
        IngestionResult barrier = IngestionResult.under(barrierKey)
                .reaching(Map.of("id", UUID.randomUUID().toString()));
        ResultReceipt receipt =
                new ResultReceipt(emitter.emit(barrier, Delivery.Turn.AFTER_EVERYTHING), barrier.offset());
        watch(receipt);
        return receipt;
    }

    private synchronized void watch(ResultReceipt receipt) {
        if (!receipt.stored && awaited.add(receipt)) {
            expectIfWritten(receipt);
        }
    }

    synchronized void workerCommitted() {
        awaited.forEach(this::expectIfWritten);
    }

    private synchronized void expectIfWritten(ResultReceipt receipt) {
        if (receipt.delivery.isSettled()) {
            long now = System.nanoTime();
            receipt.expectedSinceNanos = OptionalLong.of(receipt.expectedSinceNanos.orElse(now));
            lookUntilNanos = now + PATIENCE.toNanos();
            pauseMillis = 0;
            notifyAll();
        }
    }

    /** Runs until the thread is interrupted. */
    void run() throws InterruptedException {
        while (true) {
            List<ResultReceipt> expected = awaitNextLook();
            Map<Map<String, String>, Map<String, Object>> stored = state.read(expected.stream()
                    .map(receipt -> receipt.delivery.sourcePartition())
                    .distinct()
                    .toList());
            expected.stream().filter(receipt -> receipt.isIn(stored)).forEach(this::confirm);
            if (lastBarrierIsLost()) {
                checkpoint();
            }
        }
    }

    private synchronized List<ResultReceipt> awaitNextLook() throws InterruptedException {
        while (true) {
            boolean looksAgain =
                    System.nanoTime() - lookUntilNanos < 0 && !expected().isEmpty();
            if (pauseMillis > 0) {
                wait(looksAgain ? pauseMillis : 0);
            }
            boolean prompted = pauseMillis == 0;
            pauseMillis = prompted ? FIRST_PAUSE_MILLIS : Math.min(2 * pauseMillis, PATIENCE.toMillis());
            if ((prompted || looksAgain) && !expected().isEmpty()) {
                return expected();
            }
        }
    }

    private synchronized List<ResultReceipt> expected() {
        return awaited.stream()
                .filter(receipt -> receipt.expectedSinceNanos.isPresent())
                .toList();
    }

    private synchronized void confirm(ResultReceipt found) {
        found.stored = true;
        for (ResultReceipt receipt : awaited) {
            receipt.stored |= found.isBarrier() && receipt.delivery.sequence() < found.delivery.sequence();
        }
        awaited.removeIf(receipt -> receipt.stored);
        notifyAll();
    }

    /** A former task with this index, which has not yet learnt that it was replaced, can overwrite the barrier. */
    private synchronized boolean lastBarrierIsLost() {
        long now = System.nanoTime();
        return awaited.stream()
                .filter(ResultReceipt::isBarrier)
                .max(Comparator.comparingLong(receipt -> receipt.delivery.sequence()))
                .filter(last -> now - last.expectedSinceNanos.orElse(now) >= PATIENCE.toNanos())
                .isPresent();
    }

    private synchronized void awaitStored(ResultReceipt receipt) throws InterruptedException {
        watch(receipt);
        while (!receipt.stored) {
            outbox.requireOpen();
            wait();
        }
    }

    /** Ends the waits, once the outbox is closed. */
    synchronized void wakeWaiters() {
        notifyAll();
    }

    private final class ResultReceipt implements Receipt {
        private final Delivery delivery;
        private final Map<String, Object> offset;
        private OptionalLong expectedSinceNanos = OptionalLong.empty();
        private volatile boolean stored;

        ResultReceipt(Delivery delivery, Map<String, Object> offset) {
            this.delivery = delivery;
            this.offset = offset;
        }

        boolean isBarrier() {
            return delivery.turn() == Delivery.Turn.AFTER_EVERYTHING;
        }

        boolean isIn(Map<Map<String, String>, Map<String, Object>> offsets) {
            Map<String, Object> found = offsets.getOrDefault(delivery.sourcePartition(), Map.of());
            return found.equals(offset) || (!isBarrier() && state.isLastEmitted(delivery.sourcePartition(), found));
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
        public boolean isStored() {
            if (!stored && !isBarrier() && isAcknowledged()) {
                watch(this);
            }
            return stored;
        }

        @Override
        public void awaitStored() throws InterruptedException {
            awaitAcknowledged();
            StorageWatch.this.awaitStored(this);
        }
    }
}
