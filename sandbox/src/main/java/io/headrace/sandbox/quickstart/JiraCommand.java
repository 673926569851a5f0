package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Resources;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.RandomEditor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "quickstart",
        description = "Starts Kafka and a Connect worker on this machine, with Headrace installed, and reads a Jira"
                + " site into it: by default a simulated one that keeps changing.")
final class JiraCommand implements Callable<Integer> {
    private static final String SAMPLE = "jira-cloud.json";
    private static final int SIMULATED_ISSUES = 5_000;

    @SuppressWarnings("UnusedVariable") // picocli acts on it.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    private boolean help;

    @ArgGroup
    private Site site = new Site();

    @Mixin
    private TourOptions options = new TourOptions();

    private static final class Site {
        @Option(
                names = "--jira-url",
                paramLabel = "URL",
                description = "Reads your own site, with the token in JIRA_API_TOKEN and, on Cloud, the e-mail address"
                        + " in JIRA_USERNAME. With neither, it reads anonymously.")
        @Nullable
        String url;

        @Option(names = "--recorded", paramLabel = "DIR", description = "Serves the recorded responses in a folder.")
        @Nullable
        Path recorded;
    }

    @Override
    public Integer call() throws Exception {
        if (site.url != null) {
            new Tour(ownSite(site.url), options).run(() -> {});
        } else if (site.recorded != null) {
            readRecorded(site.recorded);
        } else {
            readSimulated();
        }
        return 0;
    }

    private Source ownSite(String url) {
        Map<String, String> config = options.config(SAMPLE);
        config.put("jira.url", url);
        Map.of("jira.username", "JIRA_USERNAME", "jira.api.token", "JIRA_API_TOKEN")
                .forEach((key, variable) -> {
                    config.remove(key);
                    if (!System.getenv().getOrDefault(variable, "").isBlank()) {
                        config.put(key, "${env:" + variable + "}");
                    }
                });
        return source("your site", config, 0);
    }

    private void readRecorded(Path folder) throws Exception {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException("There is no folder " + folder);
        }
        try (SimulatedSite served =
                SimulatedSite.serve(JiraSimulator.dataCenter().recorded(folder))) {
            int issues = served.jira().truth().ids().size();
            if (issues == 0) {
                throw new IllegalArgumentException(folder + " has no issues in issue-*.json or search-*.json files");
            }
            new Tour(source("the issues in " + folder, served.pointHere(options.config(SAMPLE)), issues), options)
                    .run(() -> {});
        }
    }

    private void readSimulated() throws Exception {
        try (SimulatedSite served = SimulatedSite.serve(JiraSimulator.cloud().issues(SIMULATED_ISSUES));
                Resources editing = new Resources()) {
            Map<String, String> config = served.pointHere(options.config(SAMPLE));
            config.putAll(Map.of("poll.interval", "2s", "reconcile.interval", "20s"));
            new Tour(
                            source(
                                    "a simulated Jira Cloud site at "
                                            + served.server().url(),
                                    config,
                                    SIMULATED_ISSUES),
                            options)
                    .run(() -> editing.add(new RandomEditor(served.jira(), 1).start(Duration.ofSeconds(1))));
        }
    }

    private static Source source(String description, Map<String, String> config, int issues) {
        return new Source(
                "jira", description, config, "issues", issues, "{\"streams\": \"issues, comments, projects\"}");
    }
}
