package io.headrace.mirror;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Receipt;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Numbers a task's checkpoints, and knows up to which a restart would find its offsets. It also counts the memory of
 * the records that wait for one. Thread-safe.
 */
final class Checkpoints {
    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);

    /** Several connectors may share a worker, and each may be loading. */
    private static final int PART_OF_THE_HEAP = 8;

    private final JobContext context;
    private final long mostBytes;
    private final NavigableMap<Long, Receipt> unstored = new ConcurrentSkipListMap<>();
    private final AtomicLong next = new AtomicLong(1);
    private final AtomicLong wanted = new AtomicLong();
    private final AtomicLong stored = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();

    Checkpoints(JobContext context, int tasks) {
        this.context = context;
        this.mostBytes = Runtime.getRuntime().maxMemory() / PART_OF_THE_HEAP / tasks;
        context.metrics().gauge(MirrorMetrics.WAITING_BYTES, bytes::get);
    }

    /** The checkpoint that will cover all that was emitted so far. */
    long request() {
        long number = next.get();
        if (wanted.getAndAccumulate(number, Math::max) == 0) {
            LOG.info("New rows and tombstones wait until the worker has stored its offsets, so that a crash leaves no"
                    + " row behind. To shorten the wait, lower the worker's offset.flush.interval.ms. On an"
                    + " exactly-once worker, set exactly.once.support=required and nothing waits.");
        }
        return number;
    }

    /** Takes a checkpoint if one was requested, and notes those that have been stored. */
    void advance() throws InterruptedException {
        take();
        unstored.forEach((number, receipt) -> {
            if (receipt.isStored()) {
                stored.accumulateAndGet(number, Math::max);
            }
        });
        unstored.headMap(stored.get(), true).clear();
    }

    private synchronized void take() throws InterruptedException {
        if (wanted.get() >= next.get()) {
            long number = next.getAndIncrement();
            unstored.put(number, context.checkpoint());
        }
    }

    /** Waits until every checkpoint requested so far is stored. */
    void awaitAll() throws InterruptedException {
        take();
        Map.Entry<Long, Receipt> last = unstored.lastEntry();
        if (last != null) {
            last.getValue().awaitStored();
            stored.accumulateAndGet(last.getKey(), Math::max);
        }
    }

    long stored() {
        return stored.get();
    }

    void hold(long moreBytes) {
        bytes.addAndGet(moreBytes);
    }

    /** Urgent work has some room of its own, so that a load does not stop it. */
    boolean isFull(boolean urgent) {
        return bytes.get() > (urgent ? mostBytes : mostBytes / 8 * 7);
    }
}
