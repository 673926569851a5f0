package io.headrace.jira.catalogue;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.Parameters;
import io.headrace.jira.client.Jira;
import io.headrace.jira.config.JiraConfig;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.IssueEdit;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Quirk;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SprintReportsTest {
    private static final String STREAM = "sprint_reports";
    private static final String ENDPOINT = "greenhopper/rapid/charts/sprintreport";
    private static final String POINTS = "customfield_10016";
    private static final List<String> ACTIVE = List.of("1", "2");

    @ParameterizedTest
    @CsvSource({"CLOUD,true", "DATA_CENTER,false"})
    void aSprintsFiguresAreThoseOfItsStory(Deployment deployment, boolean emptySumsHaveNoValue) {
        Rig rig = new Rig(JiraSimulator.builder(deployment).issues(0), STREAM);
        rig.jira.behaviour().set(Quirk.EMPTY_SUMS_HAVE_NO_VALUE, emptySumsHaveNoValue);
        long done = committed(rig, 5);
        long removed = committed(rig, 3);
        committed(rig, 8);
        rig.clock.advance(Duration.ofHours(1));
        long added = rig.jira.site().create("ALPHA", issue -> issue.sprints(2).field(POINTS, 2));
        rig.jira.site().create("ALPHA", issue -> issue.sprints(2));
        rig.clock.advance(Duration.ofHours(1));
        rig.connect.edit(done, issue -> issue.transition("Done"));
        rig.connect.edit(added, issue -> issue.transition("Done"));
        rig.connect.edit(removed, IssueEdit::sprints);
        rig.start(2);

        assertThat(rig.topic(STREAM).get(ACTIVE))
                .hasToString(
                        "Struct{boardId=1,sprintId=2,estimateFieldId=" + POINTS
                                + ",committedIssues=3,committedEstimate=16.0,addedIssues=2,addedEstimate=2.0"
                                + ",completedIssues=2,completedEstimate=7.0,notCompletedIssues=2,notCompletedEstimate=8.0"
                                + ",removedIssues=1,removedEstimate=3.0,completedOutsideIssues=0,completedOutsideEstimate=0.0}");
        assertThat(rig.topic(STREAM).keySet())
                .map(key -> key.get(1))
                .contains("1", "3")
                .doesNotContain("4");
        assertThat(rig.start(1)).isEmpty();
    }

    @Test
    void aClosedSprintIsReadAgainAfterADayOrWhenItChanges() {
        Rig rig = empty().started();
        long all = rig.topic(STREAM).size();
        long closed = rig.topic(STREAM).keySet().stream()
                .filter(key -> key.get(1).equals("1"))
                .count();

        assertThat(closed).isPositive();
        assertThat(requestsOfARound(rig)).isEqualTo(all - closed);
        rig.clock.advance(ofDays(1));
        assertThat(requestsOfARound(rig)).isEqualTo(all);
        rig.jira.catalogue().set(Kind.SPRINTS, 1, "state", "active");
        assertThat(requestsOfARound(rig)).isEqualTo(all);
    }

    @Test
    void aReportThatFailsKeepsItsRowAndADeletedSprintLosesIt() {
        Rig rig = empty().started();
        rig.jira.catalogue().set(Kind.SPRINTS, 2, "failure", "Broken");
        rig.jira.catalogue().remove(Kind.SPRINTS, 3);

        assertThat(rig.round()).map(Rig::key).containsExactly(List.of("3", "3"));
        assertThat(rig.topic(STREAM)).containsKey(ACTIVE).doesNotContainKey(List.of("3", "3"));
    }

    @Test
    void aLaterRefusalKeepsTheRowsAndSaysWhy() {
        Rig rig = empty().set("jira.api.token", Accounts.SCOPED_TOKEN);
        rig.jira.behaviour().set(Quirk.PRIVATE_APIS_REFUSE_OAUTH, false);
        assertThat(rig.start(1)).isNotEmpty();
        rig.jira.behaviour().set(Quirk.PRIVATE_APIS_REFUSE_OAUTH, true);

        assertThat(rig.round()).isEmpty();
        assertThat(rig.events(STREAM)).singleElement().asString().contains("may refuse OAuth");
    }

    @Test
    void aScopedTokenFailsOnlyWhereJiraRefusesIt() {
        Rig rig = empty().set("jira.api.token", Accounts.SCOPED_TOKEN);

        assertThatThrownBy(() -> rig.start(1)).hasStackTraceContaining("may refuse OAuth and scoped tokens");
        rig.jira.behaviour().set(Quirk.PRIVATE_APIS_REFUSE_OAUTH, false);
        assertThat(rig.start(1)).isNotEmpty();
    }

    @Test
    void validationTellsOfARefusal() {
        Rig rig = empty();
        assertThat(rig.validate()).isEmpty();

        Jira scoped = rig.connect.site.client("jira.api.token", Accounts.SCOPED_TOKEN);
        JiraConfig config = rig.connect.config();
        assertThat(CatalogueCheck.problems(
                        scoped, IssueFilter.resolve(scoped, config.filter(), Parameters.NONE), config.streams()))
                .singleElement()
                .asString()
                .contains("may refuse OAuth");
    }

    @Test
    void theDomainsSprintsGetTheTotalsOfTheirOwnBoardAndKeepThemWhileAReportFails() {
        Rig rig = empty().set("streams", "domain.sprints");
        long done = committed(rig, 5);
        committed(rig, 3);
        rig.clock.advance(Duration.ofHours(1));
        rig.connect.edit(done, issue -> issue.transition("Done"));
        List<String> sprint = List.of("jira:JiraSprint:1:2");
        rig.start(2);
        assertThat(rig.topic("domain.sprints").get(sprint).get("committed_story_point"))
                .isNull();
        assertThat(rig.jira.counters().requests(ENDPOINT)).isZero();

        rig.set("streams", "domain.sprints," + STREAM).start(1);
        assertThat(rig.topic("domain.sprints").get(sprint))
                .asString()
                .contains("committed_story_point=8.0,completed_story_point=5.0");
        assertThat(rig.jira.counters().requests(ENDPOINT))
                .isEqualTo(rig.topic(STREAM).size());

        rig.jira.faults().add(Fault.status(500).on("greenhopper").always());
        assertThat(rig.start(2)).isEmpty();
    }

    private static Rig empty() {
        return new Rig(JiraSimulator.cloud().issues(0), STREAM);
    }

    private static long committed(Rig rig, int points) {
        return rig.jira
                .site()
                .create(
                        "ALPHA",
                        issue -> issue.created(rig.clock.instant().minus(ofDays(9)))
                                .sprints(2)
                                .field(POINTS, points));
    }

    private static long requestsOfARound(Rig rig) {
        rig.jira.counters().reset();
        assertThat(rig.round()).isEmpty();
        return rig.jira.counters().requests(ENDPOINT);
    }
}
