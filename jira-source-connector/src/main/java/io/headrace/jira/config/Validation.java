package io.headrace.jira.config;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.parallel.Workers;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.ingest.settings.Problems;
import io.headrace.ingest.settings.Spelling;
import io.headrace.ingest.settings.Wildcard;
import io.headrace.jira.catalogue.CatalogueCheck;
import io.headrace.jira.catalogue.CatalogueJobs;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.jira.domain.DomainCheck;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.stream.KnownStream;
import io.headrace.jira.stream.KnownStream.Kind;
import io.headrace.jira.stream.SelectedStream;
import io.headrace.jira.stream.StreamSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Checks a configuration, first by itself and then against the site. It never waits for Jira to recover. */
public final class Validation {
    private final JiraConfig config;
    private final Jira jira;
    private final Workers workers;
    private final Problems problems;

    private Validation(JiraConfig config, Jira jira, Workers workers, Problems problems) {
        this.config = config;
        this.jira = jira;
        this.workers = workers;
        this.problems = problems;
    }

    /** A message for each key at fault; empty if all is well. */
    public static Map<String, String> problems(Map<String, String> settings, SharedAuthState worker) {
        Problems problems = new Problems();
        JiraConfig.read(settings, problems)
                .ifPresent(config -> new Checks(problems).run(() -> live(config, worker, problems)));
        return problems.byKey();
    }

    private static void live(JiraConfig config, SharedAuthState worker, Problems problems) {
        ExecutorService threads = Executors.newCachedThreadPool(step -> new Thread(step, "headrace-jira-validation"));
        try (JiraClient jira = JiraClient.forValidation(config.connection(), worker)) {
            if (config.connection().rotatesToken()) {
                jira.locate();
            } else {
                Workers workers = new Workers(threads, config.connection().maxConcurrentRequests());
                new Validation(config, jira, workers, problems).run();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private void run() {
        Parameters parameters = config.job().parameters().forFiring(new Firing.Start(jira.now()));
        IssueFilter filter = IssueFilter.resolve(jira, config.filter(), parameters, this::atOnce);
        // What depends on a broken filter would only repeat its mistake.
        List<Runnable> checks = new ArrayList<>(problems.isEmpty() ? checksOf(filter) : List.of());
        checks.add(() -> new FieldCheck(jira).run(config.records(), problems));
        checks.add(() -> DomainCheck.run(config.domain(), jira));
        atOnce(checks);
    }

    private List<Runnable> checksOf(IssueFilter filter) {
        List<Runnable> checks = new ArrayList<>();
        checks.add(() -> config.sync().requireDeleteModeIf(filter.isRelative()));
        checks.add(() -> checkStreams(filter));
        for (Firing firing : config.job().sampleFirings(jira.now())) {
            checks.add(() -> filter.with(config.job().parameters().forFiring(firing)));
        }
        config.job()
                .partitionFilters()
                .forEach((key, partitions) -> checks.add(() -> checkPartitions(key, partitions, filter)));
        return checks;
    }

    private void checkStreams(IssueFilter filter) {
        List<String> obstacles = CatalogueCheck.problems(jira, filter, config.streams());
        if (!obstacles.isEmpty()) {
            problems.add(StreamSettings.STREAMS, String.join(" ", obstacles));
        }
    }

    private void checkPartitions(String key, NameFilter partitions, IssueFilter filter) {
        if (partitions.includes().isEmpty()) {
            return;
        }
        Set<String> names = new TreeSet<>(filter.possibleProjectKeys());
        config.streams().selected().stream().map(SelectedStream::name).forEach(names::add);
        partitions.includes().stream()
                .filter(pattern -> names.stream().noneMatch(pattern::matches) && !selectsCatalogue(pattern))
                .forEach(pattern -> problems.add(
                        key,
                        "'" + pattern + "' matches neither a stream that is sent nor the key of a project that is"
                                + " read." + Spelling.suggestion(pattern.toString(), names)));
    }

    private boolean selectsCatalogue(Wildcard pattern) {
        NameFilter alone = new NameFilter(List.of(pattern), List.of());
        return JiraConfig.STREAMS.stream()
                .filter(stream -> stream.kind() == Kind.MIRROR || stream.kind() == Kind.LOG)
                .map(KnownStream::name)
                .anyMatch(name -> config.streams().contains(name) && CatalogueJobs.selects(alone, name));
    }

    private void atOnce(List<Runnable> checks) {
        workers.runAll(checks.stream()
                .<Runnable>map(check -> () -> new Checks(problems).run(check))
                .toList());
    }
}
