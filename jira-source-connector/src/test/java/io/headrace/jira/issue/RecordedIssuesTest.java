package io.headrace.jira.issue;

import static io.headrace.jira.issue.TestIssues.rows;
import static io.headrace.jira.issue.TestIssues.values;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.table.RoundTrip;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Compares the rows of real issues with their JSON, read here without the connector's readers. */
class RecordedIssuesTest {
    private static final DateTimeFormatter JIRA_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss[.SSS][XXX][XX]");
    private static final Families FAMILIES = TestIssues.everyStream("custom.fields=*");
    private static final List<Rendered> RENDERED = new ArrayList<>();

    private record Rendered(Path file, JsonNode json, Family family) {}

    @BeforeAll
    static void render() {
        Map<Path, FieldCatalog> catalogs = new HashMap<>();
        TestIssues.recorded("field").forEach((file, fields) -> catalogs.put(file.getParent(), FieldCatalog.of(fields)));
        TestIssues.recorded("issue|search|webhook|epic").forEach((file, response) -> {
            FieldCatalog catalog = catalogs.getOrDefault(file.getParent(), FieldCatalog.EMPTY);
            TestIssues.issuesIn(response)
                    .forEach(json -> RENDERED.add(new Rendered(file, json, FAMILIES.render(json, catalog))));
        });
        assertThat(RENDERED).hasSizeGreaterThan(800);
    }

    private static void forEachIssue(BiConsumer<JsonNode, Family> check) {
        for (Rendered rendered : RENDERED) {
            try {
                check.accept(rendered.json, rendered.family);
            } catch (AssertionError e) {
                throw new AssertionError(rendered.family.key() + " in " + rendered.file, e);
            }
        }
    }

    @Test
    void scalarsEqualTheJson() {
        forEachIssue((json, family) -> {
            Struct issue = values(family, "issues").get(0);
            assertThat(issue.get("id")).isEqualTo(json.get("id").asLong());
            assertThat(issue.get("url"))
                    .isEqualTo(TestIssues.SITE + "/browse/" + json.get("key").asText());
            assertFields(issue, json, RecordedIssuesTest::text, "key=key");
            JsonNode fields = json.get("fields");
            assertFields(
                    issue,
                    fields,
                    RecordedIssuesTest::text,
                    "summary=summary project=project/name projectKey=project/key status=status/name"
                            + " statusCategory=status/statusCategory/key resolution=resolution/name priority=priority/name"
                            + " issueType=issuetype/name securityLevel=security/name");
            assertFields(
                    issue,
                    fields,
                    JsonNode::asLong,
                    "projectId=project/id statusId=status/id issueTypeId=issuetype/id priorityId=priority/id");
            assertFields(issue, fields, JsonNode::asInt, "votes=votes/votes watchers=watches/watchCount");
            assertFields(
                    issue, fields, JsonNode::asBoolean, "isSubtask=issuetype/subtask isWatching=watches/isWatching");
            assertFields(
                    issue,
                    fields,
                    RecordedIssuesTest::time,
                    "creationDate=created updateDate=updated resolutionDate=resolutiondate"
                            + " statusCategoryChangeDate=statuscategorychangedate");
            assertFields(issue, fields, day -> TestIssues.time(day.asText() + "T00:00Z"), "dueDate=duedate");
            assertRichText(issue.getString("description"), fields.path("description"));
            assertRichText(issue.getString("environment"), fields.path("environment"));
            for (String role : List.of("reporter", "assignee", "creator")) {
                assertUser(issue.getStruct(role), fields.path(role));
            }
            // There is no site here to ask for the id behind an Epic Link.
            assertThat(family.warnings()).isSubsetOf("epicId:unresolved", "issue_status_periods.status:not_in_history");
            assertThat(values(family, "issue_status_periods"))
                    .last()
                    .extracting(stay -> stay.get("status"))
                    .matches(status ->
                            issue.get("status") == null || issue.get("status").equals(status));
        });
    }

    @Test
    void listsEqualTheJson() {
        forEachIssue((json, family) -> {
            Struct issue = values(family, "issues").get(0);
            JsonNode fields = json.get("fields");
            assertThat(issue.get("labels"))
                    .isEqualTo(fields.path("labels")
                            .valueStream()
                            .map(JsonNode::asText)
                            .sorted()
                            .toList());
            Map.of("affectedVersions", "versions", "fixVersions", "fixVersions", "components", "components")
                    .forEach((column, field) -> assertThat(issue.get(column))
                            .isEqualTo(fields.path(field).findValuesAsText("name").stream()
                                    .sorted()
                                    .toList()));
            assertEach(issue.getArray("comments"), fields.at("/comment/comments"), RecordedIssuesTest::assertComment);
            assertEach(issue.getArray("worklog"), fields.at("/worklog/worklogs"), RecordedIssuesTest::assertWorklog);
            assertEach(issue.getArray("attachments"), fields.path("attachment"), RecordedIssuesTest::assertAttachment);
            assertEach(
                    issue.getArray("issueLinks"),
                    fields.path("issuelinks"),
                    (row, link) -> assertLink(row, link, "issue"));
            assertEach(issue.getArray("subtasks"), subtasks(fields), RecordedIssuesTest::assertReference);
            if (fields.hasNonNull("parent")) {
                assertReference(issue.getStruct("parent"), fields.get("parent"));
            }
            if (fields.at("/timetracking/timeSpentSeconds").isNumber()) {
                assertFields(
                        issue.getStruct("timeTracking"),
                        fields,
                        seconds -> seconds.asInt() / 60,
                        "timeSpentMinutes=timetracking/timeSpentSeconds");
            }
            for (Struct custom : issue.<Struct>getArray("fields")) {
                JsonNode sent = fields.get(custom.getString("id"));
                if (sent.isNumber()) {
                    assertThat(Double.valueOf(custom.getString("value"))).isEqualTo(sent.asDouble());
                } else if (sent.isTextual() && !"datetime".equals(custom.get("type"))) {
                    assertThat(custom.get("value")).isEqualTo(text(sent));
                } else if (sent.has("value") && !sent.has("child")) {
                    assertThat(custom.get("value")).isEqualTo(text(sent.get("value")));
                }
            }
        });
    }

    @Test
    void ownedRowsEqualTheJson() {
        forEachIssue((json, family) -> {
            JsonNode fields = json.get("fields");
            assertEach(values(family, "comments"), fields.at("/comment/comments"), RecordedIssuesTest::assertComment);
            assertEach(values(family, "worklogs"), fields.at("/worklog/worklogs"), RecordedIssuesTest::assertWorklog);
            assertEach(values(family, "attachments"), fields.path("attachment"), RecordedIssuesTest::assertAttachment);
            assertEach(
                    values(family, "issue_links"),
                    fields.path("issuelinks"),
                    (row, link) -> assertLink(row, link, "linkedIssue"));
            assertEach(
                    values(family, "issue_subtasks"),
                    subtasks(fields),
                    (row, subtask) -> assertFields(
                            row, subtask, RecordedIssuesTest::text, "subtaskKey=key status=fields/status/name"));
            assertEach(
                    values(family, "issue_transitions"),
                    json.path("transitions"),
                    RecordedIssuesTest::assertTransition);
            Map.of(
                            "issue_affected_versions",
                            "versions",
                            "issue_fix_versions",
                            "fixVersions",
                            "issue_components",
                            "components")
                    .forEach((stream, field) -> assertEach(
                            values(family, stream),
                            fields.path(field),
                            (row, named) -> assertFields(row, named, RecordedIssuesTest::text, "name=name")));
            assertHistory(family, json.at("/changelog/histories"));
        });
    }

    @Test
    void everyRowSurvivesJsonAndAvro() {
        forEachIssue((json, family) -> family.rows()
                .forEach((stream, rows) -> rows.forEach(row -> {
                    RoundTrip.assertSurvives(row);
                    RoundTrip.assertSurvives(stream.key(family.id(), row.key()));
                })));
    }

    @Test
    void listsFetchedOnTheirOwnConvert() {
        TestIssues.recorded("vote")
                .forEach((file, votes) -> assertPeople(render("votes", votes), "votes", votes.get("voters")));
        TestIssues.recorded("watcher")
                .forEach((file, watches) ->
                        assertPeople(render("watches", watches), "watchers", watches.get("watchers")));
        TestIssues.recorded("comment").forEach((file, response) -> {
            ObjectNode page = page("comments", response);
            assertEach(
                    values(render("comment", page), "comments"),
                    page.get("comments"),
                    RecordedIssuesTest::assertComment);
        });
        TestIssues.recorded("worklog").forEach((file, response) -> {
            ObjectNode page = page("worklogs", response);
            assertEach(
                    values(render("worklog", page), "worklogs"),
                    page.get("worklogs"),
                    RecordedIssuesTest::assertWorklog);
        });
        TestIssues.recorded("attachment").forEach((file, response) -> {
            JsonNode list = page("attachments", response).get("attachments");
            assertEach(values(render("attachment", list), "attachments"), list, RecordedIssuesTest::assertAttachment);
        });
        TestIssues.recorded("transition").forEach((file, response) -> {
            Family family = FAMILIES.render(TestIssues.issue("").setAll((ObjectNode) response), FieldCatalog.EMPTY);
            assertEach(
                    values(family, "issue_transitions"),
                    response.get("transitions"),
                    RecordedIssuesTest::assertTransition);
        });
        TestIssues.recorded("changelog")
                .forEach((file, histories) -> assertHistory(
                        FAMILIES.render(
                                TestIssues.issue("").set("changelog", page("histories", histories)),
                                FieldCatalog.EMPTY),
                        histories));
    }

    private static Family render(String field, JsonNode value) {
        ObjectNode issue = TestIssues.issue("");
        issue.withObjectProperty("fields").set(field, value);
        return FAMILIES.render(issue, FieldCatalog.EMPTY);
    }

    private static ObjectNode page(String name, JsonNode response) {
        ObjectNode page = (ObjectNode) TestIssues.json("{}");
        JsonNode rows = response.has(name) ? response.get(name) : response;
        (rows.isArray() ? rows : List.of(rows)).forEach(page.putArray(name)::add);
        return page;
    }

    private static void assertPeople(Family family, String stream, JsonNode people) {
        assertThat(values(family, stream).stream()
                        .map(row -> row.get("displayName"))
                        .toList())
                .isNotEmpty()
                .isEqualTo(people.findValuesAsText("displayName"));
    }

    private static void assertHistory(Family family, JsonNode histories) {
        List<Struct> rows = values(family, "issue_changelogs");
        Map<Long, JsonNode> byId = new HashMap<>();
        histories.forEach(history -> byId.putIfAbsent(history.get("id").asLong(), history));
        assertThat(rows)
                .hasSize(byId.values().stream()
                        .mapToInt(history -> history.path("items").size())
                        .sum());
        assertThat(rows.stream().map(row -> (Date) row.get("creationDate")).toList())
                .isSorted();
        for (int i = 0; i < rows.size(); i++) {
            Struct row = rows.get(i);
            JsonNode history = byId.get(row.getInt64("historyId"));
            assertThat(rows(family, "issue_changelogs").get(i).key().parts()).containsExactly((long) i);
            assertFields(row, history, RecordedIssuesTest::time, "creationDate=created");
            assertFields(
                    row,
                    history.get("items").get(row.getInt32("itemIndex")),
                    RecordedIssuesTest::text,
                    "field=field from=from fromString=fromString to=to toString=toString");
            JsonNode logged =
                    history.get("items").get(row.getInt32("itemIndex")).path("fieldId");
            if (logged.isTextual()) {
                assertThat(row.get("fieldId")).isEqualTo(logged.asText());
            }
        }
    }

    private static void assertComment(Struct row, JsonNode comment) {
        assertFields(row, comment, JsonNode::asLong, "id=id");
        assertFields(row, comment, RecordedIssuesTest::time, "creationDate=created updateDate=updated");
        assertFields(row, comment, RecordedIssuesTest::text, "authorDisplayName=author/displayName");
        assertFields(
                row,
                comment,
                limit -> limit.get("type").asText() + ":" + limit.get("value").asText(),
                "visibility=visibility");
        assertFields(row, comment, JsonNode::asBoolean, "isPublic=jsdPublic");
        assertThat(row.get("author")).isEqualTo(name(comment.path("author")));
        assertRichText(row.getString("body"), comment.path("body"));
    }

    private static void assertWorklog(Struct row, JsonNode worklog) {
        assertFields(
                row, worklog, RecordedIssuesTest::time, "startDate=started creationDate=created updateDate=updated");
        assertFields(row, worklog, seconds -> seconds.asInt() / 60, "minutesSpent=timeSpentSeconds");
        assertThat(row.get("author")).isEqualTo(name(worklog.path("author")));
        assertRichText(row.getString("comment"), worklog.path("comment"));
    }

    private static void assertAttachment(Struct row, JsonNode attachment) {
        assertThat(row.get("id")).isEqualTo(id(attachment));
        assertFields(
                row, attachment, RecordedIssuesTest::text, "filename=filename mimeType=mimeType contentUri=content");
        assertFields(row, attachment, JsonNode::asLong, "size=size");
        assertFields(row, attachment, RecordedIssuesTest::time, "creationDate=created");
    }

    private static void assertLink(Struct row, JsonNode link, String other) {
        String side = link.has("inwardIssue") ? "inward" : "outward";
        assertThat(row.get("direction")).isEqualTo(side);
        assertFields(
                row,
                link,
                RecordedIssuesTest::text,
                "typeName=type/name type=type/%s %sKey=%sIssue/key".formatted(side, other, side));
        assertFields(row, link, JsonNode::asLong, "id=id %sId=%sIssue/id".formatted(other, side));
    }

    private static void assertReference(Struct row, JsonNode issue) {
        assertFields(
                row,
                issue,
                RecordedIssuesTest::text,
                "key=key summary=fields/summary issueType=fields/issuetype/name status=fields/status/name");
    }

    private static void assertTransition(Struct row, JsonNode transition) {
        assertFields(row, transition, RecordedIssuesTest::text, "name=name toStatus=to/name");
        assertFields(row, transition, JsonNode::asLong, "id=id toStatusId=to/id");
    }

    private static void assertUser(Struct user, JsonNode json) {
        assertThat(user != null).isEqualTo(json.isObject());
        if (user != null) {
            assertThat(user.get("name")).isEqualTo(name(json));
            assertFields(
                    user,
                    json,
                    RecordedIssuesTest::text,
                    "displayName=displayName emailAddress=emailAddress timezone=timeZone");
        }
    }

    private static void assertRichText(String actual, JsonNode json) {
        if (json.isObject()) {
            json.findValuesAsText("text").stream()
                    .filter(piece -> !piece.startsWith("@"))
                    .forEach(piece -> assertThat(actual).contains(piece.strip()));
        } else {
            assertThat(actual).isEqualTo(text(json));
        }
    }

    /** Pairs rows with their JSON by id. */
    private static void assertEach(List<Struct> rows, JsonNode array, BiConsumer<Struct, JsonNode> check) {
        List<JsonNode> expected = array.valueStream()
                .filter(JsonNode::isObject)
                .sorted(Comparator.comparing(RecordedIssuesTest::id))
                .toList();
        assertThat(rows).hasSameSizeAs(expected);
        List<Struct> actual = new ArrayList<>(rows);
        if (!rows.isEmpty() && rows.get(0).schema().name().endsWith("Row")) {
            actual.sort(Comparator.comparing(
                    row -> (Long) row.get(row.schema().fields().get(1))));
        }
        for (int i = 0; i < expected.size(); i++) {
            check.accept(actual.get(i), expected.get(i));
        }
    }

    /** Takes pairs of a column and the JSON pointer of its value, between spaces. */
    private static void assertFields(Struct row, JsonNode json, Function<JsonNode, Object> reader, String pairs) {
        for (String pair : pairs.split(" ", -1)) {
            String[] sides = pair.split("=", -1);
            JsonNode node = json.at("/" + sides[1]);
            assertThat(row.get(sides[0]))
                    .as(pair)
                    .isEqualTo(node.isNull() || node.isMissingNode() ? null : reader.apply(node));
        }
    }

    private static JsonNode subtasks(JsonNode fields) {
        return fields.has("subtasks") ? fields.get("subtasks") : fields.path("sub-tasks");
    }

    private static long id(JsonNode node) {
        return node.has("id")
                ? node.get("id").asLong()
                : Long.parseLong(node.get("self").asText().replaceAll(".*/", ""));
    }

    private static String name(JsonNode user) {
        return text(user.path(text(user.path("accountId")) == null ? "name" : "accountId"));
    }

    private static String text(JsonNode node) {
        String text = node.asText("").replace("\0", "");
        return text.isEmpty() ? null : text;
    }

    private static Date time(JsonNode node) {
        return Date.from(OffsetDateTime.parse(node.asText(), JIRA_TIME).toInstant());
    }
}
