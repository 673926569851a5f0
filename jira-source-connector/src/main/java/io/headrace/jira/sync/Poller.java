package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.metrics.Metric;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.count.CountWatch;
import io.headrace.jira.count.Listing;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.search.PollWindow;
import java.time.Duration;
import java.time.Instant;

/** Reads the issues that changed since the last poll, and a few minutes more, since search lags. Not thread-safe. */
final class Poller {
    private static final Duration CURSOR_INTERVAL = Duration.ofMinutes(1);

    private final IssueReader reader;
    private final RunFilter filters;
    private final CountWatch counts;
    private final SyncOffsets offsets;
    private final JobContext context;
    private final PollWindow window;
    private Cursor cursor;
    private Instant cursorSaved;
    private volatile Instant lastPoll;

    Poller(
            IssueReader reader,
            RunFilter filters,
            CountWatch counts,
            Cursor cursor,
            Duration interval,
            JobContext context) {
        this.reader = reader;
        this.filters = filters;
        this.counts = counts;
        this.offsets = new SyncOffsets(context, reader.scope().share());
        this.context = context;
        this.cursor = cursor;
        this.window = new PollWindow(reader.lane().jira(), cursor.updated(), context.steadyClock());
        this.lastPoll = context.steadyClock().instant();
        this.cursorSaved = lastPoll.minus(
                Duration.between(cursor.updated(), reader.lane().jira().now()).abs());
        context.metrics()
                .gauge(
                        Metric.LAG_SECONDS,
                        () -> Math.max(
                                        0,
                                        context.steadyClock().millis()
                                                - lastPoll.plus(interval).toEpochMilli())
                                / 1000.0);
    }

    void poll() {
        window.next().ifPresent(this::poll);
    }

    private void poll(PollWindow.Turn turn) {
        Jira jira = reader.lane().jira();
        Instant began = turn.start().steady();
        Instant from = turn.bound();
        IssueFilter filter = filters.now();
        Listing listing;
        try {
            listing = sweep(filter, from);
        } catch (Refusal refusal) {
            // The cursor stays, so that what is out of sight is caught up with when it returns.
            filter.acceptedPart().ifPresent(part -> sweep(part, from));
            throw refusal;
        }
        if (reader.writer().outputs().followsDeletions()) {
            counts.afterPoll(filter, from, listing);
        }
        window.finished(turn, listing.ids().size());
        cursor = cursor.at(window.cursor());
        if (!began.isBefore(cursorSaved.plus(CURSOR_INTERVAL))) {
            if (listing.ids().size() == 0) {
                // Behind a proxy that drops Jira's sign-in headers, a dead token looks like a quiet site.
                jira.verifySignIn();
            }
            offsets.save(cursor);
            cursorSaved = began;
        }
        lastPoll = began;
        context.metrics().mark(JiraMetrics.LAST_POLL_AGE_SECONDS);
    }

    private Listing sweep(IssueFilter filter, Instant from) {
        Sweep sweep = new Sweep(reader, filter);
        sweep.over(filter.jql().updatedFrom(from));
        return sweep.listing();
    }
}
