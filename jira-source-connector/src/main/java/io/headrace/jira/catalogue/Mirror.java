package io.headrace.jira.catalogue;

import io.headrace.ingest.JobContext;
import io.headrace.jira.catalogue.Comparison.Missing;
import io.headrace.jira.stream.Operation;
import io.headrace.jira.stream.StreamRecords;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/**
 * Keeps a topic equal to a stream's rows. A row is removed only if two complete reads lack it, the second made sure
 * that no page moved under it, and the account is still signed in afterwards.
 */
record Mirror(MirroredStream stream, Assignment assignment, StreamRecords records, JobContext context)
        implements Follower {
    /** Longer than an issue stays out of the search index while it is indexed anew. */
    static final Duration FLICKER = Duration.ofSeconds(10);

    @Override
    public int shape() {
        return stream.shape();
    }

    @Override
    public List<Map<String, String>> stateKeys() {
        return assignment.share().buckets().stream()
                .map(bucket -> Offsets.bucketKey(stream.name(), bucket))
                .toList();
    }

    @Override
    public void catchUp(Pass pass, Ledger ledger, LongFunction<Operation> ifNew) throws InterruptedException {
        Comparison comparison = new Comparison(stream, assignment, ledger, records);
        List<Missing> doubtful = comparison.read(pass, ifNew);
        if (doubtful.isEmpty()) {
            return;
        }
        if (pass.searched()) {
            context.pause(FLICKER);
        }
        pass.doubt(doubtful.stream().flatMap(row -> row.parentIds().stream()).collect(Collectors.toSet()));
        List<Missing> gone = comparison.read(pass, ifNew);
        pass.jira().verifySignIn();
        comparison.remove(gone);
    }
}
