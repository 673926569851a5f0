package io.headrace.simulator.jira;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CloudSearchTest {
    private static final String ALL = "created >= 0 ORDER BY created ASC, key ASC";

    private final Client client = Client.of(Deployment.CLOUD, 250);

    @Test
    void givesOnlyIdsByDefaultAndCapsPagesWithFields() {
        assertThat(client.search(ALL).json().at("/issues/0")).hasToString("{\"id\":\"10000\"}");
        assertThat(Client.ids(client.search(ALL, "maxResults", 5000))).hasSize(250);
        assertThat(Client.ids(client.search(ALL, "maxResults", 5000, "fields", List.of("updated"))))
                .hasSize(100);
        assertThat(client.search(ALL, "maxResults", 5001).status()).isEqualTo(400);
    }

    @Test
    void refusesTheOldSearchUnboundedQueriesAndMisshapenBodies() {
        assertThat(client.get("search?jql=").status()).isEqualTo(410);
        assertThat(client.search("ORDER BY key").text()).contains("Unbounded");
        assertThat(client.search(ALL, "expand", List.of("changelog")).status()).isEqualTo(400);
        assertThat(client.search(ALL, "fields", "summary").status()).isEqualTo(400);
        assertThat(client.search(ALL, "nextPageToken", Json.parse("null")).status())
                .isEqualTo(400);
    }

    @Test
    void tiesATokenToItsQueryForSevenDays() {
        String token = client.search(ALL).json().path("nextPageToken").asText();

        assertThat(Client.ids(client.search(ALL, "nextPageToken", token))).startsWith(10_050L);
        assertThat(client.search(ALL + " ", "nextPageToken", token).status()).isEqualTo(400);
        client.advance(Duration.ofDays(8));
        assertThat(client.search(ALL, "nextPageToken", token).text()).contains("invalid or expired");
    }

    @Test
    void answersAnUnknownProjectWithNoIssuesAndOnlyTheParserTells() {
        assertThat(client.find("project = NOPE")).isEmpty();
        assertThat(client.post("jql/parse?validation=strict", "queries", List.of("project = NOPE"))
                        .json()
                        .at("/queries/0/errors/0")
                        .asText())
                .contains("'NOPE' does not exist");
        client.jira.behaviour().set(Quirk.UNKNOWN_VALUES_MATCH_NOTHING, false);
        assertThat(client.search("project = NOPE").status()).isEqualTo(400);
    }

    @Test
    void searchLagsWhileReadsByIdDoNot() {
        client.site.lagged(Duration.ofHours(3), () -> client.site.edit(10_001, edit -> edit.summary("Late")));

        assertThat(client.find("updated >= -1d")).isEmpty();
        assertThat(Client.ids(client.search("updated >= -1d", "reconcileIssues", List.of(10_001))))
                .containsExactly(10_001L);
        assertThat(client.post("issue/bulkfetch", "issueIdsOrKeys", List.of("10001"))
                        .json()
                        .at("/issues/0/fields/summary")
                        .asText())
                .isEqualTo("Late");
        assertThat(client.jira.truth().ids("updated >= -1d")).containsExactly(10_001L);
        client.advance(Duration.ofHours(3));
        assertThat(client.find("updated >= -1d")).containsExactly(10_001L);
    }

    @Test
    void anIssueCanFlickerOutOfSearch() {
        client.site.flicker(10_002, Duration.ofSeconds(5));

        assertThat(client.find(ALL)).hasSize(249).doesNotContain(10_002L);
        client.advance(Duration.ofSeconds(5));
        assertThat(client.find(ALL)).hasSize(250);
    }

    @Test
    void bulkFetchSortsByIdFollowsOldKeysAndOmitsTheGoneSilently() {
        client.site.edit(10_001, edit -> edit.move("BETA"));
        client.site.delete(10_002);
        client.site.hide(10_003);

        JsonNode reply = client.post("issue/bulkfetch", "issueIdsOrKeys", List.of("10004", "10003", "10002", "ALPHA-2"))
                .json();

        assertThat(reply.path("issues")
                        .valueStream()
                        .map(issue -> issue.path("key").asText()))
                .containsExactly("BETA-20", "ALPHA-4");
        assertThat(reply.path("issueErrors")).isEmpty();
        assertThat(reply.at("/issues/0/fields").has("comment")).isFalse();
    }

    @Test
    void bulkFetchTakesMoreThanAHundredOnlyForNarrowRequests() {
        List<String> ids =
                client.jira.truth().ids().stream().map(String::valueOf).toList();

        assertThat(Client.ids(client.post("issue/bulkfetch", "issueIdsOrKeys", ids, "fields", List.of("updated"))))
                .hasSize(250);
        assertThat(client.post("issue/bulkfetch", "issueIdsOrKeys", ids, "fields", List.of("labels"))
                        .status())
                .isEqualTo(400);
        assertThat(client.post("issue/bulkfetch", "issueIdsOrKeys", ids).status())
                .isEqualTo(400);
    }

    @Test
    void cutsEmbeddedListsAndPagesTheRest() {
        JsonNode issues = client.post(
                        "issue/bulkfetch",
                        "issueIdsOrKeys",
                        List.of("10011", "10013", "10017"),
                        "fields",
                        List.of("*all"),
                        "expand",
                        List.of("changelog"))
                .json()
                .path("issues");
        int comments = client.jira.truth().issue(10_011).comments().size();

        assertThat(issues.at("/0/fields/comment/comments")).hasSize(20);
        assertThat(issues.at("/0/fields/comment/startAt").asInt()).isEqualTo(comments - 20);
        assertThat(issues.at("/1/changelog/histories")).hasSize(40);
        assertThat(issues.at("/2/fields/worklog/worklogs")).hasSize(20);
        assertThat(client.get("issue/10011/comment").json().path("comments")).hasSize(comments);
        assertThat(issues.at("/0/fields/created").asText()).matches(".*\\.\\d{3}\\+0[12]00");
    }

    @Test
    void bulkChangelogSpreadsIssuesOverPagesWithNumericDates() {
        List<JsonNode> histories = new ArrayList<>();
        String token = null;
        do {
            JsonNode page = client.post(
                            "changelog/bulkfetch",
                            "issueIdsOrKeys",
                            List.of("10012", "10013"),
                            "maxResults",
                            7,
                            "nextPageToken",
                            token)
                    .json();
            page.path("issueChangeLogs")
                    .forEach(log -> log.path("changeHistories").forEach(histories::add));
            token = page.path("nextPageToken").textValue();
        } while (token != null);

        assertThat(histories).allMatch(history -> history.path("created").isLong());
        assertThat(histories.stream().map(history -> history.path("id").asLong()))
                .containsExactlyInAnyOrderElementsOf(client.jira.truth().issues("id in (10012, 10013)").stream()
                        .flatMap(issue -> issue.histories().stream())
                        .map(History::id)
                        .toList());
    }

    @Property(tries = 30, seed = "1")
    void pagesAddUpToAFullScanAfterAnyEdits(@ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int pageSize) {
        Client edited = new Client(JiraSimulator.cloud().issues(60).seed(seed).idStep(3));
        RandomEditor editor = new RandomEditor(edited.jira, seed);
        for (int step = 0; step < 40; step++) {
            edited.advance(Duration.ofSeconds(1));
            editor.step();
        }
        List<IssueTruth> all = edited.jira.truth().issues();
        Instant from = all.get(pageSize).updated();
        String jql = "updated >= " + from.toEpochMilli();

        List<Long> expected = all.stream()
                .filter(issue -> !issue.updated().isBefore(from))
                .sorted(Comparator.comparing(IssueTruth::updated).reversed().thenComparing(IssueTruth::id))
                .map(IssueTruth::id)
                .toList();
        assertThat(edited.walk(jql + " ORDER BY updated DESC", pageSize)).isEqualTo(expected);
        // The count trails search.
        edited.advance(Duration.ofSeconds(10));
        assertThat(edited.post("search/approximate-count", "jql", jql)
                        .json()
                        .path("count")
                        .asInt())
                .isEqualTo(expected.size());
    }

    @Test
    void aLargeListingSeesEditsMadeBetweenItsPages() {
        Client large = Client.of(Deployment.CLOUD, 12_000);
        assertThat(large.walk(ALL, 5000)).hasSize(12_000);

        large.site.delete(17_001);
        long created = large.site.create("TO");

        assertThat(large.walk(ALL, 5000))
                .hasSize(12_000)
                .isSorted()
                .endsWith(created)
                .doesNotContain(17_001L);
    }
}
