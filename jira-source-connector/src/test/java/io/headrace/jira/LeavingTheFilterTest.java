package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeavingTheFilterTest {
    @OnBothDeployments
    void newContentIsNotSentWhileSearchStillListsTheIssue(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 0, "jira.jql", "status != Done");
        long id = connect.jira().site().create("ALPHA");
        connect.run();
        connect.site.clock.advance(ofMinutes(1));
        connect.jira()
                .site()
                .lagged(
                        ofMinutes(10),
                        () -> connect.jira()
                                .site()
                                .edit(id, issue -> issue.transition("Done").summary("Secret")));

        assertThat(connect.poll()).isEmpty();
        assertThat(summary(connect.runAfter(ofHours(2)))).containsExactly("delete " + id + " filtered");
    }

    @ParameterizedTest
    @CsvSource({"CLOUD, false", "CLOUD, true", "DATA_CENTER, false", "DATA_CENTER, true"})
    void aProjectOutOfSightIsWaitedForWhileTheOthersFlow(Deployment deployment, boolean restart) {
        SteppedConnect connect = loaded(deployment, 0, "jira.projects", "ALPHA,TO");
        long seen = connect.jira().site().create("ALPHA");
        long hidden = connect.jira().site().create("TO");
        connect.runAfter(ofMinutes(1));
        connect.edit(hidden, issue -> issue.summary("Edited"));
        connect.jira().site().hideProject("TO", true);
        if (restart) {
            connect.start(1);
        }

        connect.edit(seen, issue -> issue.summary("Edited"));
        assertThat(summary(connect.run())).containsExactly("update " + seen);
        IntStream.range(0, 3)
                .forEach(turn -> assertThat(connect.runAfter(ofHours(2))).isEmpty());
        assertThat(connect.events)
                .anyMatch(event -> event.startsWith("sync-interrupted") && event.contains("jira.projects"));

        connect.jira().site().hideProject("TO", false);
        assertThat(summary(connect.runAfter(ofHours(1)))).containsExactly("update " + hidden);
        assertThat(connect.events).anyMatch(event -> event.startsWith("sync-resumed"));
    }

    @Test
    void aMistakeFailsEveryStartUntilTheFilterHasWorked() {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.cloud().issues(1), "jira.projects", "ALPHA,TYPO");

        assertThatThrownBy(connect::run).hasMessageContaining("TYPO");
        assertThatThrownBy(connect.start(1)::run).hasMessageContaining("TYPO");
    }

    @ParameterizedTest
    @CsvSource({"keep, true", "drop, false"})
    void jiraIsQuotedOnlyWherePersonalDataIsKept(String mode, boolean quoted) {
        SteppedConnect connect = loaded(Deployment.DATA_CENTER, 3, "jira.projects", "ALPHA,TO", "personal.data", mode);
        connect.jira().site().hideProject("TO", true);

        connect.runAfter(ofHours(1));

        assertThat(connect.events)
                .filteredOn(event -> event.startsWith("sync-interrupted"))
                .isNotEmpty()
                .allMatch(event -> event.contains("'TO'") == quoted);
    }
}
