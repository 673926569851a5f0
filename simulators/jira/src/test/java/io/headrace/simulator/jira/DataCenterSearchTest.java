package io.headrace.simulator.jira;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DataCenterSearchTest {
    private final Client client = Client.of(Deployment.DATA_CENTER, 100);

    @Test
    void hasNoneOfCloudsEndpoints() {
        assertThat(client.get("search/jql?jql=").status()).isEqualTo(404);
        assertThat(client.get("/rest/api/3/serverInfo").status()).isEqualTo(404);
        assertThat(client.get("issue/10000/changelog").status()).isEqualTo(404);
        assertThat(client.get("serverInfo").json().path("deploymentType").asText())
                .isEqualTo("Server");
    }

    @Test
    void capsPagesSilentlyAndFailsPastTheResultWindow() {
        client.jira.behaviour().limit(Limit.SEARCH_PAGE, 30);

        JsonNode page = client.search("", "maxResults", 500).json();

        assertThat(page.path("issues")).hasSize(30);
        assertThat(page.path("total").asInt()).isEqualTo(100);
        assertThat(client.search("", "startAt", 9990).text()).contains("Search limit exceeded.");
    }

    @Test
    void ordersTiesDifferentlyFromOneRequestToTheNext() {
        Client tied = new Client(JiraSimulator.dataCenter().tiedIssues(50));

        assertThat(Stream.generate(() -> tied.find("ORDER BY updated"))
                        .limit(10)
                        .distinct())
                .hasSizeGreaterThan(1);
        assertThat(Stream.generate(() -> tied.find("ORDER BY updated, key"))
                        .limit(10)
                        .distinct())
                .hasSize(1);
    }

    @Test
    void comparesIdsWithinTheAnchorsProject() {
        assertThat(client.find("id > 10002")).isNotEmpty().isSubsetOf(client.find("project = BETA"));
        assertThat(client.search("id > 0").status()).isEqualTo(400);

        client.site.hide(10_002);
        assertThat(client.find("id > 10002")).isEmpty();
        client.site.delete(10_002);
        assertThat(client.search("key > BETA-1").status()).isEqualTo(400);
    }

    @Test
    void oneMissingIdSpoilsAListUnlessValidationIsOff() {
        assertThat(client.search("id in (10001, 99)").status()).isEqualTo(400);
        assertThat(client.search("id in (\"10001\")").status()).isEqualTo(400);

        Response lenient = client.search("id in (10001, 99)", "validateQuery", false);

        assertThat(Client.ids(lenient)).containsExactly(10_001L);
        assertThat(lenient.json().path("warningMessages")).hasSize(1);
    }

    @Test
    void fetchingByIdLagsWithTheIndexButADirectReadDoesNot() {
        client.site.indexLag(Duration.ofMinutes(1));
        client.site.edit(10_001, edit -> edit.summary("New"));

        assertThat(client.search("id in (10001)")
                        .json()
                        .at("/issues/0/fields/summary")
                        .asText())
                .isEqualTo("Generated issue 1");
        assertThat(client.get("issue/10001").json().at("/fields/summary").asText())
                .isEqualTo("New");
    }

    @Test
    void tellsForbiddenFromDeletedAndKeepsArchivedIssuesReadable() {
        client.site.hide(10_001);
        client.site.delete(10_002);
        client.site.archive(10_003);

        assertThat(Stream.of(10_001, 10_002, 10_003)
                        .map(id -> client.get("issue/" + id).status()))
                .containsExactly(403, 404, 200);
        assertThat(client.find("")).hasSize(97);
    }

    @Test
    void writesSprintsAsJavaStringsAndEpicsAsLinks() {
        client.site.edit(10_001, edit -> edit.sprints(2));

        JsonNode fields = client.get("issue/10001").json().path("fields");

        assertThat(fields.at("/customfield_10020/0").asText())
                .matches(
                        ".*Sprint@\\w+\\[id=2,rapidViewId=1,state=ACTIVE,name=Sprint 2, extended,.*completeDate=<null>.*]");
        assertThat(fields.path("customfield_10014").asText()).isEqualTo("ALPHA-1");
        assertThat(fields.has("parent")).isFalse();
    }
}
