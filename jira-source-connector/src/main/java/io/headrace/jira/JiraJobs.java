package io.headrace.jira;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.catalogue.CatalogueJobs;
import io.headrace.jira.catalogue.Departures;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.client.connection.TaskClient;
import io.headrace.jira.config.JiraConfig;
import io.headrace.jira.config.OwnedStreams;
import io.headrace.jira.domain.JiraDomain;
import io.headrace.jira.event.IssueEvents;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.mention.MentionList;
import io.headrace.jira.mention.Mentions;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.report.SprintReports;
import io.headrace.jira.stream.FormedRecords;
import io.headrace.jira.stream.SizedRecords;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.sync.IssueFetcher;
import io.headrace.jira.sync.IssueJobs;
import io.headrace.jira.sync.Outputs;
import io.headrace.jira.sync.Setback;
import io.headrace.jira.sync.SiteIdentity;
import io.headrace.jira.sync.SyncSettings;
import io.headrace.mirror.Mirror;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Signs in, and puts together the jobs of one task. */
final class JiraJobs {
    private JiraJobs() {}

    static void register(Jobs jobs, JiraConfig config, SharedAuthState worker) throws InterruptedException {
        JobContext context = jobs.context();
        // A rate misses the first step of a counter that does not start at zero.
        List.of(JiraMetrics.WARNINGS_TOTAL, JiraMetrics.THROTTLED_SECONDS_TOTAL)
                .forEach(counter -> context.metrics().add(counter, 0));
        StreamSelection streams = config.streams();
        RecordSettings records = config.records();
        SyncSettings sync =
                streams.issuesPollInterval().map(config.sync()::pollingEvery).orElse(config.sync());
        int requestsAtOnce = shareOf(config.connection().maxConcurrentRequests(), jobs);
        Jira jira = TaskClient.open(
                config.connection(),
                requestsAtOnce,
                jobs,
                worker,
                OffsetKeys.OAUTH,
                new MaskedErrors(config.records().privacy()));
        Jira forIssues = records.privacy().mode() == Privacy.Mode.KEEP ? jira : new UnquotedJira(jira);
        // A first start stores nothing until its filter has passed, so a filter with offsets has worked before.
        Optional<RunFilter> first = context.storedOffset(OffsetKeys.ORIGIN).isEmpty()
                ? Optional.of(
                        new RunFilter(forIssues, config.filter(), config.job().parameters()))
                : Optional.empty();
        SiteIdentity identity = SiteIdentity.establish(
                jira, jobs, sync.mode() == SyncSettings.Mode.INCREMENTAL || streams.contains(IssueEvents.NAME));
        RunFilter filters = first.isPresent()
                ? first.get()
                : new Setback(context, "start of task " + jobs.taskIndex())
                        .outlast(() -> RunFilter.resuming(
                                forIssues, config.filter(), config.job().parameters()));
        sync.requireDeleteModeIf(filters.latest().isRelative());

        String site = jira.site().address();
        SizedRecords sized = new SizedRecords(
                records.maxRecordBytes(),
                context.storesPayloads(),
                event -> Cancellation.during(() -> context.report(event)));
        Mirror mirror = Mirror.register(
                jobs,
                Map.of("headrace.site", site),
                streams.format().isDefault() ? sized : new FormedRecords(streams.format(), sized, context.clock()));
        JiraDomain domain = new JiraDomain(config.domain(), records, jira, streams::contains);
        List<OwnedStream> others = new ArrayList<>(domain.owned());
        others.addAll(OwnedStreams.declaredElsewhere(records, identity.firstStart(), jira::now));
        Families families = new Families(records, site, streams::contains, others);
        IssueFetcher fetcher = new IssueFetcher(forIssues, families, sync, context.steadyClock());
        Departures departures = new Departures(
                forIssues, filters, new Workers(context.executor("departures"), requestsAtOnce), sync.deleteMode());
        new IssueJobs(forIssues, filters, fetcher, mirror, sync, requestsAtOnce, departures::hint)
                .register(
                        jobs,
                        new Outputs(families, streams, sync, records.withholds()),
                        identity.firstStart(),
                        Stream.concat(config.filter().updatedFrom().stream(), streams.issuesStart().stream())
                                .max(Comparator.naturalOrder()),
                        config.filter().updatedBefore());
        SprintReports reports = new SprintReports(records.privacy(), jira::now, context.steadyClock());
        List<ListedStream> derived = new ArrayList<>(List.of(reports));
        derived.addAll(domain.listed(
                stream -> new Mentions(stream.name(), () -> MentionList.readAll(context, stream), fetcher::read),
                Optional.of(reports).filter(stream -> streams.contains(stream.name()))));
        new CatalogueJobs(
                        jira,
                        filters,
                        mirror,
                        new Workers(context.executor("catalogue"), requestsAtOnce),
                        records,
                        sync,
                        departures)
                .register(jobs, streams, derived);
    }

    private static int shareOf(int requests, Jobs jobs) {
        return (requests + jobs.taskCount() - 1 - jobs.taskIndex()) / jobs.taskCount();
    }
}
