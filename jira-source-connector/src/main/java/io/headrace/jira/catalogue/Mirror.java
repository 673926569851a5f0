package io.headrace.jira.catalogue;

import io.headrace.ingest.JobContext;
import io.headrace.jira.catalogue.Comparison.Missing;
import io.headrace.jira.ledger.OffsetFormat;
import io.headrace.jira.stream.DeletionGuard;
import io.headrace.jira.stream.Operation;
import io.headrace.jira.stream.Removal;
import io.headrace.jira.stream.StreamRecords;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/**
 * Keeps a topic equal to a stream's rows. A row is removed only if two complete reads lack it, the second made sure
 * that no page moved under it, and the account is still signed in afterwards. A mass of them is held back.
 */
record Mirror(
        MirroredStream stream, Assignment assignment, StreamRecords records, JobContext context, DeletionGuard guard)
        implements Follower {
    /** Longer than an issue stays out of the search index while it is indexed anew. */
    private static final Duration FLICKER = Duration.ofSeconds(10);

    @Override
    public int shape() {
        return stream.shape();
    }

    @Override
    public List<Map<String, String>> stateKeys() {
        return keysOf(assignment.share().buckets());
    }

    @Override
    public void catchUp(Pass pass, Ledger ledger, LongFunction<Operation> ifNew, boolean reconfigured)
            throws InterruptedException {
        Comparison comparison = new Comparison(stream, assignment, ledger, records);
        List<Missing> doubtful = comparison.read(pass, ifNew);
        if (doubtful.isEmpty()) {
            guard.holdNothing(stream.name());
            return;
        }
        if (pass.searched()) {
            context.pause(FLICKER);
        }
        pass.doubt(doubtful.stream().flatMap(row -> row.parentIds().stream()).collect(Collectors.toSet()));
        List<Missing> gone = comparison.read(pass, ifNew);
        pass.jira().verifySignIn();
        List<Missing> surprising =
                gone.stream().filter(row -> !isMeant(row, pass, reconfigured)).toList();
        if (!surprising.isEmpty() && !guard.isReleased() && isMass(surprising.size(), comparison.sentBefore(), pass)) {
            guard.hold(stream.name(), surprising.size());
            comparison.remove(gone.stream()
                    .filter(row -> isMeant(row, pass, reconfigured))
                    .toList());
        } else {
            guard.holdNothing(stream.name());
            comparison.remove(gone);
        }
    }

    /** Whether the user asked for this: by a narrower filter, or by a setting that gives the row another key. */
    private static boolean isMeant(Missing row, Pass pass, boolean reconfigured) {
        return row.reason() == Removal.FILTERED || (reconfigured && (pass.searched() || row.owed()));
    }

    /** Of the rows that other tasks write, those count as missing whose project Jira no longer lists. */
    private boolean isMass(long ownMissing, long ownRows, Pass pass) {
        long missing = ownMissing;
        long all = ownRows;
        for (Map<String, Object> offset : context.storedOffsets(
                        keysOf(assignment.share().bucketsOfOthers()))
                .values()) {
            Bucket bucket = new Bucket(OffsetFormat.readable(offset), stream.shape(), assignment.rules());
            missing += bucket.rowsUnderNone(pass::listsProject);
            all += bucket.keys().size();
        }
        return DeletionGuard.isMass(missing, all);
    }

    private List<Map<String, String>> keysOf(List<Integer> buckets) {
        return buckets.stream()
                .map(bucket -> Offsets.bucketKey(stream.name(), bucket))
                .toList();
    }
}
