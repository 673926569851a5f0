package io.headrace.sandbox.bench.jira;

import io.headrace.sandbox.bench.Benchmark;
import java.util.List;

public final class JiraBenchmarks {
    private JiraBenchmarks() {}

    public static List<Benchmark> all() {
        return List.of(
                new Benchmark("jira-cloud", "Cloud with latency, four streams, beside the baseline", SlowSite::cloud),
                new Benchmark(
                        "jira-data-center",
                        "Data Center with latency, four streams, beside the baseline",
                        SlowSite::dataCenter),
                new Benchmark(
                        "jira-issues",
                        "Cloud with latency, issues alone, as HTML and with 100 custom columns",
                        SlowSite::issues),
                new Benchmark(
                        "jira-small",
                        "a small site with latency, all streams, and validation",
                        Responsiveness::smallSite),
                new Benchmark(
                        "jira-slots-10",
                        "Cloud with latency, four streams, 10 requests in flight",
                        RequestLimits::defaultSlots),
                new Benchmark(
                        "jira-slots-40", "the same with 40 in flight, on 100,000 issues", RequestLimits::manySlots),
                new Benchmark(
                        "jira-throttled",
                        "40 in flight, on a site that allows 30 requests a second",
                        RequestLimits::throttled),
                new Benchmark(
                        "jira-cold",
                        "1,000 issues with latency, on a worker that has just started",
                        RequestLimits::coldWorker),
                new Benchmark("jira-edit", "an edit during a first load, with latency", Responsiveness::editDuringLoad),
                new Benchmark(
                        "jira-deletions",
                        "deletions and issues that leave the filter, with latency and edits",
                        DeletionSpeed::sideBySide),
                new Benchmark(
                        "jira-busy-issue", "edits beside an issue with 20,000 comments, with latency", BusyIssue::run),
                new Benchmark("jira-load-issues", "100,000 issues with no latency, once", FirstLoads::issuesAlone),
                new Benchmark(
                        "jira-load-streams",
                        "100,000 issues with latency, four streams, once",
                        FirstLoads::fourStreams),
                new Benchmark(
                        "jira-cpu",
                        "100,000 issues with no latency, beside the ceiling and an at-least-once worker",
                        FastSite::cpu),
                new Benchmark(
                        "jira-features",
                        "no latency, each stream, domain rows, privacy modes and attachments",
                        FastSite::features),
                new Benchmark(
                        "jira-growth",
                        "no latency, each feature at ten times the size, on both kinds of worker",
                        FeatureGrowth::run),
                new Benchmark(
                        "jira-large",
                        "a large site with a 512 MB heap: growth, ledger, idle polls and restart",
                        LargeSite::growth),
                new Benchmark(
                        "jira-slow-broker",
                        "a large site with a 512 MB heap and a throttled broker",
                        LargeSite::slowBroker));
    }
}
