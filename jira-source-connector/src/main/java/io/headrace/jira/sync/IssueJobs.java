package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.metrics.Metric;
import io.headrace.jira.ledger.Share;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.sync.SyncSettings.Mode;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Gives the runner the jobs that read a task's share of the issues. */
public final class IssueJobs {
    private IssueJobs() {}

    public static void register(
            Jobs jobs, IssueSource source, Outputs outputs, SyncSettings settings, ProjectChoice projects)
            throws InterruptedException {
        // Every task would repeat the listing, and pay for it in points.
        boolean oneReader = source.jira().site().metered();
        if (outputs.names().isEmpty() || (oneReader && jobs.taskIndex() > 0)) {
            return;
        }
        Share share = oneReader ? Share.WHOLE : new Share(jobs.taskIndex(), jobs.taskCount());
        IssueSync sync = new IssueSync(source, outputs, settings, share, jobs.context());
        Duration glance = Collections.min(
                List.of(settings.pollInterval(), settings.reconcileInterval(), settings.refreshInterval()));

        if (settings.mode() == Mode.INITIAL) {
            jobs.streaming(Partition.named("issues-load"), (request, context) -> {
                while (true) {
                    sync.loadOnce();
                    context.pause(glance);
                }
            });
        } else {
            jobs.streaming(
                    Partition.named("issues-live"),
                    (request, context) -> follow(sync, settings.pollInterval(), context));
            jobs.streaming(Partition.named("issues-look-back"), (request, context) -> {
                while (true) {
                    sync.lookBack();
                    context.pause(glance);
                }
            });
        }
        jobs.batch(
                        Partition.named("issues"),
                        (request, context) -> sync.reconcile(
                                request.parameters(),
                                projects.narrowing(request.firing().partitions())))
                .inEveryTask()
                .onOwnThread()
                .selectedBy(projects::selectsIssues);
    }

    private static void follow(IssueSync sync, Duration interval, JobContext context) throws InterruptedException {
        Clock clock = context.clock();
        AtomicLong nextDue = new AtomicLong(clock.millis());
        context.metrics().gauge(Metric.LAG_SECONDS, () -> Math.max(0, clock.millis() - nextDue.get()) / 1000.0);
        while (true) {
            long due = clock.millis() + interval.toMillis();
            sync.poll();
            nextDue.set(due);
            context.metrics().mark(JiraMetrics.LAST_POLL_AGE_SECONDS);
            context.pause(Duration.ofMillis(Math.max(0, Math.min(due - clock.millis(), interval.toMillis()))));
        }
    }
}
