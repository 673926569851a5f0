package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Resources;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.RandomEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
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
    private static final int SIMULATED_ISSUES = 5_000;
    private static final Map<String, String> QUICK_POLLS = Map.of("poll.interval", "2s", "reconcile.interval", "20s");
    private static final String MORE_STREAMS = "{\"streams\": \"issues, comments, projects\"}";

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
        String url = site.url;
        if (url != null) {
            tour("your site", 0, config -> pointAtOwnSite(config, url)).run(() -> {});
        } else if (site.recorded != null) {
            readRecorded(site.recorded);
        } else {
            readSimulated();
        }
        return 0;
    }

    private static void pointAtOwnSite(Map<String, String> config, String url) {
        config.put("jira.url", url);
        Map.of("jira.username", "JIRA_USERNAME", "jira.api.token", "JIRA_API_TOKEN")
                .forEach((key, variable) -> {
                    config.remove(key);
                    if (!System.getenv().getOrDefault(variable, "").isBlank()) {
                        config.put(key, "${env:" + variable + "}");
                    }
                });
    }

    private void readRecorded(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException("There is no folder " + folder);
        }
        try (SimulatedSite served =
                SimulatedSite.serve(JiraSimulator.dataCenter().recorded(folder))) {
            int issues = served.jira().truth().ids().size();
            tour("the issues in " + folder, issues, served::pointHere).run(() -> {});
        }
    }

    private void readSimulated() throws Exception {
        try (SimulatedSite served = SimulatedSite.serve(JiraSimulator.cloud().issues(SIMULATED_ISSUES));
                Resources editing = new Resources()) {
            String description =
                    "a simulated Jira Cloud site at " + served.server().url();
            tour(
                            description,
                            SIMULATED_ISSUES,
                            config -> served.pointHere(config).putAll(QUICK_POLLS))
                    .run(() -> editing.add(new RandomEditor(served.jira(), 1).start(Duration.ofSeconds(1))));
        }
    }

    private Tour tour(String description, int issues, Consumer<Map<String, String>> adjustment) {
        Map<String, String> config = options.config("jira-cloud.json", adjustment);
        return new Tour(new Source("jira", description, config, "issues", issues, MORE_STREAMS), options);
    }
}
