package io.headrace.jira;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Duration;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An issue's epic, and the date of its status category, through a whole task. */
class EpicsTest {
    @OnBothDeployments
    void theEpicIdStillJoinsAfterTheEpicMoves(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.builder(deployment));
        long epic = connect.jira().site().create("ALPHA", issue -> issue.type("Epic"));
        long story = connect.jira()
                .site()
                .create("ALPHA", issue -> issue.type("Story").parent(epic));
        connect.run();

        connect.edit(epic, issue -> issue.move("BETA"));
        connect.runAfter(Duration.ofMinutes(1));

        assertThat(connect.issue(epic).get("key")).isEqualTo("BETA-1");
        assertThat(connect.issue(story).get("epicId")).isEqualTo(epic);
        assertThat(connect.issue(epic).get("epicId")).isNull();
    }

    @Test
    void aFormerKeyIsFoundAndAnUnknownOneIsReported() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.builder(Deployment.DATA_CENTER));
        long epic = connect.jira().site().create("ALPHA", issue -> issue.type("Epic"));
        long story = connect.jira().site().create("ALPHA", issue -> issue.raw("customfield_10014", "ALPHA-1"));
        long orphan = connect.jira().site().create("ALPHA", issue -> issue.raw("customfield_10014", "GONE-1"));
        connect.edit(epic, issue -> issue.move("BETA"));

        connect.run();

        assertThat(connect.issue(story).get("epicId")).isEqualTo(epic);
        assertThat(connect.issue(orphan).get("epicId")).isNull();
        assertThat(connect.issue(orphan).getArray("warnings")).containsExactly("epicId:unresolved");
    }

    @ParameterizedTest
    @CsvSource({"issuetype != Epic, 1", "'', 0"})
    void manyEpicsCostOneRequestUnlessTheyAreReadAnyway(String filter, int requests) {
        assertThat(requestsToLoad(filter, "") - requestsToLoad(filter, "epicId"))
                .isEqualTo(requests);
    }

    @OnBothDeployments
    void onlyCloudDatesTheStatusCategory(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.builder(deployment));
        long id = connect.jira().site().create("ALPHA");
        connect.site.clock.advance(Duration.ofHours(1));
        connect.edit(id, issue -> issue.transition("Done"));
        connect.edit(id, issue -> issue.summary("Later"));

        connect.run();

        Struct issue = connect.issue(id);
        assertThat(issue.get("statusCategoryChangeDate"))
                .isEqualTo(deployment == Deployment.CLOUD ? requireNonNull(issue.get("resolutionDate")) : null);
    }

    private static long requestsToLoad(String filter, String excluded) {
        SteppedConnect connect = SteppedConnect.on(
                JiraSimulator.builder(Deployment.DATA_CENTER), "jira.jql", filter, "issue.fields.exclude", excluded);
        for (int i = 0; i < 8; i++) {
            long epic = connect.jira().site().create("ALPHA", issue -> issue.type("Epic"));
            connect.jira().site().create("ALPHA", issue -> issue.type("Story").parent(epic));
        }
        connect.runAfter(Duration.ofHours(1));
        assertThat(connect.issueIds()).hasSize(filter.isEmpty() ? 16 : 8);
        return connect.jira().counters().byEndpoint().values().stream()
                .mapToLong(Number::longValue)
                .sum();
    }
}
