package io.headrace.simulator.jira;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteTest {
    private final Client client = Client.of(Deployment.CLOUD, 1000);
    private final Site site = client.site;
    private final Truth truth = client.jira.truth();

    @Test
    void generatesTheStandardWorkload() {
        List<IssueTruth> issues = truth.issues();

        assertThat(issues)
                .filteredOn(issue -> issue.projectKey().equals("ALPHA"))
                .hasSize(700);
        assertThat(issues).filteredOn(issue -> issue.comments().size() > 20).hasSize(20);
        assertThat(issues).filteredOn(issue -> issue.histories().size() > 40).hasSize(50);
        assertThat(issues).filteredOn(issue -> issue.worklogs().size() > 20).hasSize(10);
        assertThat(issues.stream().mapToInt(issue -> issue.worklogs().size()).sum())
                .isBetween(1850, 2150);
        assertThat(issues).extracting(IssueTruth::key).doesNotHaveDuplicates();
        assertThat(issues).allMatch(issue -> issue.updated().isBefore(Client.START.minus(Duration.ofDays(2))));
        assertThat(Client.of(Deployment.CLOUD, 1000).jira.truth().issues()).isEqualTo(issues);
    }

    @Test
    void aHugeSiteAnswersByIdAndByRecentDateWithoutBeingBuilt() {
        Client huge = Client.of(Deployment.DATA_CENTER, 100_000_000);
        huge.site.edit(50_000_000, edit -> edit.summary("Edited"));

        assertThat(huge.find("updated >= -5m")).containsExactly(50_000_000L);
        assertThat(huge.find("id in (10000, 100009999)")).hasSize(2);
    }

    @Test
    void someChangesLeaveUpdatedAlone() {
        Instant before = truth.issue(10_003).updated();

        site.vote(10_003, 4, true);
        site.delete(10_004);
        site.edit(10_003, edit -> edit.summary("Same timestamp").keepUpdated());
        client.jira.catalogue().rename(Kind.PROJECTS, 10_000, "Renamed");

        JsonNode fields = client.get("issue/10003").json().path("fields");
        assertThat(Stream.of("/votes/votes", "/summary", "/project/name")
                        .map(path -> fields.at(path).asText()))
                .containsExactly("1", "Same timestamp", "Renamed");
        assertThat(fields.path("issuelinks")).isEmpty();
        assertThat(truth.issue(10_003).updated()).isEqualTo(before);
    }

    @Test
    void theEditorKeepsTheSiteChangingUntilItIsClosed() {
        RandomEditor.Running editing = new RandomEditor(client.jira, 1).start(Duration.ofMillis(1));
        try (editing) {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> truth.ids("updated >= -1h").size() > 20);
        }

        List<IssueTruth> atClose = truth.issues();
        assertThat(client.walk("created > 0 ORDER BY id", 5000)).hasSameSizeAs(atClose);
        assertThat(truth.issues()).isEqualTo(atClose);
    }

    @Test
    void aMoveKeepsTheIdAndTheOldKeyStillResolves() {
        site.edit(10_001, edit -> edit.move("TO"));

        assertThat(client.get("issue/ALPHA-2").json().path("key").asText()).isEqualTo("TO-76");
        assertThat(SiteObjects.last(truth.issue(10_001).histories()).changes())
                .extracting(History.Change::field)
                .contains("Key", "project");
    }

    @Test
    void aCommentForOthersIsInvisibleAndAnInternalOneIsMarked() {
        long issue = site.create("BETA");
        long secret = site.addComment(issue, "Secret");
        long note = site.addComment(issue, "A *note*");

        site.edit(issue, edit -> edit.restrictComment(secret, Site.UNSEEN).internalComment(note));

        JsonNode comments = client.get("issue/" + issue + "/comment?expand=renderedBody")
                .json()
                .path("comments");
        assertThat(comments).hasSize(1);
        assertThat(comments.at("/0/jsdPublic").asText()).isEqualTo("false");
        assertThat(comments.at("/0/renderedBody").asText()).isEqualTo("<p>A <b>note</b></p>");
    }

    @Test
    void fieldsCanBeAddedRetypedAndGivenOddValues() {
        String added = site.addField("Team size", FieldType.NUMBER);
        site.retypeField("customfield_10016", FieldType.TEXT);
        site.edit(10_001, edit -> edit.field(added, 3).raw("created", "51502-06-08T14:46:42"));

        JsonNode issues = client.search("created > 0 ORDER BY created", "fields", List.of("*all"))
                .json()
                .path("issues");

        assertThat(issues.at("/1/fields/" + added).asInt()).isEqualTo(3);
        assertThat(issues.at("/1/fields/created").asText()).startsWith("51502");
        assertThat(issues.findValues("customfield_10016"))
                .anyMatch(JsonNode::isTextual)
                .noneMatch(JsonNode::isNumber);
    }

    @ParameterizedTest
    @EnumSource(Deployment.class)
    void markedPeopleAreMarkedWhereverTheyAppear(Deployment deployment) {
        Client marked = new Client(
                JiraSimulator.builder(deployment).issues(20).customFields(13).markedPeople());

        Response reply = marked.search(
                "created > 0",
                "fields",
                List.of("*all"),
                "expand",
                deployment == Deployment.CLOUD ? "changelog" : List.of("changelog"));

        for (String property : List.of("displayName", "emailAddress", "body", "customfield_10100")) {
            assertThat(reply.json().findValuesAsText(property))
                    .as(property)
                    .isNotEmpty()
                    .allMatch(text -> text.contains(People.MARK));
        }
        assertThat(reply.json().findValuesAsText("toString")).anyMatch(text -> text.contains(People.MARK));
    }

    @Test
    void servesEveryRecordedIssueAsItWas() throws IOException {
        Path folder = ExternalData.at("jira/tidev");
        Client recorded = new Client(JiraSimulator.dataCenter().recorded(folder));
        JsonNode first =
                Json.MAPPER.readTree(folder.resolve("server/issue-1.json").toFile());

        assertThat(recorded.find("created > 0")).hasSize(500);
        assertThat(recorded.find("project = TIMOB")).hasSize(380);
        assertThat(recorded.search("key = " + first.path("key").asText(), "fields", List.of("*all"))
                        .json()
                        .at("/issues/0/fields"))
                .isEqualTo(first.path("fields"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"devlake", "jrjc", "go-atlassian", "knowhow", "jirametrics"})
    void loadsRecordingsOfOtherShapes(String source) {
        Client recorded = new Client(JiraSimulator.dataCenter().recorded(ExternalData.at("jira/" + source)));

        assertThat(Client.ids(recorded.search(
                        "",
                        "maxResults",
                        1000,
                        "fields",
                        List.of("*all"),
                        "expand",
                        List.of("changelog", "renderedFields"))))
                .isNotEmpty()
                .hasSameSizeAs(recorded.jira.truth().issues());
    }
}
