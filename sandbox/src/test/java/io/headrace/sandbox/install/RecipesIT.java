package io.headrace.sandbox.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@BlackBox
class RecipesIT {
    private static final int ISSUES = 40;
    private static final long EPIC = 10_000;

    private Sandbox sandbox;
    private SimulatedSite site;
    private Topic issues;
    private Connector connector;

    @BeforeEach
    void serveSite(Sandbox sandbox) {
        this.sandbox = sandbox;
        site = sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(ISSUES)));
        issues = sandbox.stream("issues");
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
    void flatRecordsHoldOnlyScalarsAndListsOfText() {
        start("recipe-flat.json");
        Message tombstone = loadThenDeleteAnIssue();

        assertThat(tombstone.isTombstone()).isTrue();
        Message record = issues.messages().get(0);
        assertThat(record.valueSchema().findValuesAsText("type"))
                .containsOnlyOnce("struct")
                .doesNotContain("map");
        assertThat(record.value().path("reporter_displayName").asText()).startsWith("User ");
    }

    @Test
    void softDeletesTurnATombstoneIntoAMarkedRecord() {
        start("recipe-soft-deletes.json");
        Message deletion = loadThenDeleteAnIssue();

        assertThat(deletion.value().path("deleted").asText()).isEqualTo("true");
        assertThat(deletion.value().path("row").isNull()).isTrue();
        JsonNode live = issues.messages().get(0).value();
        assertThat(live.has("deleted")).isFalse();
        assertThat(live.at("/row/summary").asText()).isNotEmpty();
        assertThat(deletion.value().path("readAt").asLong())
                .isGreaterThan(live.path("readAt").asLong());
    }

    @Test
    void theAlertFiresOnceForEachNewBugAndForNothingElse() {
        start("recipe-new-issue-alert.json");
        connector.await(
                "the first start",
                () -> connector.offsets().stream()
                        .anyMatch(entry -> entry.at("/partition/state").asText().equals("cursor")));
        JiraSimulator jira = site.jira();

        jira.site().edit(jira.truth().ids("issuetype = Bug").get(0), edit -> edit.summary("An old bug, edited"));
        jira.site().create("ALPHA", edit -> edit.type("Story"));
        long first = jira.site().create("ALPHA", edit -> edit.type("Bug"));
        connector.await("the first alert", () -> !issues.messages().isEmpty());
        jira.site().edit(first, edit -> edit.summary("A new bug, edited"));
        long second = jira.site().create("BETA", edit -> edit.type("Bug"));
        connector.await("the second alert", () -> issues.messages().size() >= 2);

        assertThat(issues.messages())
                .extracting(message -> message.key().path("id").asLong())
                .isEqualTo(List.of(first, second));
    }

    private void start(String recipe) {
        Map<String, String> config = site.pointHere(Project.sampleConfig(recipe));
        config.putAll(Map.of("poll.interval", "500ms", "reconcile.interval", "1s"));
        connector = sandbox.create(config);
    }

    private Message loadThenDeleteAnIssue() {
        connector.await("the load", () -> issues.messages().size() == ISSUES);
        site.jira().site().delete(EPIC);
        connector.await("the deletion", () -> issues.messages().size() > ISSUES);
        Message deletion = issues.messages().get(ISSUES);
        assertThat(deletion.key().path("id").asLong()).isEqualTo(EPIC);
        return deletion;
    }
}
