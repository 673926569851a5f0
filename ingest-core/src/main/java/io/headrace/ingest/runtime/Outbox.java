package io.headrace.ingest.runtime;

import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * The queue between the jobs and {@code poll()}. The limit bounds what waits here and also what Kafka has yet to
 * acknowledge, because the worker keeps each record in memory until then, however well it compresses.
 */
final class Outbox {
    private static final Duration FAILURE_GRACE = Duration.ofSeconds(5);

    /** A compressed batch can hold a whole queue. With less room, the task would idle while each batch lingers. */
    private static final int IN_FLIGHT_QUEUES = 4;

    private final long limit;
    private final Metrics metrics;
    private final Set<Delivery> waiting = new LinkedHashSet<>();
    private final Set<Delivery> unacknowledgedData = new LinkedHashSet<>();
    private final Set<Delivery> unacknowledged = new LinkedHashSet<>();
    private final Deque<Delivery> applicants = new ArrayDeque<>();
    private long nextSequence;
    private long waitingBytes;
    private long inFlightBytes;
    private boolean closed;
    private @Nullable ConnectException failure;
    private long failedAtNanos;

    Outbox(long limit, Metrics metrics) {
        this.limit = limit;
        this.metrics = metrics;
        metrics.add(Metric.RECORDS_TOTAL, 0);
        metrics.gauge(Metric.QUEUE_BYTES, this::waitingBytes);
        metrics.gauge(Metric.QUEUE_USE_RATIO, () -> Math.min(1, waitingBytes() / limit));
    }

    private synchronized double waitingBytes() {
        return (double) waitingBytes;
    }

    /** Waits for room, in turn, so that small results cannot starve a large one. One over the limit goes alone. */
    synchronized void put(Delivery delivery, List<SourceRecord> records) throws InterruptedException {
        applicants.add(delivery);
        try {
            while (failure != null
                    || !delivery.equals(applicants.peek())
                    || (!waiting.isEmpty() && waitingBytes + delivery.bytes() > limit)) {
                awaitChange();
            }
            requireOpen();
            delivery.load(nextSequence++, records);
            waiting.add(delivery);
            unacknowledged.add(delivery);
            waitingBytes += delivery.bytes();
            if (delivery.dataRecords() > 0) {
                unacknowledgedData.add(delivery);
            }
        } finally {
            applicants.remove(delivery);
            notifyAll();
        }
    }

    /**
     * All that may be sent, as soon as there is any; nothing after the timeout. A failure follows what preceded it.
     *
     * @param outdated asked at the last moment; if so, the outbox closes instead
     */
    synchronized List<SourceRecord> take(Duration timeout, BooleanSupplier outdated) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            if (!closed && outdated.getAsBoolean()) {
                close();
                return new ArrayList<>();
            }
            if (failure != null
                    && !closed
                    && (waiting.isEmpty() || System.nanoTime() - failedAtNanos > FAILURE_GRACE.toNanos())) {
                throw failure;
            }
            List<SourceRecord> batch = drain();
            long remaining = deadline - System.nanoTime();
            if (!batch.isEmpty() || remaining <= 0) {
                return batch;
            }
            TimeUnit.NANOSECONDS.timedWait(this, remaining);
        }
    }

    /**
     * An at-least-once worker commits each key's offset on its own, so bare state is held until the data before it is
     * acknowledged. Later results of the same key stay behind it; those of other keys pass.
     */
    private List<SourceRecord> drain() {
        List<SourceRecord> batch = new ArrayList<>();
        Set<Map<String, String>> heldKeys = new HashSet<>();
        for (Iterator<Delivery> queue = waiting.iterator();
                queue.hasNext() && inFlightBytes / IN_FLIGHT_QUEUES < limit; ) {
            Delivery delivery = queue.next();
            if (heldKeys.contains(delivery.sourcePartition()) || mustWait(delivery)) {
                if (delivery.turn() == Delivery.Turn.STRICTLY_IN_ORDER) {
                    break;
                }
                heldKeys.add(delivery.sourcePartition());
            } else {
                queue.remove();
                waitingBytes -= delivery.bytes();
                inFlightBytes += delivery.bytes();
                batch.addAll(delivery.unload());
                notifyAll();
            }
        }
        return batch;
    }

    private boolean mustWait(Delivery delivery) {
        return switch (delivery.turn()) {
            case IN_ORDER, STRICTLY_IN_ORDER -> false;
            case AFTER_DATA -> followsUnacknowledgedData(delivery);
            case AFTER_EVERYTHING -> !delivery.equals(unacknowledged.iterator().next());
        };
    }

    synchronized Optional<Delivery> oldestUnacknowledged() {
        return unacknowledged.stream().findFirst();
    }

    private boolean followsUnacknowledgedData(Delivery delivery) {
        return !unacknowledgedData.isEmpty()
                && unacknowledgedData.iterator().next().sequence() <= delivery.sequence();
    }

    synchronized void acknowledge(Delivery delivery) {
        unacknowledged.remove(delivery);
        unacknowledgedData.remove(delivery);
        inFlightBytes -= delivery.bytes();
        metrics.add(Metric.RECORDS_TOTAL, delivery.dataRecords());
        notifyAll();
    }

    synchronized boolean isAcknowledged(Delivery delivery) {
        return delivery.isSettled() && !followsUnacknowledgedData(delivery);
    }

    synchronized void awaitAcknowledged(Delivery delivery) throws InterruptedException {
        while (!isAcknowledged(delivery)) {
            awaitChange();
        }
    }

    /** Admits nothing more. Only the first failure is kept, since later ones tend to be its echoes. */
    synchronized void fail(ConnectException cause) {
        if (failure == null && !closed) {
            failure = cause;
            failedAtNanos = System.nanoTime();
            notifyAll();
        }
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** Admits nothing more, and drops what the worker has not taken. */
    synchronized void close() {
        closed = true;
        unacknowledged.removeAll(waiting);
        waiting.clear();
        waitingBytes = 0;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Every caller loops.
    private void awaitChange() throws InterruptedException {
        requireOpen();
        wait();
    }

    synchronized void requireOpen() throws InterruptedException {
        if (closed) {
            throw new InterruptedException("The task has stopped");
        }
    }
}
