package io.headrace.simulator.jira;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ObjectsTest {
    @ParameterizedTest
    @EnumSource(Deployment.class)
    void everyChangeAndDeletionShowsInTheTruth(Deployment deployment) {
        SiteObjects objects = Client.of(deployment, 100).jira.objects();
        List<String> fixed = new ArrayList<>();
        List<String> lasting = new ArrayList<>();

        for (String name : objects.names()) {
            List<ObjectRow> before = objects.rows(name);
            if (objects.change(name)) {
                assertThat(before.containsAll(objects.rows(name)))
                        .as("%s is unchanged", name)
                        .isFalse();
            } else {
                fixed.add(name);
            }
        }
        for (String name : objects.names()) {
            List<List<String>> before =
                    objects.rows(name).stream().map(ObjectRow::key).toList();
            assertThat(before).as(name).isNotEmpty().doesNotHaveDuplicates();
            if (objects.delete(name)) {
                assertThat(objects.rows(name).stream()
                                .map(ObjectRow::key)
                                .toList()
                                .containsAll(before))
                        .as("%s kept its rows", name)
                        .isFalse();
            } else {
                lasting.add(name);
            }
        }

        assertThat(objects.names()).hasSize(deployment == Deployment.CLOUD ? 60 : 58);
        assertThat(fixed).containsExactly("workflow_status_categories");
        assertThat(lasting).containsExactly("audit", "configuration", "workflow_status_categories", "worklog_deleted");
    }

    @ParameterizedTest
    @EnumSource(Deployment.class)
    void someBoardsRefuseTheirChildren(Deployment deployment) {
        Client client = Client.of(deployment, 0);

        assertThat(IntStream.rangeClosed(1, 6)
                        .map(board -> client.get("/rest/agile/1.0/board/" + board + "/sprint")
                                .status()))
                .containsExactly(200, 400, 200, 200, 422, 404);
        client.jira.behaviour().disable(Feature.JIRA_SOFTWARE);
        assertThat(client.get("/rest/agile/1.0/board").status()).isEqualTo(404);
    }

    @Test
    void cloudServesBoardIssuesByOneRouteOrTheOther() {
        Client client = Client.of(Deployment.CLOUD, 100);
        List<Long> bugs = client.jira.truth().ids("project = ALPHA AND type = Bug AND status = Done");
        String path = "/1.0/board/4/issue?fields=id&jql=status%3DDone";

        assertThat(Client.ids(client.get("/rest/software" + path))).isNotEmpty().isEqualTo(bugs);
        assertThat(client.get("/rest/agile" + path).status()).isEqualTo(410);
        client.jira.behaviour().set(Quirk.SOFTWARE_ROUTES_ARE_REFUSED, true);
        assertThat(client.get("/rest/software" + path).status()).isEqualTo(403);
        assertThat(Client.ids(client.get("/rest/agile" + path))).isEqualTo(bugs);
    }

    @ParameterizedTest
    @CsvSource({"role,403", "auditing/record,403", "workflows/search,401", "project/ALPHA/role,401", "permissions,200"})
    void refusalsOfOthersThanAdministratorsDiffer(String path, int status) {
        Client client = Client.of(Deployment.CLOUD, 0);
        client.jira.accounts().admin(false);

        assertThat(client.get(path).status()).isEqualTo(status);
    }

    @Test
    void dataCentersUserSearchCannotBePagedPastItsCap() {
        Client client = Client.of(Deployment.DATA_CENTER, 0);
        client.jira.behaviour().limit(Limit.PICKER_RESULTS, 5);

        assertThat(client.get("user/search?username=.&startAt=3").json()).hasSize(2);
        assertThat(client.get("user/list?cursor=4&maxResults=2")
                        .json()
                        .path("nextCursor")
                        .asText())
                .isEqualTo("6");
    }

    @Test
    void cloudFindsActiveUsersByTheStartOfANameOrAddress() {
        Client client = Client.of(Deployment.CLOUD, 0);

        assertThat(client.get("user/search?query=USER+1").json().findValuesAsText("displayName"))
                .contains("User 1", "User 18")
                .doesNotContain("User 19");
        assertThat(client.get("user/search?query=user2@").json()).hasSize(1);
        assertThat(client.get("user?accountId=nobody").status()).isEqualTo(404);
    }

    @Test
    void theFeedOfDeletedWorklogsHidesTheLastMinute() {
        Client client = Client.of(Deployment.CLOUD, 20);
        client.jira.objects().delete("worklogs");

        assertThat(client.get("worklog/deleted?since=0").json().path("values")).isEmpty();
        client.advance(Duration.ofMinutes(1));
        assertThat(client.get("worklog/deleted?since=0").json().path("until").asLong())
                .isEqualTo(Client.START.toEpochMilli());
    }

    @Test
    void theFeedOfUpdatedWorklogsLeadsToEveryWorklog() {
        Client client = Client.of(Deployment.DATA_CENTER, 200);
        client.jira.behaviour().limit(Limit.WORKLOG_FEED_PAGE, 40);
        Set<Long> ids = new HashSet<>();
        JsonNode page = Json.parse("{}");
        while (!page.path("lastPage").asBoolean()) {
            page = client.get("worklog/updated?since=" + page.path("until").asLong())
                    .json();
            page.path("values").forEach(row -> ids.add(row.path("worklogId").asLong()));
        }

        assertThat(client.post("worklog/list", "ids", ids).json())
                .hasSameSizeAs(client.jira.objects().rows("worklogs"));
    }
}
