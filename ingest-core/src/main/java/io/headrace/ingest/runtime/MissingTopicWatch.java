package io.headrace.ingest.runtime;

import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.BooleanSupplier;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fails a task whose worker waits for a topic that does not exist. Connect sets {@code max.block.ms} to for ever, so the
 * worker's thread stays in the producer and never polls again. That thread's stack tells this from a pause, and an
 * interrupt is the only way to make it give up.
 */
final class MissingTopicWatch {
    private static final Logger LOG = LoggerFactory.getLogger(MissingTopicWatch.class);
    private static final Duration TICK = Duration.ofMillis(250);

    /** A first load has Connect create dozens of topics in a row, and wait a moment for each. */
    private static final int TICKS_TO_CREATE = 4;

    private static final String ADVICE = "Create the topic, or let Connect do so with"
            + " topic.creation.default.partitions and topic.creation.default.replication.factor. If it exists, Kafka is out of reach.";

    private final Duration timeout;
    private final InstantSource clock;
    private final Metrics metrics;
    private final BooleanSupplier unpolled;
    private volatile @Nullable Batch latest;
    private volatile boolean interrupted;

    MissingTopicWatch(Duration timeout, InstantSource clock, Metrics metrics, BooleanSupplier unpolled) {
        this.timeout = timeout;
        this.clock = clock;
        this.metrics = metrics;
        this.unpolled = unpolled;
    }

    /** To be called by the worker's thread, which must be given the returned list. */
    List<SourceRecord> handOver(List<SourceRecord> records) {
        Batch batch = new Batch(records);
        latest = batch;
        return batch;
    }

    /** Runs until the thread is interrupted. */
    void run() throws InterruptedException {
        String awaited = "";
        int ticks = 0;
        while (!interrupted) {
            Thread.sleep(TICK.toMillis());
            Batch batch = latest;
            if (batch == null || !unpolled.getAsBoolean() || !batch.awaitsTopic()) {
                ticks = 0;
            } else if (!awaited.equals(batch.topicInHand)) {
                awaited = batch.topicInHand;
                ticks = 0;
            } else if (++ticks >= TICKS_TO_CREATE) {
                watch(batch, awaited);
            }
        }
    }

    private void watch(Batch batch, String topic) throws InterruptedException {
        Instant deadline = clock.instant().plus(timeout);
        LOG.warn("Nothing can be sent, since the worker is waiting for the topic {}. {}", topic, ADVICE);
        metrics.set(Metric.TOPIC_MISSING, topic, 1);
        while (batch.awaitsTopic() && topic.equals(batch.topicInHand)) {
            if (!clock.instant().isBefore(deadline)) {
                LOG.error(
                        "The task fails, since the topic {} did not appear within stall.timeout. {} Then restart the task.",
                        topic,
                        ADVICE);
                interrupted = true;
                batch.sender.interrupt();
                return;
            }
            Thread.sleep(TICK.toMillis());
        }
        metrics.set(Metric.TOPIC_MISSING, topic, 0);
    }

    /** The producer sets the interrupt again, which would keep the worker's thread from closing the task properly. */
    void clearInterrupt() {
        if (interrupted) {
            Thread.interrupted();
        }
    }

    /** Notes the topic of each record that the worker takes out, which it sends before it takes the next. */
    private static final class Batch extends AbstractList<SourceRecord> implements RandomAccess {
        private final Thread sender = Thread.currentThread();
        private final List<SourceRecord> records;
        private volatile String topicInHand = "";

        Batch(List<SourceRecord> records) {
            this.records = records;
        }

        @Override
        public SourceRecord get(int index) {
            SourceRecord record = records.get(index);
            topicInHand = record.topic();
            return record;
        }

        @Override
        public int size() {
            return records.size();
        }

        boolean awaitsTopic() {
            return Arrays.stream(sender.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().endsWith(".KafkaProducer")
                            && frame.getMethodName().equals("waitOnMetadata"));
        }
    }
}
