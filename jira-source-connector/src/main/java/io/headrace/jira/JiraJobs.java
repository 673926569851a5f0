package io.headrace.jira;

import io.headrace.ingest.Firing;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.catalogue.CatalogueJobs;
import io.headrace.jira.catalogue.CatalogueRules;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.jira.config.JiraConfig;
import io.headrace.jira.domain.JiraDomain;
import io.headrace.jira.issue.Families;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.ledger.Resend;
import io.headrace.jira.stream.StreamRecords;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.sync.IssueJobs;
import io.headrace.jira.sync.IssueSource;
import io.headrace.jira.sync.Origin;
import io.headrace.jira.sync.Outputs;
import io.headrace.jira.sync.ProjectChoice;
import io.headrace.jira.sync.SyncSettings;
import java.util.Comparator;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Signs in, and puts together the jobs of one task. */
final class JiraJobs {
    private JiraJobs() {}

    static void register(Jobs jobs, JiraConfig config, SharedAuthState worker, Executor threads)
            throws InterruptedException {

        JobContext context = jobs.context();
        StreamSelection streams = config.streams();
        SyncSettings sync = config.sync();
        int requestsAtOnce = shareOf(config.connection().maxConcurrentRequests(), jobs);

        Jira jira = JiraClient.forTask(config.connection(), requestsAtOnce, jobs, worker);
        Origin origin = Origin.establish(jira, jobs, sync.mode() == SyncSettings.Mode.INCREMENTAL);
        IssueFilter filter = IssueFilter.resolve(
                jira, config.filter(), config.job().parameters().forFiring(new Firing.Start(jira.now())));
        sync.requireDeleteModeIf(filter.isRelative());

        String site = jira.site().address();
        StreamRecords records = new StreamRecords(
                streams.topics(), site, config.records().maxRecordBytes(), context.storesPayloads(), context.metrics());
        JiraDomain domain = new JiraDomain(config.domain(), config.records(), jira);
        Families families =
                new Families(config.records(), site, streams::contains, domain.owned(filter, streams::contains));
        Outputs outputs = new Outputs(families, streams, records, sync);

        IssueJobs.register(
                jobs,
                new IssueSource(
                        jira,
                        origin,
                        filter,
                        Stream.concat(config.filter().updatedFrom().stream(), streams.issuesStart().stream())
                                .max(Comparator.naturalOrder()),
                        config.filter().updatedBefore(),
                        threads,
                        requestsAtOnce),
                outputs,
                streams.issuesPollInterval().map(sync::pollingEvery).orElse(sync),
                new ProjectChoice(outputs.names(), filter::possibleProjectKeys));
        new CatalogueJobs(jira, new Workers(threads, requestsAtOnce), filter::reread, config.records(), records)
                .register(
                        jobs,
                        streams,
                        domain.mirrored(),
                        new CatalogueRules(
                                sync.mode() == SyncSettings.Mode.INITIAL,
                                sync.trackUpdates(),
                                sync.deleteMode().tombstoned(),
                                sync.releaseDeletionsUntil(),
                                sync.resend().filter(Resend::isUnlimited).map(Resend::id)));
    }

    private static int shareOf(int requests, Jobs jobs) {
        return (requests + jobs.taskCount() - 1 - jobs.taskIndex()) / jobs.taskCount();
    }
}
