package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.metrics.Phase;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.count.IdSet;
import io.headrace.jira.count.Listing;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.search.Selection;
import io.headrace.jira.sync.SyncOffsets.Reconciled;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.ledger.IdPages;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Compares all of a filter's issues with the ledger. The first time, that is the load. Not thread-safe. */
final class Reconciler {
    private final IssueReader reader;
    private final Deletions deletions;
    private final Consumer<Listing> onListing;
    private final Mirror mirror;
    private final Pace pace;
    private final RunFilter filters;
    private final JobContext context;
    private final SyncOffsets offsets;
    private Optional<Reconciled> last;

    Reconciler(
            IssueReader reader,
            Deletions deletions,
            Consumer<Listing> onListing,
            Mirror mirror,
            Pace pace,
            RunFilter filters,
            JobContext context) {
        this.reader = reader;
        this.deletions = deletions;
        this.onListing = onListing;
        this.mirror = mirror;
        this.pace = pace;
        this.filters = filters;
        this.context = context;
        this.offsets = new SyncOffsets(context, reader.scope().share());
        this.last = offsets.lastReconciled();
        // Without this the task would show as idle until its first requests have been answered.
        context.metrics().phase(hasLoaded(filters.latest()) ? Phase.RECONCILING : Phase.LOADING);
    }

    /** Whether a load under the present settings has finished. */
    boolean hasLoaded(IssueFilter filter) {
        return last.filter(done -> done.settings() == settingsHash(filter)).isPresent();
    }

    /** Returns how long to rest before the next one. */
    Duration reconcile(IssueFilter filter) {
        Metrics metrics = context.metrics();
        boolean loading = !hasLoaded(filter);
        long settings = settingsHash(filter);
        long identity = filters.identity().hashCode();
        Instant start = reader.lane().jira().now();
        // Counting decodes the whole ledger, and only a quota depends on the count.
        long issues =
                pace.metered() ? reader.writer().mirror().ledger().entries().count() : 0;
        Sweep sweep = new Sweep(
                reader, filter, pace.dueForRefresh(last.map(Reconciled::at).orElse(start), start, issues));
        metrics.phase(loading ? Phase.LOADING : Phase.RECONCILING);
        Workers.Group counting = reader.lane().followUps().newGroup();
        if (loading) {
            reader.writer().refreshMentions();
            metrics.gauge(Metric.ITEMS_DONE, sweep::done);
            counting.start(() -> metrics.set(Metric.ITEMS_EXPECTED, expected(filter.jql())));
        }
        // A run with parameters of its own lists other issues than the polls do.
        if (filter.equals(filters.latest())) {
            onListing.accept(sweep.listing());
        }
        Sweep.Outcome outcome = sweep.load(filter.jql());
        counting.await();
        if (loading) {
            metrics.set(Metric.ITEMS_DONE, (double) sweep.done());
            metrics.set(Metric.ITEMS_EXPECTED, (double) sweep.done());
        }
        deletions.follow(outcome.listed(), filter, isNew(identity));
        reader.writer().forgetOldEvents();
        if (loading || isNew(identity)) {
            mirror.awaitSent();
        }
        boolean complete = !reader.unreadable().anyUnreadable();
        // Without a look-back, only a load that is still owed takes up incomplete issues after a restart.
        boolean owed = pace.settings().mode() == SyncSettings.Mode.INITIAL
                ? !reader.unreadable().isEmpty()
                : !complete;
        last = Optional.of(new Reconciled(start, identity, owed ? 0 : settings));
        offsets.save(last.get());
        metrics.mark(JiraMetrics.LAST_RECONCILIATION_AGE_SECONDS);
        if (loading && complete) {
            announceLoad(sweep.done());
        }
        metrics.phase(pace.settings().mode() == SyncSettings.Mode.INITIAL ? Phase.IDLE : Phase.FOLLOWING);
        return pace.after(outcome.comparing(), pace.reconcileInterval());
    }

    /** Reads the changes of some projects only. Deletions are still looked for in all of them. */
    void reconcileProjects(IssueFilter filter, Jql projects) {
        new Sweep(reader, filter).over(filter.jql().and(projects));
        if (reader.writer().outputs().followsDeletions()) {
            IdSet listed = new IdSet();
            reader.lane()
                    .search()
                    .list(
                            reader.scope().narrow(filter.jql()),
                            Selection.IDS,
                            page -> page.forEach(issue -> listed.add(issue.id())));
            deletions.follow(listed, filter, isNew(filters.identity().hashCode()));
        }
    }

    private boolean isNew(long filterIdentity) {
        return last.filter(done -> done.filter() != filterIdentity).isPresent();
    }

    private void announceLoad(long issues) {
        IdPages share = reader.scope().share();
        Cancellation.during(() -> context.report(new StatusEvent(
                "load-finished",
                "issues " + (share.task() + 1) + " of " + share.tasks(),
                Map.of("issues", Long.toString(issues)))));
    }

    private double expected(Jql filter) {
        return Math.rint((double) reader.lane()
                        .search()
                        .count(reader.scope().narrow(filter))
                        .orElse(0)
                / reader.scope().share().tasks());
    }

    private long settingsHash(IssueFilter filter) {
        return Objects.hash(
                filter.definition(),
                (long) reader.scope().narrow(Jql.all()).toString().hashCode(),
                reader.writer().mirror().stamp().fingerprint(),
                pace.settings().releaseDeletionsUntil().toString());
    }
}
