package io.headrace.jira.domain;

import static io.headrace.jira.domain.DevLakeFixtures.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.domain.Entity;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Kind;
import java.io.IOException;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import okhttp3.Interceptor;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

/** What DevLake's Jira plugin gets wrong. Its stale rows are the subject of the black-box test. */
class DevLakeDefectsTest {
    private static final String SITE = "https://jira.example.com/tracker";
    private static final SiteFacts STATUSES = new FixedDirectory(Map.of(
            "5", new SiteFacts.Status("Done", "done"),
            "6", new SiteFacts.Status("Rejected", "done")));

    @Test
    void commentsDoNotOverwriteEachOther() {
        DomainTables tables = withFields("'comment': {'comments': [{'id': '1'}, {'id': '2'}]}");

        assertThat(tables.column(Entity.ISSUE_COMMENTS, "id"))
                .containsExactly("jira:JiraIssueComment:1:10:1", "jira:JiraIssueComment:1:10:2");
    }

    @Test
    void aCommentKeepsItsCreationTimeWhenEdited() {
        Struct comment = withFields("'comment': {'comments': [{'id': '1', 'created': '2026-01-01T00:00:00.000+0000',"
                        + " 'updated': '2026-02-01T00:00:00.000+0000'}]}")
                .only(Entity.ISSUE_COMMENTS);

        assertThat(comment.get("created_date")).isEqualTo(day("2026-01-01"));
        assertThat(comment.get("updated_date")).isEqualTo(day("2026-02-01"));
    }

    @Test
    void twoChangesOfOneFieldInOneEditAreBothKept() {
        DomainTables tables = withItems(
                Map.of(), "{'field': 'Fix Version', 'fromString': '1.0'}, {'field': 'Fix Version', 'toString': '2.0'}");

        assertThat(tables.column(Entity.ISSUE_CHANGELOGS, "id"))
                .containsExactly(
                        "jira:JiraIssueChangelogItems:1:7:Fix Version",
                        "jira:JiraIssueChangelogItems:1:7:Fix Version:2");
    }

    @Test
    void anIssueResolvedBeforeItsCreationHasNoLeadTime() {
        Struct issue = withFields(
                        "'created': '2026-02-01T00:00:00.000+0000', 'resolutiondate': '2026-01-01T00:00:00.000+0000'")
                .only(Entity.ISSUES);

        assertThat(issue.get("resolution_date")).isEqualTo(day("2026-01-01"));
        assertThat(issue.get("lead_time_minutes")).isNull();
    }

    @Test
    void unestimatedIsNotZero() {
        Map<String, String> settings = Map.of("story.points.fields", "customfield_1");

        assertThat(convert(settings, "'fields': {'customfield_1': null}")
                        .only(Entity.ISSUES)
                        .get("story_point"))
                .isNull();
        assertThat(convert(settings, "'fields': {'customfield_1': 0}")
                        .only(Entity.ISSUES)
                        .get("story_point"))
                .isEqualTo(0.0);
    }

    @Test
    void aTeamManagedStatusIsStandardisedInHistoryAsSoonAsItExists() {
        DomainSite domain = new DomainSite(Deployment.CLOUD, 0, DevLakeDefectsTest::scopeStatusesToAProject);
        long issue = domain.simulator.site().create("DELTA");
        domain.simulator.site().edit(issue, edit -> edit.transition("In Progress"));
        domain.issue(issue);

        domain.simulator
                .catalogue()
                .add(Kind.STATUSES, "Shipped", domain.simulator.catalogue().id(Kind.STATUS_CATEGORIES, "Done"));
        domain.simulator.site().edit(issue, edit -> edit.transition("Shipped"));

        assertThat(domain.issue(issue).rows(Entity.ISSUE_CHANGELOGS))
                .filteredOn(change -> change.get("field_name").equals("status"))
                .map(change -> change.get("to_value"))
                .containsExactly("IN_PROGRESS", "DONE");
    }

    @Test
    void statusOverridesReachHistoryAndSplitACategory() {
        Struct change = withItems(
                        Map.of("domain.statuses", "rejected=other"), "{'field': 'status', 'from': '5', 'to': '6'}")
                .only(Entity.ISSUE_CHANGELOGS);

        assertThat(List.of("from_value", "to_value")).map(change::get).containsExactly("DONE", "OTHER");
    }

    @Test
    void theEpicLinkFieldIsRead() {
        DomainSite domain = new DomainSite(Deployment.DATA_CENTER, 0);
        long epic = domain.simulator.site().create("BETA", edit -> edit.type("Epic"));
        long story = domain.simulator
                .site()
                .create("BETA", edit -> edit.type("Story").parent(epic));

        assertThat(domain.issue(story).only(Entity.ISSUES).get("epic_key")).isEqualTo("BETA-1");
    }

    @Test
    void theUrlDoesNotDependOnTheSelfLink() {
        Struct issue = convert(Map.of(), "'self': 'https://gateway.example.com/rest/api/3/issue/10'")
                .only(Entity.ISSUES);

        assertThat(issue.get("url")).isEqualTo(SITE + "/browse/A-1");
    }

    @Test
    void aMissingAuthorIsNoAccount() {
        Struct comment = withFields("'comment': {'comments': [{'id': '1', 'author': {'accountId': ''}}]}")
                .only(Entity.ISSUE_COMMENTS);

        assertThat(comment.get("account_id")).isNull();
        assertThat(withItems(Map.of(), "{'field': 'Rank'}")
                        .only(Entity.ISSUE_CHANGELOGS)
                        .get("author_id"))
                .isNull();
    }

    @Test
    void aWorklogKeepsItsCommentAndTheTimeItWasLogged() {
        Struct worklog = withFields("'worklog': {'worklogs': [{'id': '1', 'comment': 'Review',"
                        + " 'created': '2026-01-01T00:00:00.000+0000', 'updated': '2026-02-01T00:00:00.000+0000'}]}")
                .only(Entity.ISSUE_WORKLOGS);

        assertThat(List.of("comment", "logged_date")).map(worklog::get).containsExactly("Review", day("2026-01-01"));
    }

    @Test
    void noChangeIsLeftOutHoweverLittleIsKnownOfIt() {
        DomainTables tables = withItems(
                Map.of(),
                "{}, {'field': 'Sprint', 'to': 'none'}, {'field': 'assignee', 'toString': 'User 17'},"
                        + " {'field': 'status', 'to': '99', 'toString': 'Retired'}");

        assertThat(tables.column(Entity.ISSUE_CHANGELOGS, "original_to_value"))
                .containsExactly(null, null, "User 17", "Retired");
        assertThat(tables.column(Entity.ISSUE_CHANGELOGS, "id")).doesNotHaveDuplicates();
    }

    private static Response scopeStatusesToAProject(Interceptor.Chain chain) throws IOException {
        Response response = chain.proceed(chain.request());
        String scoped = response.body()
                .string()
                .replace("\"statusCategory\":", "\"scope\":{\"type\":\"PROJECT\"},\"statusCategory\":");
        return response.newBuilder().body(ResponseBody.create(scoped, null)).build();
    }

    private static Date day(String day) {
        return Date.from(Instant.parse(day + "T00:00:00Z"));
    }

    private static DomainTables withFields(String fields) {
        return convert(Map.of(), "'fields': {" + fields + "}");
    }

    private static DomainTables withItems(Map<String, String> settings, String items) {
        return convert(settings, "'changelog': {'histories': [{'id': '7', 'items': [" + items + "]}]}");
    }

    private static DomainTables convert(Map<String, String> settings, String members) {
        RecordSettings records = RecordSettings.of(settings);
        List<OwnedStream> streams =
                JiraDomain.owned(new Conversion(DomainSite.settings(settings), records, SITE), STATUSES, name -> true);
        return new DomainTables()
                .add(
                        new Families(records, SITE, name -> name.startsWith("domain."), streams),
                        json(("{'id': '10', 'key': 'A-1', " + members + "}").replace('\'', '"')),
                        FieldCatalog.EMPTY);
    }
}
