package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Resources;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.sandbox.warehouse.Warehouse;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.RandomEditor;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "warehouse",
        description = "Also starts PostgreSQL and Debezium's JDBC sink, lands all of a Jira site as tables, and"
                + " answers a few questions from them.")
final class WarehouseCommand implements Callable<Integer> {
    private static final int SIMULATED_ISSUES = 1_000;

    @Option(names = "--jira-url", paramLabel = "URL", description = JiraCommand.OWN_SITE)
    private @Nullable String jiraUrl;

    @Mixin
    private TourOptions options = new TourOptions();

    @Override
    public Integer call() throws Exception {
        String url = jiraUrl;
        if (url != null) {
            tour("your site", config -> JiraCommand.pointAtOwnSite(config, url)).run(() -> {});
            return 0;
        }
        try (SimulatedSite served = SimulatedSite.serve(JiraSimulator.cloud().issues(SIMULATED_ISSUES));
                Resources editing = new Resources()) {
            SampleTeams.addTo(served.jira());
            tour(
                            "a simulated Jira Cloud site",
                            config -> served.pointHere(config).put("poll.interval", "2s"))
                    .run(() -> editing.add(new RandomEditor(served.jira(), 1).start(Duration.ofSeconds(3))));
        }
        return 0;
    }

    private WarehouseTour tour(String description, Consumer<Map<String, String>> adjustment) {
        return new WarehouseTour(description, options.config(Warehouse.SOURCE_FILE, adjustment), options);
    }
}
