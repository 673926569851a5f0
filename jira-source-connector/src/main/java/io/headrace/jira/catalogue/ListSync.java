package io.headrace.jira.catalogue;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.SelectedStream;
import io.headrace.mirror.Operation;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.row.Fingerprint;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.kafka.connect.errors.ConnectException;

/** Takes one stream through each round, and makes known what had to be skipped. */
final class ListSync implements StreamSync {
    private static final Duration FIRST_WAIT = Duration.ofMinutes(1);
    private static final Duration LONGEST_WAIT = Duration.ofHours(6);

    /** A round that is to be repeated, under the filter that it had. */
    private record Retry(ListScope scope, Duration after, Instant due) {}

    private final SelectedStream selected;
    private final HashedBuckets layout;
    private final Follower follower;
    private final StreamStatus status;
    private final LoadMarks loaded;
    private final InstantSource clock;
    private boolean isNew;
    private int topicOfLastRound;
    private Optional<Retry> retry = Optional.empty();

    ListSync(
            SelectedStream selected,
            HashedBuckets layout,
            Follower follower,
            StreamStatus status,
            LoadMarks loaded,
            InstantSource clock) {
        this.selected = selected;
        this.layout = layout;
        this.follower = follower;
        this.status = status;
        this.loaded = loaded;
        this.clock = clock;
        this.isNew = loaded.isEmpty();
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
    public boolean isOutdated(ListScope scope) {
        return (wasRead() || selected.outright()) && !loaded.isLoaded(stamp(scope));
    }

    @Override
    public boolean wasRead() {
        return !loaded.isEmpty();
    }

    @Override
    public boolean isOwed() {
        return follower.hasNewMentions() || topicOfLastRound != follower.topicMoved();
    }

    @Override
    public Optional<ListScope> dueRetry() {
        return retry.filter(next -> !clock.instant().isBefore(next.due)).map(Retry::scope);
    }

    @Override
    public void beginRound() {
        follower.beginRound();
    }

    @Override
    public Optional<Runnable> sync(ListCache round, boolean lastChance) throws InterruptedException {
        topicOfLastRound = follower.topicMoved();
        Optional<String> lacking = Obstacle.lacking(name(), round.jira().site());
        if (lacking.isPresent()) {
            failIfNamed(lacking.get());
            status.skipped(lacking.get());
            return Optional.empty();
        }
        StreamRead read = new StreamRead(round, layout::owns);
        long stamp = stamp(round.scope());
        Outcome outcome = catchUp(read, round, stamp);
        isNew = false;
        boolean repeats = lastChance && outcome.mayPass;
        retry = repeats ? Optional.of(nextRetry(round.scope())) : Optional.empty();
        return outcome.wasRead && !repeats && !loaded.isLoaded(stamp)
                ? Optional.of(() -> loaded.save(stamp))
                : Optional.empty();
    }

    /** @param mayPass whether something was skipped for a reason that is worth waiting out */
    private record Outcome(boolean wasRead, boolean mayPass) {}

    private Outcome catchUp(StreamRead read, ListCache round, long stamp) throws InterruptedException {
        try {
            follower.catchUp(
                    read,
                    parent -> loaded.isLoaded(layout.shardOf(parent), stamp) ? Operation.CREATE : Operation.SNAPSHOT);
        } catch (Refusal refusal) {
            return refused(refusal, round, () -> true);
        } catch (BrokenReply broken) {
            follower.removeExposed();
            status.skipped(
                    "Could not read all of " + name() + " (" + status.cause(broken) + "). It is tried again later.");
            return new Outcome(false, true);
        }
        Optional<Refusal> refusal = read.refusalOfAllParents();
        if (refusal.isPresent()) {
            // Validation asks only some parents, and this task only its own.
            return refused(
                    refusal.get(),
                    round,
                    () -> Catalogue.find(name()).isPresent()
                            && new StreamRead(round.again()).refusalOf(name()).isPresent());
        }
        follower.removeExposed();
        status.read(read.skippedParents());
        return new Outcome(true, !read.failingParents().isEmpty());
    }

    /** A named stream that is forbidden from the very first is a mistake in the settings. Later that is waited out. */
    private Outcome refused(Refusal refusal, ListCache round, BooleanSupplier everywhere) throws InterruptedException {
        follower.removeExposed();
        String obstacle =
                Obstacle.refused(name(), status.cause(refusal), round.jira().site());
        if (isNew && selected.outright() && refusal.isMissingOrForbidden() && everywhere.getAsBoolean()) {
            failIfNamed(obstacle);
        }
        status.skipped(obstacle);
        return new Outcome(false, selected.outright() || !refusal.isMissingOrForbidden());
    }

    private void failIfNamed(String obstacle) {
        if (selected.outright()) {
            throw new ConnectException(Obstacle.ofNamedStream(obstacle));
        }
    }

    private Retry nextRetry(ListScope scope) {
        Duration wait = retry.map(last -> Collections.min(List.of(last.after.multipliedBy(2), LONGEST_WAIT)))
                .orElse(FIRST_WAIT);
        return new Retry(scope, wait, clock.instant().plus(wait));
    }

    private long stamp(ListScope scope) {
        return Fingerprint.of(follower.shape(), scope.identity(), scope.withholds()) + (long) follower.topicMoved();
    }
}
