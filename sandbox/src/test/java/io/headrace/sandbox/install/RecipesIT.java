package io.headrace.sandbox.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@BlackBox
class RecipesIT {
    private static final int ISSUES = 40;

    private Sandbox sandbox;
    private SimulatedSite site;

    private Connector connector;

    @BeforeEach
    void serveSite(Sandbox sandbox) {
        this.sandbox = sandbox;
        site = sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(ISSUES)));
    }

    @AfterEach
    void theStatusTopicIsLeftAlone() {
        Topic status = sandbox.statusTopic();
        connector.await("a status record", () -> !status.messages().isEmpty());
        assertThat(status.messages())
                .allSatisfy(message -> assertThat(message.value().fieldNames())
                        .toIterable()
                        .containsExactly("event", "subject", "connector", "task", "time", "details"));
    }

    @Test
    void theAlertFiresWhenAP1IsCreatedOrEscalated() {
        assertThat(routed("recipe-p1-alert.json", "p1"))
                .containsExactlyInAnyOrder("updated Highest To Do", "created Highest To Do");
    }

    @Test
    void eachChangeOfStatusIsOneRecord() {
        assertThat(routed("recipe-status-changes.json", "status_changes"))
                .containsExactly("updated Highest In Progress", "updated Highest Done");
    }

    /** Makes six events, and gives the two that a recipe moves to its topic. */
    private List<String> routed(String recipe, String stream) {
        start(recipe);
        connector.await(
                "the first start",
                () -> connector.offsets().stream()
                        .anyMatch(entry -> entry.at("/partition/state").asText().equals("cursor")));
        JiraSimulator jira = site.jira();
        long id = jira.site().create("ALPHA", edit -> edit.priority("Low"));
        jira.site().edit(id, edit -> edit.priority("Highest"));
        jira.site().addComment(id, "On it");
        jira.site().edit(id, edit -> edit.transition("In Progress"));
        jira.site().edit(id, edit -> edit.transition("Done"));
        jira.site().create("BETA", edit -> edit.priority("Highest"));
        Topic routed = sandbox.stream(stream);
        Topic others = sandbox.stream("issue_events");
        connector.await(
                "all events", () -> routed.messages().size() + others.messages().size() >= 6);
        return routed.messages().stream()
                .map(message -> Stream.of("type", "priority", "status")
                        .map(column -> message.value().path(column).asText())
                        .collect(joining(" ")))
                .toList();
    }

    private void start(String recipe) {
        Map<String, String> config = site.pointHere(Project.sampleConfig(recipe));
        config.putAll(Map.of("poll.interval", "500ms", "reconcile.interval", "1s"));
        connector = sandbox.create(config);
    }
}
