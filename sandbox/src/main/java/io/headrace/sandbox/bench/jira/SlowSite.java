package io.headrace.sandbox.bench.jira;

import static io.headrace.sandbox.bench.jira.Workload.FOUR_STREAMS;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.bench.Report;
import io.headrace.sandbox.bench.jirabaseline.JiraBaseline;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** First loads under the latency model: 300 ms a request, 3 ms an issue, 0.1 ms an id or a bulk history entry. */
final class SlowSite {
    static final Map<String, String> WITH_DOMAIN_STREAMS = Map.of(
            "streams",
            SimulatedSite.FOUR_STREAMS
                    + ",domain.issues,domain.issue_comments,domain.issue_changelogs,domain.issue_worklogs"
                    + ",domain.issue_labels,domain.issue_assignees,domain.issue_relationships,domain.sprint_issues");

    private static final Map<String, String> WITH_PERIODS = Map.of(
            "streams", SimulatedSite.FOUR_STREAMS + ",issue_field_periods,issue_sprint_periods,issue_status_periods");

    private static final int ISSUES = 20_000;
    private static final int BASELINE_ISSUES = 3_000;
    private static final String RATE = "issues/s";

    private SlowSite() {}

    static void cloud(Bench bench) throws IOException {
        Report report = bench.report();
        Worker worker = Workload.warmWorker(bench, new WorkerOptions(), WITH_DOMAIN_STREAMS);
        Workload workload = new Workload(bench, JiraSimulator.cloud(), bench.scaled(ISSUES)).withLatency();

        double ours;
        try (Load load = workload.start(worker, FOUR_STREAMS)) {
            ours = workload.issues / workload.await(load, FOUR_STREAMS);
            report.figure(workload.issues + " issues, default settings", ours, RATE);
            report.atMost("Requests", workload.requestsPerThousandIssues(), "per 1,000", 45);
            report.atMost("Ledger", (double) Workload.ledgerBytes(load) / workload.issues, "B/issue", 64);
        }
        double withDomain = workload.issuesPerSecond(worker, WITH_DOMAIN_STREAMS);
        report.atMost("Extra time for the issue-owned domain streams", extraPercent(ours, withDomain), "%", 15);
        double withPeriods = workload.issuesPerSecond(worker, WITH_PERIODS);
        report.atMost("Extra time for the three period streams", extraPercent(ours, withPeriods), "%", 10);

        report.note("The next two mostly wait, so they run side by side, on separate sites.");
        CompletableFuture<Double> baseline =
                CompletableFuture.supplyAsync(() -> baseline(bench, worker, JiraSimulator.cloud()));
        double held = workload.issuesPerSecond(
                worker, Map.of("streams", SimulatedSite.FOUR_STREAMS, "max.concurrent.requests", "4"));
        double theirs = baseline.join();
        report.figure(workload.issues + " issues, 4 requests in flight", held, RATE);
        report.atLeast("Default settings against the " + rival(bench), ours / theirs, "x", 10);
        report.atLeast("4 requests in flight against the " + rival(bench), held / theirs, "x", 4);
    }

    static void dataCenter(Bench bench) throws IOException {
        Worker worker = Workload.warmWorker(bench, new WorkerOptions(), FOUR_STREAMS);
        Workload workload = new Workload(bench, JiraSimulator.dataCenter(), bench.scaled(ISSUES)).withLatency();
        double ours = workload.issuesPerSecond(worker, FOUR_STREAMS);
        bench.report().figure(workload.issues + " issues, default settings", ours, RATE);
        bench.report().figure("Requests", workload.requestsPerThousandIssues(), "per 1,000");
        bench.report()
                .atLeast(
                        "Against the " + rival(bench),
                        ours / baseline(bench, worker, JiraSimulator.dataCenter()),
                        "x",
                        5);
    }

    static void issues(Bench bench) throws IOException {
        Report report = bench.report();
        Worker worker = Workload.warmWorker(bench, new WorkerOptions(), Map.of());
        Workload plain = new Workload(bench, JiraSimulator.cloud(), bench.scaled(ISSUES)).withLatency();
        double wiki = plain.issuesPerSecond(worker, Map.of());
        report.atLeast(plain.issues + " issues, with all their comments and worklogs", wiki, RATE, 500);
        report.atMost("Most requests in flight", plain.site.jira().counters().peakInFlight(), "", 10);
        double html = plain.issuesPerSecond(worker, Map.of("text.format", "html"));
        report.atMost("Extra time for HTML", extraPercent(wiki, html), "%", 10);
        double markdown = plain.issuesPerSecond(worker, Map.of("text.format", "markdown"));
        report.atMost("Extra time for Markdown", extraPercent(wiki, markdown), "%", 10);

        Workload wide =
                new Workload(bench, JiraSimulator.cloud().customFields(100), bench.scaled(ISSUES)).withLatency();
        double untyped = wide.issuesPerSecond(worker, Map.of());
        report.figure("A site with 100 custom values in each issue", untyped, RATE);
        double typed = wide.issuesPerSecond(worker, Map.of("custom.fields", "*"));
        report.atMost("Extra time for their typed columns", extraPercent(untyped, typed), "%", 10);
    }

    private static double baseline(Bench bench, Worker worker, JiraSimulator.Builder builder) {
        Workload workload = new Workload(bench, builder, bench.scaled(BASELINE_ISSUES)).withLatency();
        boolean cloud = workload.site.isCloud();
        String url = workload.site.server().url();
        String user = cloud ? Accounts.EMAIL : Accounts.USERNAME;
        String password = cloud ? Accounts.API_TOKEN : Accounts.PASSWORD;
        String authorization =
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
        long rows = workload.rows().values().stream().mapToLong(Long::longValue).sum();
        double seconds = bench.hasPeer()
                ? bench.timePeer(worker, Map.of("url", url, "user", user, "password", password), rows)
                : bench.time(worker, JiraBaseline.config(url, authorization, cloud), workload.rows());
        double rate = workload.issues / seconds;
        bench.report()
                .figure("The " + rival(bench) + ", on only " + workload.issues + " issues, as it is slow", rate, RATE);
        bench.report().figure("Its requests", workload.requestsPerThousandIssues(), "per 1,000");
        return rate;
    }

    private static String rival(Bench bench) {
        return bench.hasPeer() ? "peer" : "baseline";
    }

    private static double extraPercent(double rateWithout, double rateWith) {
        return (rateWithout / rateWith - 1) * 100;
    }
}
