package io.headrace.jira.catalogue;

import io.headrace.ingest.JobContext;
import io.headrace.jira.catalogue.Comparison.Missing;
import io.headrace.jira.ledger.OffsetFormat;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.stream.DeletionGuard;
import io.headrace.jira.stream.Operation;
import io.headrace.jira.stream.StreamRecords;
import io.headrace.mirror.row.RowKey;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps a topic equal to a stream's rows. A row is removed only if two complete reads lack it, the second made sure
 * that no page moved under it, and the account is still signed in afterwards. A mass of them is held back,
 * each row until it returns or is released.
 */
record Mirror(
        MirroredStream stream, Assignment assignment, StreamRecords records, JobContext context, DeletionGuard guard)
        implements Follower {
    /** Longer than an issue stays out of the search index while it is indexed anew. */
    private static final Duration FLICKER = Duration.ofSeconds(10);

    private static final int FAIR_SAMPLE = 1_000;

    @Override
    public int shape() {
        return stream.shape();
    }

    @Override
    public List<Map<String, String>> stateKeys() {
        return keysOf(assignment.share().buckets());
    }

    @Override
    public boolean holdsRows(Ledger ledger) {
        return stateKeys().stream().anyMatch(key -> Bucket.holdsRows(ledger.offset(key), assignment.rules()));
    }

    @Override
    public void catchUp(StreamRead pass, Ledger ledger, LongFunction<Operation> ifNew) throws InterruptedException {
        Comparison comparison = new Comparison(stream, assignment, ledger, records);
        List<Missing> doubtful = comparison.read(pass, ifNew);
        if (!doubtful.isEmpty()) {
            if (pass.searched()) {
                context.pause(FLICKER);
            }
            pass.doubt(
                    doubtful.stream().flatMap(row -> row.parentIds().stream()).collect(Collectors.toSet()));
            removeOrHold(comparison.read(pass, ifNew), comparison, pass);
        }
        if (guard.isReleased()) {
            comparison.release();
        }
        if (comparison.heldCount() > 0) {
            guard.hold(stream.name(), comparison.heldCount());
        } else {
            guard.holdNothing(stream.name());
        }
    }

    private void removeOrHold(List<Missing> gone, Comparison comparison, StreamRead pass) throws InterruptedException {
        Predicate<RowKey> superseded = stream.superseded(pass);
        Predicate<Missing> lost = row -> !row.meant() && !superseded.test(row.key());
        List<Missing> losses =
                guard.isReleased() ? List.of() : gone.stream().filter(lost).toList();
        boolean mass = !losses.stream().allMatch(Missing::held) && isMass(losses.size(), comparison.sentBefore(), pass);
        Set<Missing> waiting = losses.stream().filter(row -> mass || row.held()).collect(Collectors.toSet());
        pass.jira().verifySignIn();
        comparison.hold(waiting);
        comparison.remove(gone.stream().filter(row -> !waiting.contains(row)).toList());
    }

    /** Judged on the whole stream, so that the answer does not depend on how the tasks divide it. */
    private boolean isMass(long ownLosses, long ownRows, StreamRead pass) {
        // A large share that is not even halfway to a mass spares reading the other tasks' lists.
        if (ownRows >= FAIR_SAMPLE && !DeletionGuard.isMass(2 * ownLosses, ownRows)) {
            return false;
        }
        List<Bucket> others = context.storedOffsets(keysOf(assignment.share().bucketsOfOthers())).values().stream()
                .map(offset -> new Bucket(OffsetFormat.readable(offset), stream.shape(), assignment.rules()))
                .toList();
        long otherRows =
                others.stream().mapToLong(bucket -> bucket.keys().size()).sum();
        long rows = ownRows + otherRows;
        boolean othersDecide =
                !DeletionGuard.isMass(ownLosses, rows) && DeletionGuard.isMass(ownLosses + otherRows, rows);
        return DeletionGuard.isMass(ownLosses + (othersDecide ? lossesOf(others, pass.ofOtherProjects()) : 0), rows);
    }

    /** One read will do, since a row that it misses can only add to a hold of rows that two reads lack. */
    private long lossesOf(List<Bucket> others, StreamRead pass) {
        Set<RowKey> listed = new HashSet<>();
        stream.read(pass, Set.of(), (row, project) -> listed.add(row.key()));
        return others.stream()
                .flatMap(bucket -> bucket.keysUnder(project -> pass.sawAllOf(project) && !pass.isFilteredOut(project)))
                .filter(key -> !listed.contains(key))
                .count();
    }

    private List<Map<String, String>> keysOf(List<Integer> buckets) {
        return buckets.stream()
                .map(bucket -> Offsets.bucketKey(stream.name(), bucket))
                .toList();
    }
}
