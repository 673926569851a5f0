package io.headrace.jira.catalogue;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.stream.Operation;
import io.headrace.jira.stream.Removal;
import io.headrace.jira.stream.StreamRecords;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** One round's comparison of a stream's rows with those that were sent. */
final class Comparison {
    private static final int LEAST_BATCH = 10_000;

    private final MirroredStream stream;
    private final Assignment assignment;
    private final Ledger ledger;
    private final StreamRecords records;
    private final Map<Integer, Bucket> buckets = new TreeMap<>();
    private final Map<Integer, List<IngestionRecord>> unsent = new TreeMap<>();
    private final Set<RowKey> sentBefore = new HashSet<>();
    private long rowsSeen;
    private int unsentCount;

    /**
     * A row that was sent, and that none of its parents lists now.
     *
     * @param meant whether the user asked for this, by a narrower filter or a setting that gives the row another key
     * @param held whether its tombstone waits already
     */
    record Missing(int bucket, RowKey key, List<Long> parentIds, Removal reason, boolean meant, boolean held) {}

    Comparison(MirroredStream stream, Assignment assignment, Ledger ledger, StreamRecords records) {
        this.stream = stream;
        this.assignment = assignment;
        this.ledger = ledger;
        this.records = records;
        for (int index : assignment.share().buckets()) {
            Map<String, Object> offset = ledger.offset(Offsets.bucketKey(stream.name(), index));
            Bucket bucket = new Bucket(offset, stream.shape(), assignment.rules());
            buckets.put(index, bucket);
            sentBefore.addAll(bucket.keys());
        }
    }

    /**
     * Sends the rows that are new or changed.
     *
     * @param ifNew how to send a new row, by its parent
     * @return the rows that seem to need a tombstone
     */
    List<Missing> read(StreamRead pass, LongFunction<Operation> ifNew) throws InterruptedException {
        stream.read(pass, sentBefore, (row, parentId) -> see(row, parentId, ifNew.apply(parentId)));
        long scope = pass.scope(stream.keying());
        buckets.values().forEach(bucket -> bucket.readUnder(scope));
        List<Missing> missing = new ArrayList<>();
        buckets.forEach((index, bucket) -> bucket.findMissing(pass::sawAllOf, (key, parentIds) -> {
            boolean filtered = assignment.share().isByProject() && pass.isFilteredOut(parentIds.get(0));
            Removal reason = filtered ? Removal.FILTERED : Removal.GONE;
            if (assignment.rules().tombstones(reason)) {
                missing.add(
                        new Missing(index, key, parentIds, reason, filtered || bucket.excuses(key), bucket.holds(key)));
            }
        }));
        send();
        return missing;
    }

    /** How many rows the topic held when the round began. */
    int sentBefore() {
        return sentBefore.size();
    }

    int heldCount() {
        return buckets.values().stream().mapToInt(Bucket::heldCount).sum();
    }

    void hold(Set<Missing> rows) throws InterruptedException {
        rows.forEach(row -> bucket(row.bucket()).hold(row.key()));
        send();
    }

    /** Ends every hold, also that of rows whose parent cannot be read now. */
    void release() throws InterruptedException {
        buckets.values().forEach(Bucket::release);
        send();
    }

    void remove(List<Missing> rows) throws InterruptedException {
        for (Missing row : rows) {
            bucket(row.bucket()).remove(row.key());
            queue(row.bucket(), records.tombstone(stream, 0, row.key(), row.reason()));
        }
        send();
    }

    private void see(Row row, long parentId, Operation ifNew) {
        rowsSeen++;
        int index = assignment.share().bucketOf(row.key(), parentId);
        bucket(index)
                .see(row, parentId, ifNew)
                .ifPresent(operation -> queue(index, records.row(stream, row, operation)));
    }

    /** Each batch rewrites whole buckets, so batches grow with the stream to keep that work in proportion. */
    private void queue(int bucket, IngestionRecord record) {
        unsent.computeIfAbsent(bucket, index -> new ArrayList<>()).add(record);
        if (++unsentCount >= Math.max(LEAST_BATCH, Math.max(rowsSeen, sentBefore.size()) / 10)) {
            Cancellation.during(this::send);
        }
    }

    private void send() throws InterruptedException {
        for (int index : buckets.keySet()) {
            if (bucket(index).isChanged()) {
                ledger.send(
                        unsent.getOrDefault(index, List.of()),
                        Offsets.bucketKey(stream.name(), index),
                        bucket(index).offset(stream.name()));
                unsent.remove(index);
            }
        }
        unsentCount = 0;
    }

    private Bucket bucket(int index) {
        return Objects.requireNonNull(buckets.get(index), "The row belongs to another task");
    }
}
