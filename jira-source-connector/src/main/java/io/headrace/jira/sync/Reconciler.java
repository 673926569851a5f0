package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.metrics.Phase;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.ledger.Share;
import io.headrace.jira.ledger.Stamp;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.search.Selection;
import io.headrace.jira.sync.Bookmarks.Reconciled;
import io.headrace.jira.sync.SyncSettings.Mode;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Compares all of a filter's issues with the ledger. The first time, that is the load. Not thread-safe. */
final class Reconciler {
    private final SyncState state;
    private final Lane lane;
    private final Pace pace;
    private final Stamp stamp;
    private final JobContext context;
    private final Bookmarks bookmarks;
    private final Deletions deletions;
    private Optional<Reconciled> last;

    Reconciler(SyncState state, Lane lane, Pace pace, Stamp stamp, JobContext context) {
        this.state = state;
        this.lane = lane;
        this.pace = pace;
        this.stamp = stamp;
        this.context = context;
        this.bookmarks = new Bookmarks(context, state.scope().share());
        this.deletions = new Deletions(state, lane, bookmarks, context);
        this.last = bookmarks.lastReconciled();
    }

    /** Whether a load under the present settings has finished. */
    boolean hasLoaded(IssueFilter filter) {
        return last.filter(done -> done.settings() == settingsHash(filter)).isPresent();
    }

    /** Returns how long to rest before the next one. The query is the filter with one run's parameters. */
    Duration reconcile(IssueFilter filter, Jql query) {
        Metrics metrics = context.metrics();
        boolean loading = !hasLoaded(filter);
        Instant start = lane.jira().now();
        // Counting decodes the whole ledger, and only a quota depends on the count.
        long issues = pace.metered() ? state.ledger().entries().count() : 0;
        Sweep sweep = new Sweep(
                state, lane, pace.dueForRefresh(last.map(Reconciled::at).orElse(start), start, issues));

        metrics.phase(loading ? Phase.LOADING : Phase.RECONCILING);
        Workers.Group counting = lane.followUps().newGroup();
        if (loading) {
            metrics.gauge(Metric.ITEMS_DONE, sweep::done);
            counting.start(() -> metrics.set(Metric.ITEMS_EXPECTED, expected(query)));
        }
        Sweep.Outcome outcome = sweep.load(query);
        counting.await();
        if (loading) {
            metrics.set(Metric.ITEMS_DONE, (double) sweep.done());
            metrics.set(Metric.ITEMS_EXPECTED, (double) sweep.done());
        }
        boolean deleted = followDeletions(outcome.listed(), query);
        boolean complete = state.setAside().isEmpty();

        save(new Reconciled(
                start,
                deleted ? hashOf(query) : last.map(Reconciled::filter).orElse(hashOf(query)),
                complete ? settingsHash(filter) : 0));
        if (loading && complete) {
            announceLoad(sweep.done());
        }
        metrics.phase(state.settings().mode() == Mode.INITIAL ? Phase.IDLE : Phase.FOLLOWING);
        // Issues that were sent and are no longer listed cost requests too.
        return pace.after(outcome.comparing(), Math.max(issues, outcome.listed().size()), pace.reconcileInterval());
    }

    /** Reads the changes of some projects only. The ledger knows no projects, so deletions still need every id. */
    void reconcileProjects(Jql filter, Jql projects) {
        new Sweep(state, lane).over(filter.and(projects));
        IdSet listed = new IdSet();
        if (state.outputs().sendsTombstones()) {
            lane.search()
                    .list(
                            state.scope().narrow(filter),
                            Selection.IDS,
                            page -> page.forEach(issue -> listed.add(issue.id())));
        }
        followDeletions(listed, filter);
    }

    private boolean followDeletions(IdSet listed, Jql filter) {
        return deletions.follow(
                listed,
                filter,
                last.filter(done -> done.filter() != hashOf(filter)).isPresent());
    }

    private void save(Reconciled reconciled) {
        bookmarks.save(reconciled);
        last = Optional.of(reconciled);
        context.metrics().mark(JiraMetrics.LAST_RECONCILIATION_AGE_SECONDS);
    }

    private void announceLoad(long issues) {
        Share share = state.scope().share();
        Cancellation.during(() -> context.report(new StatusEvent(
                "load-finished",
                "issues " + (share.index() + 1) + " of " + share.count(),
                Map.of("issues", Long.toString(issues)))));
    }

    private double expected(Jql filter) {
        return Math.rint((double) lane.search().estimate(state.scope().narrow(filter))
                / state.scope().share().count());
    }

    private long settingsHash(IssueFilter filter) {
        return Objects.hash(
                filter.definition(),
                hashOf(state.scope().narrow(Jql.all())),
                stamp.fingerprint(),
                state.settings().releaseDeletionsUntil().toString());
    }

    private static long hashOf(Jql filter) {
        return filter.toString().hashCode();
    }
}
