package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.count.CountWatch;
import io.headrace.jira.count.StoredListing;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.servicedesk.Deadlines;
import io.headrace.jira.sync.SyncSettings.Mode;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.ledger.IdPages;
import io.headrace.mirror.ledger.Resend;
import io.headrace.mirror.ledger.Stamp;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The jobs that read a task's share of the issues.
 *
 * @param requestsAtOnce the task's part of {@code max.concurrent.requests}
 * @param onMissing hears of issues, of any task, that search has stopped showing
 */
public record IssueJobs(
        Jira jira,
        RunFilter filters,
        IssueFetcher fetcher,
        Mirror mirror,
        SyncSettings settings,
        int requestsAtOnce,
        Consumer<List<Long>> onMissing) {
    /** How soon a poll's count is looked at. */
    private static final Duration COUNT_INTERVAL = Duration.ofMillis(250);

    /**
     * Registers them, unless this task reads no issues.
     *
     * @param from the first date of an update to read, if the settings have one
     * @param before the date before which to stop, likewise
     */
    public void register(
            Jobs jobs, Outputs outputs, Instant firstStart, Optional<Instant> from, Optional<Instant> before)
            throws InterruptedException {
        // Every task would repeat the listing, and pay for it in points.
        boolean oneReader = jira.site().metered();
        if (outputs.names().isEmpty() || (oneReader && jobs.taskIndex() > 0)) {
            return;
        }
        JobContext context = jobs.context();
        IdPages share = oneReader ? new IdPages(0, 1) : new IdPages(jobs.taskIndex(), jobs.taskCount());
        Scope scope = new Scope(
                share,
                from.or(() -> Optional.of(firstStart).filter(start -> settings.mode() == Mode.INCREMENTAL)),
                before);
        Cursor cursor = new SyncOffsets(context, share).openCursor(jira.now());
        Map<String, Resend> resends = new HashMap<>();
        settings.resend()
                .filter(request -> outputs.byStream().keySet().stream()
                        .map(RowStream::name)
                        .anyMatch(request::concerns))
                .ifPresent(request -> resends.put(Stamp.SETTING, request));
        cursor.rewind().ifPresent(request -> resends.put("cursor", request));
        MirrorWriter mirrorWriter =
                mirror.writer(share, List.copyOf(outputs.byStream().values()), resends);
        Deadlines deadlines = new Deadlines(mirrorWriter.ledger(), jira::now, context.steadyClock());
        IssueWriter writer = new IssueWriter(
                mirrorWriter, outputs, new AttachmentFiles(jira, context), deadlines, firstStart, share.task());
        UnreadableIssues unreadable = new UnreadableIssues(context);
        SlowIssues slow = new SlowIssues(jira, context, requestsAtOnce);
        Function<Purpose, IssueReader> readers = purpose -> new IssueReader(
                Lane.of(jira.charging(purpose), context, requestsAtOnce, false),
                fetcher,
                scope,
                writer,
                unreadable,
                slow);
        IssueReader background = readers.apply(Purpose.RECONCILIATION);
        Pace pace = new Pace(settings, share.tasks(), jira);
        DeletionGuard guard = new DeletionGuard(context, settings.releaseDeletionsUntil());
        Function<Lane, Deletions> deletions = lane -> new Deletions(writer, lane, share, settings.deleteMode(), guard);
        IssueReader counting = readers.apply(Purpose.REQUESTED);
        CountWatch counts = new CountWatch(
                counting.lane().jira(),
                counting.lane().batches(),
                filters,
                scope::narrow,
                context.steadyClock(),
                new StoredListing(context, share.task() == 0),
                new CountFindings(
                        counting,
                        deletions.apply(Lane.of(jira.urgent(), context, requestsAtOnce, false)),
                        deletions.apply(counting.lane()),
                        onMissing));

        LookBack lookBack = new LookBack(
                background,
                readers,
                new Reconciler(
                        background,
                        deletions.apply(background.lane()),
                        settings.mode() == Mode.INITIAL ? listing -> {} : counts::startFrom,
                        mirror,
                        pace,
                        filters,
                        context),
                filters,
                pace,
                context);

        Duration shortest = Collections.min(List.of(settings.pollInterval(), pace.reconcileInterval()));
        String task = " of task " + share.task();
        if (settings.mode() == Mode.INITIAL) {
            Setback load = new Setback(context, "load" + task);
            jobs.repeat("issues-load", shortest, () -> load.attemptIfRested(lookBack::loadOnce));
        } else {
            Supplier<IssueReader> liveReaders = () -> new IssueReader(
                    Lane.of(jira, context, requestsAtOnce, true), fetcher, scope, writer, unreadable, slow);
            IssueReader live = liveReaders.get();
            Poller poller = new Poller(live, filters, counts, cursor, settings.pollInterval(), context);
            Setback poll = new Setback(context, "poll" + task);
            jobs.repeat("issues-live", settings.pollInterval(), () -> poll.attempt(poller::poll));
            jobs.repeat("issues-slow", SlowIssues.STEP_INTERVAL, () -> slow.step(live));
            Setback count = new Setback(context, "count" + task);
            jobs.repeat("issues-count", COUNT_INTERVAL, () -> counts.step(count::attempt));
            lookBack.register(jobs, shortest, task);
            if (Deadlines.concern(outputs.names())) {
                // A breach is a live change. Asking again for a late one can wait for its allowance of points.
                reread(jobs, "due", deadlines::takeDue, liveReaders.get());
                reread(jobs, "overdue", deadlines::takeOverdue, readers.apply(Purpose.RETRIES));
            }
        }
        ProjectChoice projects =
                new ProjectChoice(outputs.names(), () -> filters.latest().possibleProjectKeys());
        jobs.batch(Partition.named("issues"), (request, ignored) -> {
                    new Setback(context, "run" + task).outlast(() -> {
                        lookBack.run(
                                request, projects.narrowing(request.firing().partitions()));
                        return true;
                    });
                    mirror.awaitSent();
                })
                .inEveryTask()
                .onOwnThread()
                .selectedBy(projects::selectsIssues);
    }

    private void reread(Jobs jobs, String which, Supplier<List<Long>> issues, IssueReader reader) {
        Setback setback = new Setback(jobs.context(), "read of " + which + " SLAs of task " + jobs.taskIndex());
        jobs.repeat("issues-" + which, Deadlines.STEP_INTERVAL, () -> {
            List<Long> ids = issues.get();
            if (!ids.isEmpty()) {
                setback.attempt(() -> new Sweep(reader, filters.latest()).read(ids));
            }
        });
    }
}
