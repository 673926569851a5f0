package io.headrace.jira;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IncompleteListsTest {
    private final SteppedConnect connect =
            SteppedConnect.on(JiraSimulator.cloud().issues(0), "streams", "issues,issue_changelogs,comments");
    private final long id = connect.jira().site().create("ALPHA");

    @Test
    void anIssueArrivesWithTheHistoryThatCanBeHad() {
        edit(41);
        connect.jira().behaviour().historyEndpointsAreEmpty(true);

        connect.runAfter(ofMinutes(1));
        assertThat(connect.compacted("issue_changelogs")).hasSize(40);
        assertThat(warnings()).containsExactly("history:incomplete");
        assertThat(connect.events).anyMatch(event -> event.startsWith("load-finished"));
        assertThat(connect.runAfter(ofMinutes(61))).isEmpty();
        assertThat(connect.events)
                .filteredOn(event -> event.startsWith("issue-incomplete"))
                .hasSize(1);

        connect.jira().behaviour().historyEndpointsAreEmpty(false);
        connect.runAfter(ofMinutes(61));
        assertThat(connect.compacted("issue_changelogs")).hasSize(41);
        assertThat(warnings()).isEmpty();
    }

    @Test
    void listsThatFailCostNoRowThatWasSent() {
        edit(45);
        IntStream.range(0, 25).forEach(n -> connect.jira().site().addComment(id, "Remark " + n));
        connect.runAfter(ofMinutes(1));
        connect.jira()
                .faults()
                .add(Fault.status(500).on("changelog").always())
                .add(Fault.status(500).on("/comment").always());
        connect.edit(id, issue -> issue.summary("Last"));

        assertThat(connect.poll()).map(IngestionRecord::topic).containsExactly("jira.issues");
        assertThat(connect.issue(id).getString("summary")).isEqualTo("Last");
        assertThat(warnings()).containsExactly("history:incomplete", "comments:incomplete");

        connect.jira().faults().clear();
        connect.start(1).runAfter(ofMinutes(30));
        assertThat(connect.compacted("issue_changelogs")).hasSize(46);
    }

    @Test
    void anAnonymousReaderGetsWholeHistories() {
        edit(130);
        connect.jira().accounts().anonymousBrowsing(true);

        connect.set("jira.username", "", "jira.api.token", "").start(1).runAfter(ofMinutes(1));

        assertThat(connect.compacted("issue_changelogs")).hasSize(130);
    }

    @Test
    void aFullEmbeddedPageCountsAsCut() {
        edit(55);
        connect.jira().behaviour().embeddedHistoryHidesItsTotal(true);

        connect.runAfter(ofMinutes(1));

        assertThat(connect.compacted("issue_changelogs")).hasSize(55);
    }

    private void edit(int times) {
        IntStream.range(0, times).forEach(n -> connect.jira().site().edit(id, issue -> issue.summary("Edit " + n)));
    }

    private List<String> warnings() {
        return connect.issue(id).getArray("warnings");
    }
}
