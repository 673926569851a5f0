package io.headrace.sandbox.jira;

import io.headrace.sandbox.cluster.Project;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraServer;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.LinkedHashMap;
import java.util.Map;

/** A simulated Jira that is being served, and the settings with which a connector reads it. */
public record SimulatedSite(JiraSimulator jira, JiraServer server) implements AutoCloseable {
    /** The streams that hold an issue and its three long lists. */
    public static final String FOUR_STREAMS = "issues,comments,issue_changelogs,worklogs";

    public static SimulatedSite serve(JiraSimulator.Builder builder) {
        JiraSimulator jira = builder.build();
        return new SimulatedSite(jira, jira.serve());
    }

    public boolean isCloud() {
        return jira.deployment() == Deployment.CLOUD;
    }

    /** The shipped configuration for this deployment, pointed here. */
    public Map<String, String> config() {
        return pointHere(Project.sampleConfig(isCloud() ? "jira-cloud.json" : "jira-data-center.json"));
    }

    /** The shipped configuration, with some settings changed. */
    public Map<String, String> config(Map<String, String> changes) {
        Map<String, String> config = config();
        config.putAll(changes);
        return config;
    }

    /** Replaces the address and the sign-in of a configuration. */
    public Map<String, String> pointHere(Map<String, String> config) {
        config.put("jira.url", server.url());
        config.put("jira.api.token", isCloud() ? Accounts.API_TOKEN : Accounts.PERSONAL_TOKEN);
        config.remove("jira.username");
        if (isCloud()) {
            config.put("jira.username", Accounts.EMAIL);
        }
        return config;
    }

    /** How many rows each of {@link #FOUR_STREAMS} should have. */
    public Map<String, Long> rowCounts() {
        Map<String, Long> rows = new LinkedHashMap<>();
        for (long id : jira.truth().ids()) {
            IssueTruth issue = jira.truth().issue(id);
            long changes = issue.histories().stream()
                    .mapToLong(history -> history.changes().size())
                    .sum();
            rows.merge("issues", 1L, Long::sum);
            rows.merge("comments", (long) issue.comments().size(), Long::sum);
            rows.merge("issue_changelogs", changes, Long::sum);
            rows.merge("worklogs", (long) issue.worklogs().size(), Long::sum);
        }
        return rows;
    }

    @Override
    public void close() {
        server.close();
    }
}
