package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Resources;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.RandomEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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
    static final String OWN_SITE = "Reads your own site, with the token in JIRA_API_TOKEN and, on Cloud, the e-mail"
            + " address in JIRA_USERNAME. With neither, it reads anonymously.";

    private static final int SIMULATED_ISSUES = 5_000;
    private static final Map<String, String> LIVELY = Map.of("poll.interval", "2s", "streams", "issues, issue_events");
    private static final String MORE_STREAMS = "{\"streams\": \"issues, issue_events, comments, projects\"}";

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
        @Option(names = "--jira-url", paramLabel = "URL", description = OWN_SITE)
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
            tour("your site", 0, config -> pointAtOwnSite(config, url)).run(samples -> {});
        } else if (site.recorded != null) {
            readRecorded(site.recorded);
        } else {
            readSimulated();
        }
        return 0;
    }

    static void pointAtOwnSite(Map<String, String> config, String url) {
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
            tour("the issues in " + folder, issues, served::pointHere).run(samples -> {});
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
                            config -> served.pointHere(config).putAll(LIVELY))
                    .run(samples -> {
                        demonstrate(served.jira(), samples);
                        editing.add(new RandomEditor(served.jira(), 1).start(Duration.ofSeconds(3)));
                    });
        }
    }

    /** Takes issues that were loaded, so that it works under any filter. */
    private static void demonstrate(JiraSimulator jira, List<Message> samples) {
        List<IssueTruth> loaded = samples.stream()
                .map(sample -> jira.truth().issue(sample.key().path("id").asLong()))
                .toList();
        if (loaded.size() > 1) {
            IssueTruth blocked = loaded.get(0);
            IssueTruth deleted = loaded.get(1);
            jira.site().edit(blocked.id(), edit -> edit.transition("Blocked"));
            jira.site().delete(deleted.id());
            System.out.printf(
                    "In Jira, %s has just been set to Blocked, and %s (id=%d) deleted. Other edits follow.%n",
                    blocked.key(), deleted.key(), deleted.id());
        }
    }

    private Tour tour(String description, int issues, Consumer<Map<String, String>> adjustment) {
        Map<String, String> config = options.config("jira-cloud.json", adjustment);
        return new Tour(new Source("jira", description, config, "issues", issues, MORE_STREAMS), options);
    }
}
