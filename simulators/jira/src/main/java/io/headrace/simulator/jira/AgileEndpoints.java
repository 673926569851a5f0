package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Boards, and the sprints, epics and issues on them. */
final class AgileEndpoints {
    private static final int PAGE = 50;
    private static final String BOARD_SCOPE = "read:board-scope:jira-software";
    private static final String SPRINT_SCOPE = "read:sprint:jira-software";

    private AgileEndpoints() {}

    static List<Route> routes(boolean cloud) {
        List<Route> routes = new ArrayList<>(List.of(
                Route.get("agile/board", AgileEndpoints::boards).scope(BOARD_SCOPE, "read:project:jira"),
                Route.get("agile/board/{id}", call -> board(call, openBoard(call)))
                        .scope(BOARD_SCOPE, "read:issue-details:jira"),
                Route.get("agile/board/{id}/configuration", AgileEndpoints::configuration)
                        .scope("read:board-scope.admin:jira-software", "read:project:jira"),
                Route.get("agile/board/{id}/sprint", AgileEndpoints::sprints).scope(SPRINT_SCOPE),
                Route.get("agile/board/{id}/epic", AgileEndpoints::epics).scope("read:epic:jira-software"),
                Route.get("agile/sprint/{id}", call -> sprint(call, call.item(Kind.SPRINTS, 0)))
                        .scope(SPRINT_SCOPE)));
        for (String api : cloud ? List.of("agile", "software") : List.of("agile")) {
            boolean byToken = api.equals("software");
            routes.add(Route.get(api + "/board/{id}/issue", call -> issues(call, byToken, jql(openBoard(call))))
                    .scope(BOARD_SCOPE, "read:issue-details:jira"));
            routes.add(Route.get(
                            api + "/sprint/{id}/issue",
                            call -> issues(
                                    call,
                                    byToken,
                                    "sprint = " + call.item(Kind.SPRINTS, 0).id()))
                    .scope(SPRINT_SCOPE, "read:issue-details:jira", "read:jql:jira"));
        }
        return routes.stream()
                .map(route -> route.login().needs(Feature.JIRA_SOFTWARE, 404))
                .toList();
    }

    static String jql(Item board) {
        return "filter = " + board.number("filter");
    }

    static List<Item> openBoards(Catalogue catalogue) {
        return Issue.without(catalogue.list(Kind.BOARDS), board -> board.is("private") || board.is("hidden"));
    }

    static boolean hasSprints(Item board) {
        return !type(board).equals("kanban") && !board.is("unmapped");
    }

    static List<Item> sprintsOf(Catalogue catalogue, Item board) {
        return Issue.without(
                catalogue.list(Kind.SPRINTS),
                sprint -> sprint.parent() != board.id() && sprint.number("alsoOn") != board.id());
    }

    private static Object boards(Call call) {
        String project = call.text("projectKeyOrId");
        List<Item> boards = call.visible(Kind.BOARDS).stream()
                .filter(board ->
                        call.list("type").isEmpty() || call.list("type").contains(type(board)))
                .filter(board -> project.isEmpty()
                        || project.equals(Long.toString(board.parent()))
                        || project.equals(location(call, board).text("key")))
                .toList();
        return Paging.values(call, boards, PAGE, board -> board(call, board));
    }

    private static Object board(Call call, Item board) {
        Item project = location(call, board);
        Object location = object(
                "projectId",
                project.id(),
                "displayName",
                project.label() + " (" + project.text("key") + ")",
                "projectName",
                project.label(),
                "projectKey",
                project.text("key"),
                "projectTypeKey",
                "software",
                "name",
                project.label());
        return object(
                "id",
                board.id(),
                "self",
                self(call, "board/" + board.id()),
                "name",
                board.label(),
                "type",
                type(call, board),
                "location",
                call.shapes.onCloud(location),
                "isPrivate",
                call.shapes.onCloud(board.is("private")));
    }

    private static Object configuration(Call call) {
        Item board = openBoard(call);
        Item project = location(call, board);
        Object columns = Json.each(
                StandardCatalogue.WORKFLOW,
                status -> object(
                        "name",
                        call.site.catalogue.get(Kind.STATUSES, status).label(),
                        "statuses",
                        board.is("unmapped")
                                ? List.of()
                                : List.of(object(
                                        "id", status.toString(), "self", call.shapes.self("status/" + status)))));
        Object estimation = object(
                "type",
                "field",
                "field",
                object(
                        "fieldId",
                        CustomValues.PREFIX + StandardCatalogue.STORY_POINTS_FIELD,
                        "displayName",
                        "Story Points"));
        boolean kanban = type(board).equals("kanban");
        return object(
                "id",
                board.id(),
                "name",
                board.label(),
                "type",
                type(call, board),
                "self",
                self(call, "board/" + board.id() + "/configuration"),
                "location",
                call.shapes.onCloud(object(
                        "type",
                        "project",
                        "key",
                        project.text("key"),
                        "id",
                        project.idText(),
                        "name",
                        project.label())),
                "filter",
                object("id", board.text("filter"), "self", call.shapes.self("filter/" + board.text("filter"))),
                "subQuery",
                kanban ? object("query", "fixVersion in unreleasedVersions() OR fixVersion is EMPTY") : null,
                "columnConfig",
                object("columns", columns, "constraintType", kanban ? "issueCount" : "none"),
                "estimation",
                kanban ? null : estimation,
                "ranking",
                object("rankCustomFieldId", StandardCatalogue.RANK_FIELD));
    }

    private static Object sprints(Call call) {
        Item board = openBoard(call);
        if (!hasSprints(board)) {
            throw board.is("unmapped")
                    ? new Refusal(422, "The board has no columns with a mapped status.")
                    : new Refusal(400, "The board does not support sprints");
        }
        List<String> states = call.list("state");
        return withoutTotal(Paging.values(
                call,
                Issue.without(
                        sprintsOf(call.site.catalogue, board),
                        sprint -> !states.isEmpty() && !states.contains(sprint.text("state"))),
                PAGE,
                sprint -> sprint(call, sprint)));
    }

    private static Object sprint(Call call, Item sprint) {
        return Json.with(
                SprintShapes.of(call.site, sprint, "originBoardId"), "self", self(call, "sprint/" + sprint.id()));
    }

    private static Object epics(Call call) {
        long now = call.site.clock.millis();
        SearchPlan plan = JqlCompiler.compile(
                        call.site, jql(openBoard(call)) + " AND issuetype = " + StandardCatalogue.EPIC, true)
                .unordered();
        List<Long> ids = new SearchResults(call.site, plan, now, 0).page(0, Integer.MAX_VALUE);
        return withoutTotal(Paging.values(call, ids, PAGE, id -> {
            Issue epic = requireNonNull(call.site.issues.searchable(id, now, true));
            return object(
                    "id",
                    id,
                    "key",
                    call.site.issues.key(epic),
                    "self",
                    self(call, "epic/" + id),
                    "name",
                    epic.summary,
                    "summary",
                    epic.summary,
                    "color",
                    object("key", "color_" + (1 + id % 9)),
                    "done",
                    epic.resolution != 0);
        }));
    }

    private static Object issues(Call call, boolean byToken, String scope) {
        SiteState site = call.site;
        boolean successorsRefused = site.has(Quirk.SOFTWARE_ROUTES_ARE_REFUSED);
        if (byToken && successorsRefused) {
            throw new Refusal(403, "Forbidden");
        }
        if (site.cloud && !byToken && !successorsRefused && site.has(Quirk.AGILE_ISSUE_ROUTES_ARE_REMOVED)) {
            return CloudSearch.removed(call);
        }
        SearchPlan plan =
                JqlCompiler.compile(site, call.text("jql"), true).within(JqlCompiler.compile(site, scope, true));
        if (byToken && !plan.problems.isEmpty() && !call.text("validateQuery").equals("false")) {
            throw new Refusal(400, plan.problems);
        }
        IssueShapes shapes = new IssueShapes(call, "*all", call.words("expand"));
        return byToken ? CloudSearch.page(call, plan, shapes) : DataCenterSearch.page(call, plan, shapes);
    }

    /** A private board is listed, but nothing under it can be read. */
    private static Item openBoard(Call call) {
        Item board = call.item(Kind.BOARDS, 0);
        if (board.is("private")) {
            throw new Refusal(
                    404,
                    "The requested board cannot be viewed because it either does not exist or you do not have permission to view it.");
        }
        return board;
    }

    private static Object withoutTotal(Map<String, @Nullable Object> page) {
        page.remove("total");
        return page;
    }

    private static Item location(Call call, Item board) {
        return call.site.catalogue.get(Kind.PROJECTS, board.parent());
    }

    private static String type(Item board) {
        return board.text("type").isEmpty() ? "scrum" : board.text("type");
    }

    /** Data Center has no team-managed boards. */
    private static String type(Call call, Item board) {
        return !call.site.cloud && type(board).equals("simple") ? "scrum" : type(board);
    }

    private static String self(Call call, String path) {
        return call.site.baseUrl + "/rest/agile/1.0/" + path;
    }
}
