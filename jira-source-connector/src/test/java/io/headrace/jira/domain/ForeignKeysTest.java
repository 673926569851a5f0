package io.headrace.jira.domain;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.domain.Entity;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.Feature;
import io.headrace.simulator.jira.Kind;
import java.util.List;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever the site's lists leave out, every row that is pointed to exists and every issue is on a board. */
class ForeignKeysTest {
    private static final String TO_STAND_IN = "jira:JiraBoard:1:project-10004";

    @ParameterizedTest
    @EnumSource
    void anOrdinarySiteNeedsNoAccountOrSprintFromItsIssues(Deployment deployment) {
        DomainSite site = new DomainSite(deployment, 40);

        DomainTables tables = assertWhole(site);

        DomainTables lists = site.lists();
        assertThat(tables.rows(Entity.ACCOUNTS)).isEqualTo(lists.rows(Entity.ACCOUNTS));
        assertThat(tables.rows(Entity.SPRINTS)).isEqualTo(lists.rows(Entity.SPRINTS));
    }

    @ParameterizedTest
    @EnumSource
    void aProjectWithNoBoardGetsAStandIn(Deployment deployment) {
        DomainSite site = new DomainSite(deployment, 0);
        site.simulator.site().create("ALPHA");
        long issue = site.simulator.site().create("TO");

        DomainTables tables = assertWhole(site);

        assertThat(tables.rows(Entity.BOARDS))
                .filteredOn(board -> "project".equals(board.get("type")))
                .map(board -> List.of(board.get("id"), board.get("name")))
                .containsExactly(List.of(TO_STAND_IN, "Project To"));
        assertThat(tables.rows(Entity.BOARD_ISSUES))
                .filteredOn(link -> link.get("board_id").equals(TO_STAND_IN))
                .map(link -> link.get("issue_id"))
                .containsExactly("jira:JiraIssue:1:" + issue);
    }

    @Test
    void anIssueThatItsProjectsBoardsLeaveOutGoesOnTheStandInUntilOneShowsIt() {
        DomainSite site = new DomainSite(Deployment.CLOUD, 0);
        site.simulator.catalogue().remove(Kind.BOARDS, 1);
        long issue = site.simulator.site().create("ALPHA", edit -> edit.type("Story"));
        assertThat(site.lists().column(Entity.BOARD_ISSUES, "board_id"))
                .containsExactly("jira:JiraBoard:1:project-10000");

        site.simulator.site().edit(issue, edit -> edit.type("Bug"));

        DomainTables tables = site.lists();
        assertThat(tables.column(Entity.BOARD_ISSUES, "board_id")).containsExactly("jira:JiraBoard:1:4");
        assertThat(tables.column(Entity.BOARDS, "type")).doesNotContain("project");
    }

    @Test
    void aSiteWithoutJiraSoftwareHasOnlyStandIns() {
        DomainSite site = new DomainSite(Deployment.DATA_CENTER, 15);
        site.simulator.behaviour().disable(Feature.JIRA_SOFTWARE);

        assertThat(assertWhole(site).column(Entity.BOARDS, "type")).containsOnly("project");
    }

    @ParameterizedTest
    @EnumSource
    void anAccountThatMayNotListUsersGetsTheSameRowsFromIssues(Deployment deployment) {
        DomainSite site = new DomainSite(deployment, 15);
        List<Struct> listed = site.lists().rows(Entity.ACCOUNTS);
        site.simulator.faults().add(Fault.status(403).on("/user").always());

        assertThat(assertWhole(site).rows(Entity.ACCOUNTS)).isNotEmpty().isSubsetOf(listed);
    }

    @Test
    void someoneWhoLeavesTheUserListKeepsAnIdAndNothingElse() {
        DomainSite site = new DomainSite(Deployment.DATA_CENTER, 0);
        site.simulator.site().create("ALPHA", edit -> edit.assign(3));
        Object id = site.everything().only(Entity.ISSUE_ASSIGNEES).get("assignee_id");

        site.simulator.catalogue().remove(Kind.USERS, 3);

        assertThat(assertWhole(site).rows(Entity.ACCOUNTS))
                .filteredOn(account -> account.get("id").equals(id))
                .singleElement()
                .matches(account -> account.get("full_name") == null && account.get("email") == null);
    }

    @ParameterizedTest
    @EnumSource
    void aSprintOutlivesItsBoardAndIsTheSameFromAListAsFromAnIssue(Deployment deployment) {
        DomainSite site = new DomainSite(deployment, 0);
        long issue = site.simulator.site().create("DELTA", edit -> edit.sprints(3));
        site.lists();

        site.simulator.catalogue().remove(Kind.BOARDS, 3);

        Struct fromIssue = site.issue(issue).only(Entity.SPRINTS);
        assertThat(fromIssue.get("original_board_id")).isNull();
        assertThat(site.lists().rows(Entity.SPRINTS)).contains(fromIssue);
        assertWhole(site);
    }

    @Test
    void aSprintOfAPrivateBoardIsTheSameFromAnotherBoardAsFromAnIssue() {
        DomainSite site = new DomainSite(Deployment.CLOUD, 0);
        long issue = site.simulator.site().create("ALPHA", edit -> edit.sprints(1));
        site.simulator.catalogue().set(Kind.BOARDS, 1, "private", true);

        assertThat(site.lists().rows(Entity.SPRINTS)).contains(site.issue(issue).only(Entity.SPRINTS));
    }

    @Test
    void aDeletedSprintGoes() {
        DomainSite site = new DomainSite(Deployment.CLOUD, 0);
        assertThat(site.lists().column(Entity.SPRINTS, "id")).contains("jira:JiraSprint:1:4");

        site.simulator.catalogue().remove(Kind.SPRINTS, 4);

        assertThat(site.lists().column(Entity.SPRINTS, "id")).isNotEmpty().doesNotContain("jira:JiraSprint:1:4");
    }

    private static DomainTables assertWhole(DomainSite site) {
        DomainTables tables = site.everything();
        assertThat(tables.danglingKeys()).isEmpty();
        assertThat(tables.column(Entity.BOARD_ISSUES, "issue_id")).containsAll(tables.column(Entity.ISSUES, "id"));
        return tables;
    }
}
