package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BoardIssuesFilterTest {
    private static final String STREAM = "board_issues";

    @ParameterizedTest
    @EnumSource
    void rowsOfIssuesThatWereEditedOutOfTheFilterAreNotHeld(Deployment deployment) {
        Rig rig = new Rig(JiraSimulator.builder(deployment).issues(300), STREAM)
                .set("jira.jql", "summary !~ leaving")
                .started();
        List<List<String>> rows = List.copyOf(rig.topic(STREAM).keySet());
        List<Long> leaving = rows.stream()
                .map(BoardIssuesFilterTest::issueOf)
                .distinct()
                .limit(120)
                .toList();
        assertThat(leaving).hasSize(120);

        leaving.forEach(id -> rig.jira.site().edit(id, issue -> issue.summary("leaving")));
        rig.round();

        assertThat(rig.metric(MirrorMetrics.HELD_DELETIONS, STREAM)).isZero();
        assertThat(rig.topic(STREAM).keySet())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(rows.stream()
                        .filter(row -> !leaving.contains(issueOf(row)))
                        .toList());
    }

    private static long issueOf(List<String> key) {
        return Long.parseLong(key.get(key.size() - 1));
    }
}
