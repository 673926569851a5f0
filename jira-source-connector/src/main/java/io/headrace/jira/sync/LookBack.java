package io.headrace.jira.sync;

import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.metrics.Phase;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.jql.RunFilter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Finds what polls cannot: edits that search showed late, by reading the last day again, and everything else by a
 * reconciliation. No window ends in the past, or an issue that keeps changing would stay ahead of it.
 */
final class LookBack {
    private static final Duration LAST_DAY = Duration.ofHours(24);
    private static final Duration LAST_DAY_INTERVAL = Duration.ofMinutes(15);

    private final IssueReader reader;
    private final Reconciler reconciler;
    private final RunFilter filters;
    private final Pace pace;
    private final JobContext context;
    private Instant lastDayDue = Instant.MAX;
    private Instant reconciliationDue = Instant.MIN;

    /** The filter and the topics of the last reconciliation. */
    private List<?> reconciled = List.of();

    LookBack(IssueReader reader, Reconciler reconciler, RunFilter filters, Pace pace, JobContext context) {
        this.reader = reader;
        this.reconciler = reconciler;
        this.filters = filters;
        this.pace = pace;
        this.context = context;
    }

    /** Runs whichever of the two is due. */
    synchronized void runDue() {
        retryUnreadable();
        InstantSource clock = context.steadyClock();
        Instant now = clock.instant();
        if (now.isBefore(reconciliationDue) && now.isBefore(lastDayDue) && reconciled.equals(subject())) {
            return;
        }
        // The check at the task's start serves for the first reconciliation.
        IssueFilter filter = reconciled.isEmpty() && filters.passedAtStart() ? filters.now() : checkedFilter();
        List<?> subject = subject();
        if (!now.isBefore(reconciliationDue) || !reconciled.equals(subject)) {
            Duration rest = reconciler.reconcile(filter);
            reconciled = subject;
            reconciliationDue = clock.instant().plus(rest);
            lastDayDue = clock.instant().plus(LAST_DAY_INTERVAL);
        } else {
            Sweep.Outcome outcome = new Sweep(reader, filter)
                    .over(filter.jql().updatedFrom(reader.lane().jira().now().minus(LAST_DAY)));
            lastDayDue = clock.instant()
                    .plus(pace.after(outcome.comparing(), outcome.listed().size(), LAST_DAY_INTERVAL));
        }
    }

    private List<?> subject() {
        return List.of(filters.identity(), reader.writer().mirror().stamp());
    }

    /** Loads, unless that was done under these settings. */
    synchronized void loadOnce() {
        retryUnreadable();
        if (reader.unreadable().isEmpty() && !reconciler.hasLoaded(filters.latest())) {
            reconciler.reconcile(filters.passedAtStart() ? filters.now() : checkedFilter());
        }
        context.metrics().phase(Phase.IDLE);
    }

    /** A run on a schedule or trigger, for some projects or for all. */
    synchronized void run(IngestionRequest request, Optional<List<String>> projects) {
        checkedFilter();
        IssueFilter filter = filters.of(request);
        projects.ifPresentOrElse(
                keys -> reconciler.reconcileProjects(filter, Jql.in("project", keys)),
                () -> reconciler.reconcile(filter));
    }

    private void retryUnreadable() {
        new Sweep(reader, filters.latest()).readEach(reader.unreadable().due());
    }

    private IssueFilter checkedFilter() {
        reader.lane().jira().verifySignIn();
        IssueFilter filter = filters.checked();
        pace.settings().requireDeleteModeIf(filter.isRelative());
        return filter;
    }
}
