package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.jira.client.Jira;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.sync.SyncSettings.Mode;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.Mirror;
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

/**
 * The jobs that read a task's share of the issues.
 *
 * @param requestsAtOnce the task's part of {@code max.concurrent.requests}
 */
public record IssueJobs(
        Jira jira, RunFilter filters, IssueFetcher fetcher, Mirror mirror, SyncSettings settings, int requestsAtOnce) {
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
        settings.resend().ifPresent(request -> resends.put(Stamp.SETTING, request));
        cursor.rewind().ifPresent(request -> resends.put("cursor", request));
        IssueWriter writer = new IssueWriter(
                mirror.writer(share, List.copyOf(outputs.byStream().values()), resends),
                outputs,
                new AttachmentFiles(jira, context),
                firstStart,
                share.task());
        UnreadableIssues unreadable = new UnreadableIssues(context);
        IssueReader background =
                new IssueReader(Lane.of(jira, context, requestsAtOnce, false), fetcher, scope, writer, unreadable);
        Pace pace = new Pace(settings, share.tasks(), oneReader);
        Deletions deletions = new Deletions(
                writer,
                background.lane(),
                share,
                settings.deleteMode(),
                new DeletionGuard(context, settings.releaseDeletionsUntil()));
        LookBack lookBack = new LookBack(
                background,
                new Reconciler(background, deletions, mirror, pace, filters, context),
                filters,
                pace,
                context);

        Duration shortest = Collections.min(List.of(settings.pollInterval(), pace.reconcileInterval()));
        String task = " of task " + share.task();
        if (settings.mode() == Mode.INITIAL) {
            Setback load = new Setback(context, "load" + task);
            jobs.repeat("issues-load", shortest, () -> load.attemptIfRested(lookBack::loadOnce));
        } else {
            IssueReader live =
                    new IssueReader(Lane.of(jira, context, requestsAtOnce, true), fetcher, scope, writer, unreadable);
            Poller poller = new Poller(live, filters, cursor, settings.pollInterval(), context);
            Setback poll = new Setback(context, "poll" + task);
            jobs.repeat("issues-live", settings.pollInterval(), () -> poll.attempt(poller::poll));
            Setback look = new Setback(context, "look-back" + task);
            jobs.repeat("issues-look-back", shortest, () -> look.attemptIfRested(lookBack::runDue));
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
}
