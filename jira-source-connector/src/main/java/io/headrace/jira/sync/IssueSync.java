package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.metrics.Phase;
import io.headrace.jira.client.Jira;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.ledger.Resend;
import io.headrace.jira.ledger.Share;
import io.headrace.jira.ledger.Stamp;
import io.headrace.jira.sync.SyncSettings.Mode;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps one share of the issue topics equal to Jira, by rings of looking back: the last minutes at every {@link #poll},
 * and in {@link #lookBack} the last day, since search can lag by hours, and all issues. No window ends in the past, or
 * an issue that keeps changing would stay ahead of it. Times are Jira's, whatever the worker's clock says.
 *
 * <p>One thread may poll while others look back.
 */
final class IssueSync {
    private static final Duration LAST_MINUTES = Duration.ofMinutes(5);
    private static final Duration LAST_DAY = Duration.ofHours(24);
    private static final Duration LAST_DAY_INTERVAL = Duration.ofMinutes(15);
    private static final Duration CURSOR_INTERVAL = Duration.ofMinutes(1);

    private final Jira jira;
    private final JobContext context;
    private final SyncState state;
    private final Lane live;
    private final Lane background;
    private final Pace pace;
    private final Bookmarks bookmarks;
    private final Reconciler reconciler;

    private volatile IssueFilter filter;
    private Cursor cursor;
    private Instant cursorSaved;
    private Instant lastDayDue = Instant.MAX;
    private Instant reconciliationDue = Instant.MIN;

    IssueSync(IssueSource source, Outputs outputs, SyncSettings settings, Share share, JobContext context)
            throws InterruptedException {
        this.jira = source.jira();
        this.context = context;
        this.filter = source.filter();
        this.bookmarks = new Bookmarks(context, share);
        this.cursor = bookmarks.openCursor(jira.now());
        this.cursorSaved = cursor.updated();
        this.live = Lane.live(jira, source.threads(), source.requestsAtOnce());
        this.background = Lane.background(jira, source.threads(), source.requestsAtOnce());
        this.pace = new Pace(settings, share, jira.site().metered());

        Map<String, Resend> resends = new HashMap<>();
        settings.resend().ifPresent(request -> resends.put("setting", request));
        cursor.rewind().ifPresent(request -> resends.put("cursor", request));
        Stamp stamp = new Stamp(outputs.stamps(), resends);
        this.state = SyncState.load(source, outputs, settings, share, stamp, context);
        this.reconciler = new Reconciler(state, background, pace, stamp, context);
    }

    void poll() {
        Instant start = jira.now();
        Instant from = cursor.updated().isBefore(start) ? cursor.updated() : start;
        Sweep.Outcome outcome = new Sweep(state, live).over(filter.jql().updatedFrom(from.minus(LAST_MINUTES)));
        cursor = cursor.at(start);
        if (Duration.between(cursorSaved, start).abs().compareTo(CURSOR_INTERVAL) >= 0) {
            if (outcome.listed().size() == 0) {
                // Behind a proxy that drops Jira's sign-in headers, a dead token looks like a quiet site.
                jira.verifySignIn();
            }
            bookmarks.save(cursor);
            cursorSaved = start;
        }
    }

    /** Runs whichever of the outer rings is due. */
    synchronized void lookBack() {
        retrySetAside();
        Instant now = jira.now();
        if (now.isBefore(reconciliationDue) && now.isBefore(lastDayDue)) {
            return;
        }
        boolean edited = refreshFilter();
        if (edited || !now.isBefore(reconciliationDue)) {
            Duration rest = reconciler.reconcile(filter, filter.jql());
            reconciliationDue = jira.now().plus(rest);
            lastDayDue = jira.now().plus(LAST_DAY_INTERVAL);
        } else {
            Sweep.Outcome outcome =
                    new Sweep(state, background).over(filter.jql().updatedFrom(now.minus(LAST_DAY)));
            lastDayDue = jira.now()
                    .plus(pace.after(outcome.comparing(), outcome.listed().size(), LAST_DAY_INTERVAL));
        }
    }

    /** Loads, unless that was done under these settings. */
    synchronized void loadOnce() {
        retrySetAside();
        if (state.setAside().isEmpty() && !reconciler.hasLoaded(filter)) {
            reconciler.reconcile(filter, filter.jql());
        }
        context.metrics().phase(Phase.IDLE);
    }

    /** A run on a schedule or trigger, for some projects or for all. */
    synchronized void reconcile(Parameters parameters, Optional<List<String>> projects) {
        refreshFilter();
        Jql jql = filter.jql(parameters);
        projects.ifPresentOrElse(
                keys -> reconciler.reconcileProjects(jql, Jql.in("project", keys)),
                () -> reconciler.reconcile(filter, jql));
    }

    private void retrySetAside() {
        new Sweep(state, background).readEach(state.setAside().due());
    }

    /** Tells whether a saved filter was edited. The check at the task's start serves for the first reconciliation. */
    private boolean refreshFilter() {
        if (reconciliationDue.equals(Instant.MIN) && state.settings().mode() != Mode.INITIAL) {
            return false;
        }
        jira.verifySignIn();
        Jql before = filter.jql();
        filter = filter.reread();
        filter.verify();
        state.settings().requireDeleteModeIf(filter.isRelative());
        return !filter.jql().equals(before);
    }
}
