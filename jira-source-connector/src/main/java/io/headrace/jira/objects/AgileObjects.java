package io.headrace.jira.objects;

import static io.headrace.jira.objects.CommonColumns.ID;
import static io.headrace.jira.objects.CommonColumns.NAME;
import static io.headrace.jira.objects.Endpoint.get;
import static io.headrace.jira.objects.Endpoint.object;
import static io.headrace.jira.objects.Endpoint.pages;
import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.int64s;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.structs;
import static io.headrace.jira.table.Column.timestamp;

import io.headrace.jira.table.Column;
import io.headrace.jira.table.Table;
import java.util.List;
import java.util.Set;

/** Jira Software's boards, and what is seen through them. */
public final class AgileObjects {
    private static final JiraList BOARDS = JiraList.of("board", pages("/rest/agile/1.0/board"));

    /** Read for boards of every type, since team-managed ones have sprints too. The others refuse. */
    static final JiraList SPRINTS = JiraList.of(
            "sprint", pages("/rest/agile/1.0/board/{board.id}/sprint").per(BOARDS));

    private static final Endpoint.Request ISSUES_BY_OFFSET = get(
                    "/rest/agile/1.0/board/{board.id}/issue", Paging.ISSUE_OFFSET, "/issues")
            .with("fields", "key")
            .with("maxResults", 1000)
            .per(BOARDS);
    private static final Endpoint.Request ISSUES_BY_TOKEN = get(
                    "/rest/software/1.0/board/{board.id}/issue", Paging.ISSUE_TOKEN, "/issues")
            .with("fields", "key")
            .with("maxResults", 5000)
            .per(BOARDS);

    private static final JiraList ISSUES =
            JiraList.of("issue", ISSUES_BY_TOKEN.orElse(ISSUES_BY_OFFSET), ISSUES_BY_OFFSET);
    private static final JiraList EPICS =
            JiraList.of("epic", pages("/rest/agile/1.0/board/{board.id}/epic").per(BOARDS));

    /** The lists whose items are issues. They come from the search index, and may be restricted. */
    public static final Set<JiraList> OF_ISSUES = Set.of(ISSUES, EPICS, ProjectObjects.ISSUES);

    /** Those of them that show only issues within the connector's filter. */
    public static final Set<JiraList> FILTERED = Set.of(ISSUES, ProjectObjects.ISSUES);

    private static final Column BOARD_ID =
            int64("boardId", "/board.id", "The board's id.").key();
    private static final Access SPRINT_ACCESS = Access.boards("read:sprint:jira-software");

    private static final Table BOARD_COLUMN = Table.of(
            "BoardColumn",
            NAME,
            int64s("statusIds", "statuses[].id", "The statuses shown in it."),
            int32("minIssues", "min", "Its lower limit of issues."),
            int32("maxIssues", "max", "Its upper limit of issues."));

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of(
                    "boards",
                    "A board, anywhere on the site, whatever the connector's filter.",
                    BOARDS,
                    Access.boards(),
                    ID,
                    NAME,
                    impersonal("type", "type", "`scrum`, `kanban` or `simple`."),
                    int64("projectId", "location.projectId", "The project that it is filed under.")
                            .cloudOnly(),
                    impersonal("projectKey", "location.projectKey", "That project's key.")
                            .cloudOnly()),
            CatalogueObject.of(
                    "board_configuration",
                    "A board's filter, columns and way of estimating.",
                    JiraList.of(
                            "configuration",
                            object("/rest/agile/1.0/board/{board.id}/configuration")
                                    .per(BOARDS)),
                    Access.boards("read:board-scope.admin:jira-software"),
                    BOARD_ID,
                    NAME,
                    int64("filterId", "filter.id", "The saved filter that finds its issues."),
                    string("subQuery", "subQuery.query", "A kanban board's further JQL, which can name people.")
                            .personDetail(),
                    structs("columns", "columnConfig.columns", BOARD_COLUMN, "From left to right.")
                            .inOrder(),
                    impersonal("constraintType", "columnConfig.constraintType", "What the columns' limits count."),
                    impersonal("estimationType", "estimation.type", "`field`, `issueCount` or `none`."),
                    impersonal("estimationFieldId", "estimation.field.fieldId", "The field that holds estimates."),
                    int64("rankFieldId", "ranking.rankCustomFieldId", "The number of the field that orders issues.")),
            CatalogueObject.of(
                    "sprints",
                    "A sprint, anywhere on the site, once however many boards show it.",
                    SPRINTS,
                    SPRINT_ACCESS,
                    ID,
                    NAME,
                    impersonal("state", "state", "`future`, `active` or `closed`."),
                    string("goal", "goal", "The goal.").freeText(),
                    int64("originBoardId", "originBoardId", "The board on which it was created."),
                    timestamp("startDate", "startDate", "The planned start."),
                    timestamp("endDate", "endDate", "The planned end."),
                    timestamp("completeDate", "completeDate", "When it was closed."),
                    timestamp("activatedDate", "activatedDate", "When it was started. Only Data Center has it.")
                            .dataCenterOnly()),
            CatalogueObject.of(
                    "board_sprints",
                    "A sprint that a board shows.",
                    SPRINTS,
                    SPRINT_ACCESS,
                    BOARD_ID,
                    int64("sprintId", "id", "Joins `sprints`.").key()),
            CatalogueObject.of(
                    "epics",
                    "An epic that is on a board, anywhere on the site, once however many boards show it.",
                    EPICS,
                    Access.boards("read:epic:jira-software"),
                    int64("id", "id", "The id of the epic's issue.").key(),
                    impersonal("key", "key", "That issue's key."),
                    NAME.freeText(),
                    string("summary", "summary", "That issue's summary.").freeText(),
                    impersonal("color", "color.key", "The colour of its label."),
                    bool("isDone", "done", "Whether it is marked as done.")),
            CatalogueObject.of(
                    "board_issues",
                    "An issue that is on a board and matches the connector's filter. It costs a request for"
                            + " each 1,000 to 5,000 issues on a board. If issues are read too, a deleted or filtered one"
                            + " leaves at once. Under `delete.mode=gone`, one that left the filter stays until it or the"
                            + " board is deleted, which can take an hour to show.",
                    ISSUES,
                    Access.boards("read:issue-details:jira"),
                    BOARD_ID,
                    int64("issueId", "id", "Joins `issues`.").key(),
                    impersonal("issueKey", "key", "The issue's key.")));

    private AgileObjects() {}
}
