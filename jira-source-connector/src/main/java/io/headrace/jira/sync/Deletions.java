package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.jira.issue.Families;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.ledger.Entry;
import io.headrace.jira.ledger.Entry.Mark;
import io.headrace.jira.ledger.Ledger;
import io.headrace.jira.ledger.Share;
import io.headrace.jira.ledger.Stamp;
import io.headrace.jira.stream.DeletionGuard;
import io.headrace.jira.stream.Removal;
import io.headrace.jira.sync.Absences.Suspects;
import io.headrace.jira.sync.Claims.Claim;
import io.headrace.jira.sync.SyncSettings.DeleteMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sends the tombstones that a complete listing calls for, unless there are so many that a person should look first. */
final class Deletions {
    private static final int FAIR_SAMPLE = 10_000;
    /** Jira has no sign for an archived issue but that it opens and search lacks it, as during a long reindex. */
    private static final Duration ARCHIVED_AFTER = Duration.ofDays(1);

    private final SyncState state;
    private final Lane lane;
    private final Bookmarks bookmarks;
    private final JobContext context;
    private final Absences absences;
    private final DeletionGuard guard;

    Deletions(SyncState state, Lane lane, Bookmarks bookmarks, JobContext context) {
        this.state = state;
        this.lane = lane;
        this.bookmarks = bookmarks;
        this.context = context;
        this.absences = new Absences(lane);
        this.guard = new DeletionGuard(lane.jira(), context, state.settings().releaseDeletionsUntil());
    }

    /**
     * Tells whether the deletions were sent, and not held.
     *
     * @param filterChanged whether the user has just changed the filter, and so means issues to leave it
     */
    boolean follow(IdSet listed, Jql filter, boolean filterChanged) {
        if (!state.outputs().sendsTombstones()) {
            return true;
        }
        Census own = Census.of(state.ledger(), listed);
        Suspects suspects =
                absences.examine(own.unlisted(), filter, state.settings().deleteMode() == DeleteMode.MIRROR);
        int surprising = suspects.unsearchable().size()
                + (filterChanged ? 0 : suspects.filtered().size());
        boolean mass = isMass(surprising, own, listed);
        if (mass && !guard.isReleased()) {
            guard.hold(Families.ISSUES, suspects.size());
            return false;
        }
        guard.holdNothing(Families.ISSUES);
        forgetThoseFoundAgain(own.waiting(), Set.copyOf(suspects.unsearchable()));
        if (suspects.size() > 0) {
            remove(suspects, mass ? Duration.ZERO : ARCHIVED_AFTER);
        }
        return true;
    }

    /** Judged on the whole site, so that the answer does not depend on how the tasks divide it. */
    private boolean isMass(int surprising, Census own, IdSet listed) {
        // A large share that is not even halfway to a mass spares reading the other tasks' ledgers.
        if (surprising == 0 || (own.issues() >= FAIR_SAMPLE && !DeletionGuard.isMass(2L * surprising, own.issues()))) {
            return false;
        }
        Census site = state.scope().share().equals(Share.WHOLE)
                ? own
                : Census.of(Ledger.load(context, Share.WHOLE, new Stamp(Map.of(), Map.of())), listed);
        double siteToOwn =
                Math.max(1, (double) site.unlisted().size() / own.unlisted().size());
        return DeletionGuard.isMass(Math.round(surprising * siteToOwn), site.issues());
    }

    private void forgetThoseFoundAgain(List<Long> waiting, Set<Long> unsearchable) {
        Claim claim = state.claims()
                .claimFree(waiting.stream()
                        .filter(id -> !unsearchable.contains(id))
                        .toList());
        state.mirror().amend(claim, claim.ids(), entry -> entry.unsearchableSince(Optional.empty()));
        claim.release();
    }

    /** Starts the wait of those that are newly missing, and returns those whose wait is over. */
    private List<Long> archived(Claim claim, List<Long> unsearchable, Duration patience) {
        Instant now = lane.jira().now().truncatedTo(ChronoUnit.MILLIS);
        state.mirror()
                .amend(
                        claim,
                        unsearchable,
                        entry -> entry.unsearchableSince(
                                Optional.of(entry.unsearchableSince().orElse(now))));
        return unsearchable.stream()
                .filter(id -> state.ledger()
                        .find(id)
                        .flatMap(Entry::unsearchableSince)
                        .filter(since -> !now.isBefore(since.plus(patience)))
                        .isPresent())
                .toList();
    }

    private void remove(Suspects suspects, Duration patience) {
        Claim claim = state.claims()
                .claimFree(Stream.concat(suspects.unsearchable().stream(), suspects.filtered().keySet().stream())
                        .toList());
        Absences.Opened opened = absences.open(suspects.unsearchable());
        List<Long> gone = new ArrayList<>(opened.gone());
        gone.addAll(archived(claim, opened.existing(), patience));
        // An index that is behind the version we sent says nothing about that version.
        List<Long> filtered = suspects.filtered().entrySet().stream()
                .filter(indexed -> state.ledger()
                        .find(indexed.getKey())
                        .filter(sent -> !sent.updated().isAfter(indexed.getValue()))
                        .isPresent())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        lane.jira().verifySignIn();
        if (!state.settings().exactlyOnce() && gone.size() + filtered.size() > 0) {
            // After a crash the ledger could lack these tombstones, and take an issue that came back for sent.
            state.mirror().amend(claim, gone, entry -> entry.with(Mark.RESEND));
            state.mirror().amend(claim, filtered, entry -> entry.with(Mark.RESEND));
            bookmarks.awaitStored();
        }
        state.mirror().remove(claim, gone, Removal.GONE);
        state.mirror().remove(claim, filtered, Removal.FILTERED);
        claim.release();
    }
}
