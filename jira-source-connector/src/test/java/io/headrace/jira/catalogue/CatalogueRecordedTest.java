package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.jira.RecordedData;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.lists.Item;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.table.RoundTrip;
import io.headrace.mirror.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Converts replies that were recorded on real sites. */
class CatalogueRecordedTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final JsonNode PARENTS = JSON.valueToTree(
            Map.of("project", Map.of("id", "10000"), "board", Map.of("id", 4), "role", Map.of("id", 10_002)));

    @ParameterizedTest
    @CsvSource(textBlock = """
            board,          boards,                     10
            boardconfig,    board_configuration,        4
            component,      project_components,         3
            dashboard,      dashboards,                 1
            epic,           epics,                      2
            field,          fields,                     150
            filter,         filters,                    5
            issuelinktype,  issue_link_types,           30
            issuetype,      issue_types,                15
            priority,       issue_priorities,           15
            project,        projects,                   590
            resolution,     issue_resolutions,          24
            role,           roles,                      5
            sprint,         sprints,                    40
            status,         statuses,                   100
            statuscategory, workflow_status_categories, 9
            version,        project_versions,           200
            """)
    void everyRecordedItemWithAnIdKeepsItsIdAndName(String kind, String stream, int leastRows) throws IOException {
        int rows = 0;
        for (JsonNode item : recorded(kind)) {
            Optional<Row> row = convert(stream, item);

            assertThat(row.isPresent()).as("%s", item).isEqualTo(item.has("id"));
            if (row.isPresent()) {
                Struct value = row.get().value();
                assertThat(value.getString("name")).isEqualTo(item.path("name").textValue());
                if (value.schema().field("id") != null) {
                    assertThat(value.get("id")).hasToString(item.get("id").asText());
                }
                RoundTrip.assertSurvives(row.get());
                rows++;
            }
        }
        assertThat(rows).isGreaterThanOrEqualTo(leastRows);
    }

    @Test
    void everyRecordedUserIsKeyedByTheStableIdentity() throws IOException {
        List<JsonNode> users = recorded("user").stream()
                .filter(user -> user.has("displayName"))
                .toList();

        assertThat(users).hasSizeGreaterThan(40).allSatisfy(user -> {
            Struct value = convert("users", user).orElseThrow().value();
            String identity = user.path("accountId")
                    .asText(user.path("key").asText(user.path("name").asText()));
            assertThat(value.get("accountId")).isEqualTo(identity);
            assertThat(value.get("displayName"))
                    .isEqualTo(user.get("displayName").asText());
            assertThat(value.get("emailAddress"))
                    .isEqualTo(user.path("emailAddress").textValue());
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            go-atlassian/cloud/board-1         |           | boards                     | type=scrum; projectId=10000; projectKey=KP
            go-jira/server/boardconfig-1       |           | board_configuration        | boardId=4; filterId=12116; constraintType=issueCount; rankFieldId=10002
            dapplo/cloud/boardconfig-1         |           | board_configuration        | estimationType=field; estimationFieldId=customfield_10004; subQuery=null
            go-jira/server/component-1         |           | project_components         | projectId=10000; leadId=fodukozum.vikuvoku; leadDisplayName=Fodukozum Vikuvoku; assigneeType=COMPONENT_LEAD
            go-atlassian/cloud/dashboard-1     | /dashboards/0 | dashboards             | favouriteCount=0; shares=[Struct{id=1,type=global}]
            go-atlassian/cloud/epic-2          |           | epics                      | key=KP-16; summary=Epic 1; color=color_14; isDone=false
            devlake/server/field-1             | /0        | issue_custom_fields        | id=customfield_10315; name=cu用户单选; isCustom=true; type=user
            go-atlassian/cloud/field-1         | /0        | fields                     | isCustom=false; type=datetime; clauseNames=[statusCategoryChangedDate]
            go-atlassian/cloud/filter-1        |           | favourite_filters          | jql=issuetype = Bug; ownerId=84ba139d71447e160f293bf1; isFavourite=false; shares=[]
            jira-ruby/server/issuelinktype-2   |           | issue_link_types           | inward=is blocked by; outward=blocks
            devlake/cloud/issuetype-1          | /0        | issue_types                | name=故事; isSubtask=false; hierarchyLevel=0
            jrjc/server/priority-1             |           | issue_priorities           | id=4; color=#006600
            go-jira/server/project-1           | /0        | projects                   | key=AGILA; categoryId=10220; category=Retired
            atlascode/cloud/project-1          | /values/0 | projects                   | key=BTS; type=software; isTeamManaged=true
            jira-ruby/server/project-2         | /issueTypes/0 | projects_issue_types   | projectId=10000; issueTypeId=1; name=Bug
            go-jira/server/role-2              | /actors/0 | role_actors                | roleId=10002; id=10002; groupName=zere-bavesukubelogo; userId=null
            jrjc/server/role-1                 | /actors/0 | project_role_actors        | id=10020; groupId=jira-users; userDisplayName=null
            devlake/cloud/sprint-1             | /0        | sprints                    | state=closed; goal=null; originBoardId=8; completeDate=2020-06-22T05:59:58.980Z
            go-jira/server/sprint-1            | /values/0 | sprints                    | completeDate=2016-04-28T12:08:48.543Z
            go-jira/server/sprint-1            | /values/0 | board_sprints              | boardId=4; sprintId=740
            heartbeat/cloud/status-1           |           | statuses                   | name=TODO; category=indeterminate; projectId=10001
            jira-ruby/server/statuscategory-2  |           | workflow_status_categories | key=undefined; color=medium-gray
            port-ocean/server/user-1           |           | users                      | accountId=JIRAUSER22628; name=[DUBORUDO]; active=true; timezone=Etc/UTC
            port-ocean/cloud/user-2            |           | users                      | accountType=app; emailAddress=null
            sling/server/version-1             | /0        | project_versions           | isReleased=true; isArchived=false; releaseDate=2015-03-20T00:00:00Z
            go-atlassian/cloud/version-1       | /values/0 | project_versions           | releaseDate=2021-02-23T00:00:00Z
            """)
    void convertsTheValues(String file, String pointer, String stream, String expected) throws IOException {
        JsonNode item = JSON.readTree(RecordedData.at("jira/" + file + ".json").toFile())
                .at(pointer == null ? "" : pointer);

        Struct value = convert(stream, item).orElseThrow().value();

        assertThat(value.schema().fields())
                .extracting(field -> field.name() + "="
                        + (value.get(field) instanceof Date time ? time.toInstant() : value.get(field)))
                .contains(expected.split("; ", -1));
    }

    @Test
    void aBoardsColumnsKeepTheirOrder() throws IOException {
        JsonNode board = JSON.readTree(
                RecordedData.at("jira/go-jira/server/boardconfig-1.json").toFile());

        List<Struct> columns =
                convert("board_configuration", board).orElseThrow().value().getArray("columns");

        assertThat(columns.get(0)).hasToString("Struct{name=Backlog,statusIds=[10005],minIssues=5,maxIssues=30}");
        assertThat(columns)
                .extracting(column -> column.getString("name"))
                .isEqualTo(board.at("/columnConfig/columns").findValuesAsText("name"));
    }

    private static Optional<Row> convert(String stream, JsonNode item) {
        return new ObjectStream(
                        Catalogue.find(stream).orElseThrow(), RecordSettings.of(Map.of()), user -> Optional.empty())
                .row(new Item(item, PARENTS, 1));
    }

    /** A file holds one item, an array or a page. */
    private static List<JsonNode> recorded(String kind) throws IOException {
        List<JsonNode> items = new ArrayList<>();
        try (Stream<Path> files = Files.walk(RecordedData.at("jira"))) {
            for (Path file : files.filter(path -> path.getFileName().toString().startsWith(kind + "-"))
                    .toList()) {
                JsonNode reply = JSON.readTree(file.toFile());
                Stream.of("", "/values", "/dashboards", "/issueLinkTypes")
                        .map(reply::at)
                        .filter(JsonNode::isArray)
                        .findFirst()
                        .ifPresentOrElse(page -> page.forEach(items::add), () -> items.add(reply));
            }
        }
        return items;
    }
}
