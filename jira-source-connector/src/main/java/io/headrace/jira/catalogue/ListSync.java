package io.headrace.jira.catalogue;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.Site;
import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.lists.StreamRead.SkippedParent;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.SelectedStream;
import io.headrace.mirror.Operation;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.row.Fingerprint;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.connect.errors.ConnectException;

/** Takes one stream through each round, and makes known what had to be skipped. */
final class ListSync implements StreamSync {
    private final SelectedStream selected;
    private final HashedBuckets layout;
    private final Follower follower;
    private final StreamStatus status;
    private final LoadMarks loaded;
    private boolean ownParentsRefused;
    private int topicOfLastRound;

    ListSync(SelectedStream selected, HashedBuckets layout, Follower follower, StreamStatus status, LoadMarks loaded) {
        this.selected = selected;
        this.layout = layout;
        this.follower = follower;
        this.status = status;
        this.loaded = loaded;
        this.topicOfLastRound = follower.topicMoved();
    }

    @Override
    public String name() {
        return selected.name();
    }

    @Override
    public boolean isLoaded(ListScope scope) {
        return loaded.isLoaded(stamp(scope)) && !follower.holdsRows();
    }

    @Override
    public boolean isOwed() {
        return follower.hasNewMentions() || topicOfLastRound != follower.topicMoved();
    }

    @Override
    public Optional<Runnable> sync(ListCache round, boolean lastChance) throws InterruptedException {
        Site site = round.jira().site();
        topicOfLastRound = follower.topicMoved();
        Optional<String> lacking = Obstacle.lacking(name(), site);
        if (lacking.isPresent()) {
            skip(lacking.get());
            return Optional.empty();
        }
        StreamRead read = new StreamRead(round, layout::owns);
        long stamp = stamp(round.scope());
        try {
            follower.catchUp(
                    read,
                    parent -> loaded.isLoaded(layout.shardOf(parent), stamp) ? Operation.CREATE : Operation.SNAPSHOT);
            requireAccess(read, round);
        } catch (Refusal refusal) {
            follower.removeExposed();
            skip(Obstacle.refused(name(), refusal, site));
            return Optional.empty();
        } catch (BrokenReply broken) {
            postpone(broken, lastChance);
            return Optional.empty();
        }
        return isComplete(read, lastChance) && !loaded.isLoaded(stamp)
                ? Optional.of(() -> loaded.save(stamp))
                : Optional.empty();
    }

    /**
     * Validation asks only some parents, and this task only its own. So when all of these begin to refuse a stream that
     * was named outright, every parent is asked, and the refusal is thrown if none answers.
     */
    private void requireAccess(StreamRead own, ListCache round) {
        boolean refused = own.refusalOfAllParents().isPresent();
        if (refused
                && !ownParentsRefused
                && selected.outright()
                && Catalogue.find(name()).isPresent()) {
            new StreamRead(round.again()).refusalOf(name()).ifPresent(refusal -> {
                throw refusal;
            });
        }
        ownParentsRefused = refused;
    }

    /** Makes known what was skipped, and tells whether the stream counts as read. */
    private boolean isComplete(StreamRead read, boolean lastChance) throws InterruptedException {
        List<SkippedParent> parents = read.skippedParents();
        Optional<SkippedParent> broken = parents.stream()
                .filter(parent -> parent.problem() instanceof BrokenReply)
                .findFirst();
        if (broken.isPresent()) {
            postpone(broken.get().problem(), lastChance);
            return false;
        }
        follower.removeExposed();
        Optional<Refusal> refusal = read.refusalOfAllParents();
        if (refusal.isPresent()) {
            status.skipped(Obstacle.refused(name(), refusal.get(), read.jira().site()));
        } else {
            status.read(parents);
        }
        return refusal.isEmpty();
    }

    private void skip(String obstacle) throws InterruptedException {
        if (selected.outright()) {
            throw new ConnectException(Obstacle.ofNamedStream(obstacle));
        }
        status.skipped(obstacle);
    }

    private void postpone(ConnectException problem, boolean lastChance) throws InterruptedException {
        String message = "Could not read all of " + name() + ": " + problem.getMessage() + ".";
        if (lastChance) {
            throw new ConnectException(message + " Restart the task to go on.", problem);
        }
        status.skipped(message + " The next round tries again.");
    }

    private long stamp(ListScope scope) {
        return Fingerprint.of(follower.shape(), scope.identity(), scope.withholds()) + (long) follower.topicMoved();
    }
}
