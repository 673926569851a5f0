package io.headrace.jira.catalogue;

import io.headrace.ingest.JobContext;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.Site;
import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.lists.StreamRead.SkippedParent;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.Operation;
import io.headrace.mirror.row.Fingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.errors.ConnectException;

/** Takes one stream through each round, and makes known what had to be skipped. */
final class StreamKeeper implements Keeper {
    private static final String STAMP = "stamp";

    private final Assignment assignment;
    private final Follower follower;
    private final Ledger ledger;
    private final Standing standing;
    private boolean ownParentsRefused;

    StreamKeeper(Assignment assignment, Follower follower, Standing standing, JobContext context) {
        this.assignment = assignment;
        this.follower = follower;
        List<Map<String, String>> keys = new ArrayList<>(follower.stateKeys());
        assignment.share().shards().forEach(shard -> keys.add(Offsets.loadKey(name(), shard)));
        ledger = new Ledger(context, keys);
        this.standing = standing;
    }

    @Override
    public String name() {
        return assignment.name();
    }

    /** Whether the stream was read to its end under the present settings, and owes no tombstone. */
    @Override
    public boolean isLoaded(ListScope reach) {
        return !follower.holdsRows(ledger)
                && assignment.share().shards().stream().allMatch(shard -> isLoaded(shard, stamp(reach)));
    }

    @Override
    public void keep(ListCache round, boolean lastChance) throws InterruptedException {
        Site site = round.jira().site();
        Optional<String> lacking = Obstacle.lacking(name(), site);
        if (lacking.isPresent()) {
            skip(lacking.get());
            return;
        }
        StreamRead pass = new StreamRead(round, assignment.share()::owns);
        long stamp = stamp(round.reach());
        try {
            follower.catchUp(
                    pass,
                    ledger,
                    parent -> isLoaded(assignment.share().shardOf(parent), stamp)
                            ? Operation.CREATE
                            : Operation.SNAPSHOT);
            requireAccess(pass, round);
        } catch (Refusal refusal) {
            skip(Obstacle.refused(name(), refusal, site));
            return;
        } catch (BrokenReply broken) {
            postpone(broken, lastChance);
            return;
        }
        conclude(pass, stamp, lastChance);
    }

    /**
     * Validation asks only some parents, and this task only its own. So when all of these begin to refuse a stream that
     * was named outright, every parent is asked, and the refusal is thrown if none answers.
     */
    private void requireAccess(StreamRead own, ListCache round) {
        boolean refused = own.refusalOfAllParents().isPresent();
        if (refused
                && !ownParentsRefused
                && assignment.selected().outright()
                && Catalogue.find(name()).isPresent()) {
            new StreamRead(round.again()).refusalOf(name()).ifPresent(refusal -> {
                throw refusal;
            });
        }
        ownParentsRefused = refused;
    }

    private void conclude(StreamRead pass, long stamp, boolean lastChance) throws InterruptedException {
        List<SkippedParent> parents = pass.skippedParents();
        Optional<SkippedParent> broken = parents.stream()
                .filter(parent -> parent.problem() instanceof BrokenReply)
                .findFirst();
        Optional<Refusal> refusal = pass.refusalOfAllParents();
        if (broken.isPresent()) {
            postpone(broken.get().problem(), lastChance);
        } else if (refusal.isPresent()) {
            standing.skipped(Obstacle.refused(name(), refusal.get(), pass.jira().site()));
        } else {
            standing.read(parents);
            markLoaded(stamp);
        }
    }

    private void skip(String obstacle) throws InterruptedException {
        if (assignment.selected().outright()) {
            throw new ConnectException(Obstacle.ofNamedStream(obstacle));
        }
        standing.skipped(obstacle);
    }

    private void postpone(ConnectException problem, boolean lastChance) throws InterruptedException {
        String message = "Could not read all of " + name() + ": " + problem.getMessage() + ".";
        if (lastChance) {
            throw new ConnectException(message + " Restart the task to go on.", problem);
        }
        standing.skipped(message + " The next round tries again.");
    }

    private long stamp(ListScope reach) {
        return Fingerprint.of(follower.shape(), reach.issues().toString(), reach.withholds());
    }

    private boolean isLoaded(int shard, long stamp) {
        Map<String, Object> mark = ledger.offset(Offsets.loadKey(name(), shard));
        return Long.valueOf(stamp).equals(mark.get(STAMP))
                && assignment
                        .rules()
                        .resendId()
                        .map(Offsets.resendId(mark)::equals)
                        .orElse(true);
    }

    private void markLoaded(long stamp) throws InterruptedException {
        for (int shard : assignment.share().shards()) {
            if (!isLoaded(shard, stamp)) {
                String resendId = assignment.rules().resendId().orElse("");
                ledger.send(List.of(), Offsets.loadKey(name(), shard), Offsets.of(resendId, Map.of(STAMP, stamp)));
            }
        }
    }
}
