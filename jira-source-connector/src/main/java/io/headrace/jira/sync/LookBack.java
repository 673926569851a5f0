package io.headrace.jira.sync;

import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.metrics.Phase;
import io.headrace.jira.client.Budget;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.client.Usage;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.jql.RunFilter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Finds what polls cannot: edits that search showed late, by reading the last day again, and everything else by a
 * reconciliation. No window ends in the past, or an issue that keeps changing would stay ahead of it.
 */
final class LookBack {
    private static final Duration LAST_DAY = Duration.ofHours(24);
    private static final Duration LAST_DAY_INTERVAL = Duration.ofMinutes(15);

    private final IssueReader reader;
    private final IssueReader lastDay;
    private final IssueReader retries;
    private final Reconciler reconciler;
    private final RunFilter filters;
    private final Pace pace;
    private final Budget budget;
    private final JobContext context;
    private final InstantSource clock;
    private Instant lastDayDue;
    private Instant reconciliationDue = Instant.MIN;

    /** The filter and the topics of the last reconciliation. */
    private List<?> reconciled = List.of();

    /** Those of the last one that began. */
    private volatile List<?> begun = List.of();

    /** @param readers makes a reader whose requests are charged to a purpose */
    LookBack(
            IssueReader reader,
            Function<Purpose, IssueReader> readers,
            Reconciler reconciler,
            RunFilter filters,
            Pace pace,
            JobContext context) {
        this.reader = reader;
        this.lastDay = pace.metered() ? readers.apply(Purpose.LAST_DAY) : reader;
        this.retries = pace.metered() ? readers.apply(Purpose.RETRIES) : reader;
        this.reconciler = reconciler;
        this.filters = filters;
        this.pace = pace;
        this.budget = pace.jira().budget();
        this.context = context;
        this.clock = context.steadyClock();
        this.lastDayDue = clock.instant().plus(LAST_DAY_INTERVAL);
    }

    /** The parts take turns in one job. Where each can wait hours for its allowance, each has its own. */
    void register(Jobs jobs, Duration interval, String ofTask) {
        Setback look = new Setback(context, "look-back" + ofTask);
        if (!pace.metered()) {
            jobs.repeat("issues-look-back", interval, () -> look.attemptIfRested(this::runDue));
            return;
        }
        Setback day = new Setback(context, "look at the last day" + ofTask);
        Setback retry = new Setback(context, "retry of unreadable issues" + ofTask);
        jobs.repeat("issues-look-back", interval, () -> look.attemptIfRested(this::reconcileIfDue));
        jobs.repeat("issues-last-day", interval, () -> day.attemptIfRested(this::readLastDayIfDue));
        jobs.repeat(
                "issues-retries",
                interval,
                () -> retry.attemptIfRested(() -> {
                    retryUnreadable();
                    hurryIfOutdated();
                }));
    }

    /** An edited saved filter, or a topic that was made anew, should not wait for a slow reconciliation to end. */
    private void hurryIfOutdated() {
        if (!begun.isEmpty() && !begun.equals(subject())) {
            budget.asLoad(Purpose.RECONCILIATION, this::reconcileIfDue);
        }
    }

    private synchronized void runDue() {
        retryUnreadable();
        if (reconcileIfDue()) {
            lastDayDue = clock.instant().plus(LAST_DAY_INTERVAL);
        } else {
            readLastDayIfDue();
        }
    }

    private synchronized boolean reconcileIfDue() {
        if (clock.instant().isBefore(reconciliationDue) && reconciled.equals(subject())) {
            return false;
        }
        // The check at the task's start serves for the first reconciliation.
        IssueFilter filter = reconciled.isEmpty() && filters.passedAtStart() ? filters.now() : checkedFilter();
        List<?> subject = subject();

        begun = subject;
        Runnable reconcile =
                () -> reconciliationDue = dueAfter(Purpose.RECONCILIATION, () -> reconciler.reconcile(filter));
        // The first after a start is hurried too: counts find no deletion until they have a listing to compare with.
        if (!reconciled.equals(subject)) {
            budget.asLoad(Purpose.RECONCILIATION, reconcile);
        } else {
            reconcile.run();
        }
        reconciled = subject;
        return true;
    }

    private void readLastDayIfDue() {
        if (clock.instant().isBefore(lastDayDue)) {
            return;
        }
        IssueFilter filter = checkedFilter();
        // If the check found the saved filter edited, a reconciliation takes this turn.
        if (!pace.metered() && !reconciled.equals(subject())) {
            runDue();
            return;
        }
        Jql recent = filter.jql().updatedFrom(pace.jira().now().minus(LAST_DAY));
        lastDayDue = dueAfter(
                Purpose.LAST_DAY,
                () -> pace.after(new Sweep(lastDay, filter).over(recent).comparing(), LAST_DAY_INTERVAL));
    }

    /** Does work that returns how long to rest, and rests longer if its allowance must save up. */
    private Instant dueAfter(Purpose purpose, Supplier<Duration> work) {
        Usage before = budget.usage(purpose);
        Duration rest = work.get();
        return clock.instant()
                .plus(Pace.longest(
                        rest, pace.savingFor(purpose, budget.usage(purpose).since(before))));
    }

    private List<?> subject() {
        return List.of(filters.identity(), reader.writer().mirror().stamp());
    }

    /** Loads, unless that was done under these settings. */
    synchronized void loadOnce() {
        retryUnreadable();
        if (reader.unreadable().isEmpty() && !reconciler.hasLoaded(filters.latest())) {
            budget.asLoad(
                    Purpose.RECONCILIATION,
                    () -> reconciler.reconcile(filters.passedAtStart() ? filters.now() : checkedFilter()));
        }
        context.metrics().phase(Phase.IDLE);
    }

    /** A run on a schedule or trigger, for some projects or for all. It hurries a reconciliation that it waits for. */
    void run(IngestionRequest request, Optional<List<String>> projects) {
        budget.asLoad(Purpose.RECONCILIATION, () -> runInTurn(request, projects));
    }

    private synchronized void runInTurn(IngestionRequest request, Optional<List<String>> projects) {
        checkedFilter();
        IssueFilter filter = filters.of(request);
        projects.ifPresentOrElse(
                keys -> reconciler.reconcileProjects(filter, Jql.in("project", keys)),
                () -> reconciler.reconcile(filter));
    }

    private void retryUnreadable() {
        new Sweep(retries, filters.latest()).readEach(reader.unreadable().due());
    }

    private IssueFilter checkedFilter() {
        reader.lane().jira().verifySignIn();
        IssueFilter filter = filters.checked();
        pace.settings().requireDeleteModeIf(filter.isRelative());
        return filter;
    }
}
