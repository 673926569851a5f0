package io.headrace.sandbox.bench.jira;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Growth;
import io.headrace.simulator.jira.CodeLinks;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each feature on 2,000 and on 20,000 issues, without latency. One issue in ten has an SLA, a link and a commit. */
final class FeatureGrowth {
    private static final int ISSUES = 2_000;
    private static final int ONE_IN = 10;
    private static final String REPOSITORY = "https://gitlab.example.com/team/app";

    /** Longer than the worker's offset flush, for which new rows may wait. */
    private static final Duration QUIET = Duration.ofSeconds(2);

    private FeatureGrowth() {}

    static void run(Bench bench) throws IOException {
        Workload small = site(bench, bench.scaled(ISSUES));
        Workload large = site(bench, bench.scaled(ISSUES) * Growth.FACTOR);
        Growth growth = new Growth();
        features().forEach((name, settings) -> growth.add(name, input(small, settings), input(large, settings)));
        growth.run(bench);
    }

    private static Map<String, Map<String, String>> features() {
        Map<String, Map<String, String>> features = new LinkedHashMap<>();
        features.put("Issues", Map.of());
        features.put("Flat, with deletions as rows", Map.of("record.layout", "flat", "delete.record", "row"));
        features.put("Markdown", Map.of("text.format", "markdown"));
        features.put("Events", beside("issue_events"));
        features.put("Field values and labels", beside("issue_field_values,issue_labels"));
        features.put("Field and sprint periods", beside("issue_field_periods,issue_sprint_periods"));
        features.put("SLAs and approvals", beside("issue_slas,issue_approvals"));
        features.put(
                "Links to code",
                beside("remote_links,development_commits,domain.issue_commits,domain.issue_repo_commits"));
        features.put("Sprint reports and group members", beside("sprint_reports,group_members"));
        return features;
    }

    private static Map<String, String> beside(String streams) {
        return Map.of("streams", "issues," + streams);
    }

    private static Workload site(Bench bench, int issues) {
        return new Workload(bench, JiraSimulator.cloud(), issues, FeatureGrowth::addSlasAndLinks);
    }

    private static void addSlasAndLinks(JiraSimulator jira) {
        CodeLinks code = new CodeLinks(jira);
        String sla = jira.slas().define("Time to resolution");
        Instant start = Instant.now().minus(Duration.ofDays(2));
        List<Long> ids = jira.truth().ids();
        for (int i = 0; i < ids.size(); i += ONE_IN) {
            long id = ids.get(i);
            String sha = "%040x".formatted(id);
            jira.slas().add(id, sla, start, Duration.ofDays(1), start.plusSeconds(id));
            code.link(id, REPOSITORY + "/-/commit/" + sha, "The fix");
            code.commit(id, "GitLab", REPOSITORY, sha, "The fix", 3);
            jira.site().edit(id, issue -> issue.updated(start));
        }
    }

    private static Growth.Input input(Workload workload, Map<String, String> settings) {
        return new Growth.Input(workload.site.config(settings), load -> {
            workload.await(load, settings);
            load.awaitQuiet(QUIET);
            return load.seconds();
        });
    }
}
