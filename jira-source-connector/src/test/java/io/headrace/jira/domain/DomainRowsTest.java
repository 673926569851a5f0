package io.headrace.jira.domain;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.domain.Entity;
import io.headrace.jira.table.RoundTrip;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.People;
import io.headrace.simulator.jira.Site;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DomainRowsTest {
    private static final List<Entity> TICKETS = Arrays.stream(Entity.values())
            .filter(entity -> entity.category() == Entity.Category.TICKETS)
            .toList();

    @ParameterizedTest
    @EnumSource
    void aStoryIsARequirementWithItsPointsEpicAndLeadTime(Deployment deployment) {
        DomainSite domain = new DomainSite(deployment, 0);
        Site site = domain.simulator.site();
        long epic = site.create("ALPHA", edit -> edit.type("Epic"));
        long story =
                site.create("ALPHA", edit -> edit.type("Story").parent(epic).field("customfield_10016", 5.0));
        long subtask = site.create("ALPHA", edit -> edit.type("Sub-task").parent(story));
        domain.site.clock.advance(Duration.ofSeconds(90 * 60 + 30));
        site.edit(story, edit -> edit.transition("Done"));

        Struct row = domain.issue(story).only(Entity.ISSUES);

        assertThat(List.of("id", "type", "status", "story_point", "epic_key", "lead_time_minutes"))
                .map(row::get)
                .containsExactly("jira:JiraIssue:1:" + story, "REQUIREMENT", "DONE", 5.0, "ALPHA-1", 90L);
        assertThat(List.of("origin_source", "origin_stream", "origin_key"))
                .map(row::get)
                .containsExactly(domain.jira.site().address(), "issues", Long.toString(story));
        assertThat(List.of("type", "parent_issue_id", "is_subtask"))
                .map(domain.issue(subtask).only(Entity.ISSUES)::get)
                .containsExactly("SUBTASK", row.get("id"), true);
        assertThat(domain.issue(epic).only(Entity.ISSUES).get("type")).isEqualTo("EPIC");
    }

    @ParameterizedTest
    @EnumSource
    void historyNamesSprintsAndPeopleByTheirDomainIds(Deployment deployment) {
        DomainSite domain = new DomainSite(deployment, 0);
        long issue = domain.simulator.site().create("ALPHA");
        domain.simulator.site().edit(issue, edit -> edit.sprints(1, 2).assign(3));

        assertThat(domain.issue(issue).column(Entity.ISSUE_CHANGELOGS, "original_to_value"))
                .containsExactly(
                        "jira:JiraSprint:1:1,jira:JiraSprint:1:2",
                        "jira:JiraAccount:1:" + domain.simulator.people().id(3));
    }

    @Test
    void aStatusThatIsNewOrRenamedReachesHistoryWithoutARestart() {
        DomainSite domain = new DomainSite(Deployment.CLOUD, 0);
        long issue = domain.simulator.site().create("ALPHA");
        domain.simulator.site().edit(issue, edit -> edit.transition("In Progress"));
        domain.issue(issue);
        domain.simulator.counters().reset();
        domain.issue(issue);
        assertThat(domain.simulator.counters().requests("status")).isZero();

        domain.simulator.catalogue().rename(Kind.STATUSES, 3, "Doing");
        domain.site.clock.advance(Duration.ofMinutes(6));
        domain.jira.verifySignIn();

        assertThat(domain.issue(issue).only(Entity.ISSUE_CHANGELOGS).get("original_to_value"))
                .isEqualTo("Doing");
    }

    @ParameterizedTest
    @EnumSource
    void everyTableIsFilledSurvivesAvroAndIsTheSameFromALaterTask(Deployment deployment) {
        DomainSite domain = new DomainSite(deployment, 30);
        DomainTables tables = domain.everything();
        domain.site.clock.advance(Duration.ofDays(400));
        DomainTables later = domain.restart(Map.of()).everything();

        for (Entity entity : TICKETS) {
            assertThat(tables.byKey(entity)).as(entity.table()).isNotEmpty().isEqualTo(later.byKey(entity));
            tables.byKey(entity).entrySet().stream().limit(10).forEach(row -> {
                RoundTrip.assertSurvives(row.getKey());
                RoundTrip.assertSurvives(row.getValue());
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"CLOUD,pseudonymize", "DATA_CENTER,pseudonymize", "CLOUD,drop", "DATA_CENTER,drop"})
    void personalDataLeavesNoNameAndBreaksNoKey(Deployment deployment, String mode) {
        DomainSite domain = new DomainSite(deployment, 15);
        assertThat(text(domain.everything())).contains(People.MARK);

        DomainTables tables = domain.restart(Map.of("personal.data", mode, "personal.data.key", "0123456789abcdef"))
                .everything();

        assertThat(text(tables)).doesNotContainIgnoringCase(People.MARK);
        assertThat(tables.danglingKeys()).isEmpty();
        assertThat(tables.rows(Entity.ACCOUNTS).isEmpty()).isEqualTo(mode.equals("drop"));
    }

    @Test
    void anEmptyUserListDoesNotWipeEveryAccount() {
        DomainSite site = new DomainSite(Deployment.CLOUD, 0);
        site.lists();
        site.simulator
                .catalogue()
                .list(Kind.USERS)
                .forEach(user -> site.simulator.catalogue().remove(Kind.USERS, user.id()));

        assertThat(site.lists().rows(Entity.ACCOUNTS))
                .as("accounts sent again without their details")
                .isEmpty();
    }

    @Test
    void withheldContentIsInNoRow() {
        DomainSite domain = new DomainSite(Deployment.CLOUD, 0).restart(Map.of("restricted.content", "withhold"));
        Site site = domain.simulator.site();
        long secret = site.create("ALPHA", edit -> edit.securityLevel(10000).labels("secret"));
        long open = site.create("ALPHA");
        site.addComment(open, "public");
        long comment = site.addComment(open, "private");
        long worklog = site.addWorklog(open, 60);
        site.edit(
                open,
                edit -> edit.restrictComment(comment, "role:Developers").restrictWorklog(worklog, "role:Developers"));

        assertThat(text(domain.issue(secret))).isEmpty();
        assertThat(domain.issue(open).column(Entity.ISSUE_COMMENTS, "body")).containsExactly("public");
        assertThat(domain.issue(open).rows(Entity.ISSUE_WORKLOGS)).isEmpty();
    }

    private static String text(DomainTables tables) {
        StringBuilder text = new StringBuilder();
        TICKETS.forEach(entity ->
                tables.byKey(entity).forEach((key, value) -> text.append(key).append(value)));
        return text.toString();
    }
}
