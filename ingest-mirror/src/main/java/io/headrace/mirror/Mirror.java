package io.headrace.mirror;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.ledger.Layout;
import io.headrace.mirror.ledger.Resend;
import io.headrace.mirror.row.Row;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.connect.data.Struct;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One task's part in keeping topics equal to a source. It makes the task's writers, and runs the step that sends what
 * has waited and notices topics that were made anew.
 *
 * <p>Where offsets and records do not commit together, the ledger is written ahead: a record that a restart could not
 * account for waits until the restart would find its key marked. Marked keys are then sent again, or removed.
 */
public final class Mirror {
    private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);
    private static final Duration STEP_INTERVAL = Duration.ofMillis(200);
    private static final long LARGE_LEDGER_BYTES = 50L << 20;

    private final JobContext context;
    private final int tasks;
    private final RowRecords records;
    private final Checkpoints checkpoints;
    private final TopicWatch topics;
    private final List<MirrorWriter> writers = new CopyOnWriteArrayList<>();
    private boolean warnedOfLedger;

    /** Makes a row's record, which lets a connector deal with rows that are too large. */
    @FunctionalInterface
    public interface RecordMaker {
        IngestionRecord make(Output output, Struct key, Row row, Map<String, String> headers);

        /** The record that removes a key. */
        default IngestionRecord deletion(Output output, Struct key) {
            return IngestionRecord.tombstone(output.topic(), key);
        }
    }

    private Mirror(Jobs jobs, Map<String, String> headers, RecordMaker maker) {
        context = jobs.context();
        tasks = jobs.taskCount();
        records = new RowRecords(headers, maker, context.metrics());
        checkpoints = new Checkpoints(context, tasks);
        topics = new TopicWatch(context, jobs.taskIndex(), tasks);
    }

    /** Call once, while the task is set up. */
    public static Mirror register(Jobs jobs) {
        return register(
                jobs,
                Map.of(),
                (output, key, row, headers) -> IngestionRecord.of(output.topic(), key, row.value(), row.bytes()));
    }

    /** Likewise, with headers for every record and a maker of its own. */
    public static Mirror register(Jobs jobs, Map<String, String> headers, RecordMaker maker) {
        Mirror mirror = new Mirror(jobs, headers, maker);
        jobs.restartAfterFreeze();
        jobs.repeat("mirror", STEP_INTERVAL, mirror::step);
        jobs.context().metrics().gauge(MirrorMetrics.LEDGER_BYTES, mirror::ledgerBytes);
        return mirror;
    }

    /**
     * Reads this task's share of a ledger, and gives its one writer.
     *
     * @param resends the latest request to send again from each place that can make one
     */
    public MirrorWriter writer(Layout layout, List<Output> outputs, Map<String, Resend> resends) {
        MirrorWriter writer = new MirrorWriter(this, layout, outputs, topics.stamp(outputs, resends));
        writers.add(writer);
        return writer;
    }

    /** For a stream that only appends, and keeps its own position. */
    public Appender appender(Output output) {
        return new Appender(this, output, topics.stamp(List.of(output), Map.of()));
    }

    /** Returns once every record that waits now is sent, which can take one offset flush. */
    public void awaitSent() {
        Cancellation.during(checkpoints::awaitAll);
        writers.forEach(MirrorWriter::release);
    }

    private void step() throws InterruptedException {
        checkpoints.advance();
        writers.forEach(MirrorWriter::release);
        topics.check();
        // Tasks hold even shares of the ledger.
        long bytes = ledgerBytes() * tasks;
        if (bytes >= LARGE_LEDGER_BYTES && !warnedOfLedger) {
            warnedOfLedger = true;
            LOG.warn(
                    "The ledger takes about {} MB of Connect's offsets, of which an exactly-once worker keeps a copy"
                            + " for every source connector and task. Allow for it in the heap, or read fewer streams.",
                    bytes >> 20);
        }
    }

    private long ledgerBytes() {
        return writers.stream().mapToLong(writer -> writer.ledger().bytes()).sum();
    }

    JobContext context() {
        return context;
    }

    RowRecords records() {
        return records;
    }

    Checkpoints checkpoints() {
        return checkpoints;
    }

    TopicWatch topics() {
        return topics;
    }
}
