package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.metrics.Metric;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.ledger.Entry;
import io.headrace.jira.ledger.Entry.Mark;
import io.headrace.jira.ledger.Ledger;
import io.headrace.jira.ledger.Share;
import io.headrace.jira.ledger.Stamp;
import io.headrace.jira.parallel.Cancellation;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends the tombstones that a complete listing calls for, unless there are so many that a person should look first. */
final class Deletions {
    private static final Logger LOG = LoggerFactory.getLogger(Deletions.class);
    private static final int MASS_ABOVE_ISSUES = 100;
    private static final double MASS_ABOVE_FRACTION = 0.1;
    private static final int FAIR_SAMPLE = 10_000;
    /** Jira has no sign for an archived issue but that it opens and search lacks it, as during a long reindex. */
    private static final Duration ARCHIVED_AFTER = Duration.ofDays(1);

    private static final Duration SUGGESTED_RELEASE = Duration.ofDays(1);

    private final SyncState state;
    private final Lane lane;
    private final Bookmarks bookmarks;
    private final JobContext context;
    private final Absences absences;

    Deletions(SyncState state, Lane lane, Bookmarks bookmarks, JobContext context) {
        this.state = state;
        this.lane = lane;
        this.bookmarks = bookmarks;
        this.context = context;
        this.absences = new Absences(lane);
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
        List<Long> unlisted = unlisted(state.ledger(), listed).toList();
        Suspects suspects = absences.examine(unlisted, filter, state.settings().deleteMode() == DeleteMode.MIRROR);
        int surprising = suspects.unsearchable().size()
                + (filterChanged ? 0 : suspects.filtered().size());
        boolean mass = isMass(surprising, unlisted.size(), listed);
        if (mass && !isReleased()) {
            hold(suspects.size());
            return false;
        }
        context.metrics().set(Metric.HELD_DELETIONS, 0);
        forgetThoseFoundAgain(Set.copyOf(suspects.unsearchable()));
        if (suspects.size() > 0) {
            remove(suspects, mass ? Duration.ZERO : ARCHIVED_AFTER);
        }
        return true;
    }

    private static Stream<Long> unlisted(Ledger ledger, IdSet listed) {
        return ledger.entries()
                .filter(entry -> !entry.is(Mark.GONE) || entry.is(Mark.STALE))
                .map(Entry::id)
                .filter(id -> !listed.contains(id));
    }

    /** Judged on the whole site, so that the answer does not depend on how the tasks divide it. */
    private boolean isMass(int surprising, int unlisted, IdSet listed) {
        // A large share is a fair sample of the site, which spares reading the other tasks' ledgers.
        long own = surprising == 0 ? 0 : state.ledger().entries().count();
        if (surprising == 0 || (own >= FAIR_SAMPLE && surprising < own * MASS_ABOVE_FRACTION / 2)) {
            return false;
        }
        Ledger site = state.scope().share().equals(Share.WHOLE)
                ? state.ledger()
                : Ledger.load(context, Share.WHOLE, new Stamp(Map.of(), Map.of()));
        long missing = Math.round(
                (double) surprising / unlisted * Math.max(unlisted(site, listed).count(), unlisted));
        long all = site.entries().filter(entry -> !entry.is(Mark.GONE)).count();
        return missing > MASS_ABOVE_ISSUES && missing > all * MASS_ABOVE_FRACTION;
    }

    private boolean isReleased() {
        return state.settings()
                .releaseDeletionsUntil()
                .filter(lane.jira().now()::isBefore)
                .isPresent();
    }

    private void hold(int issues) {
        // An expired token looks just like this, and deserves its own message.
        lane.jira().verifySignIn();
        String remedy = "Check the account's permissions and Jira's index. If the issues are rightly gone, set "
                + SyncSettings.RELEASE_UNTIL + "="
                + lane.jira().now().plus(SUGGESTED_RELEASE).truncatedTo(ChronoUnit.HOURS);
        LOG.warn("Holding back the tombstones of {} issues, because so many vanished at once. {}", issues, remedy);
        context.metrics().set(Metric.HELD_DELETIONS, issues);
        Cancellation.during(() -> context.report(new StatusEvent(
                "deletions-held", "issues", Map.of("issues", Integer.toString(issues), "remedy", remedy))));
    }

    private void forgetThoseFoundAgain(Set<Long> unsearchable) {
        Claim claim = state.claims()
                .claimFree(state.ledger()
                        .entries()
                        .filter(entry -> entry.unsearchableSince().isPresent() && !unsearchable.contains(entry.id()))
                        .map(Entry::id)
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
