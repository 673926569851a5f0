package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Projects and what belongs to them. */
final class ProjectEndpoints {
    private ProjectEndpoints() {}

    static List<Route> routes(boolean cloud) {
        List<Route> routes = new ArrayList<>(List.of(
                Route.get(
                        "project",
                        call -> Json.each(
                                call.visible(Kind.PROJECTS), project -> project(call, project, call.words("expand")))),
                Route.get(
                        "project/type",
                        call -> Json.each(call.site.catalogue.list(Kind.PROJECT_TYPES), ProjectEndpoints::type)),
                Route.get(
                        "project/{key}",
                        call -> project(
                                call,
                                call.item(Kind.PROJECTS, 0),
                                List.of("description", "lead", "issueTypes", "url"))),
                Route.get(
                        "project/{key}/components",
                        call -> Json.each(owned(call, Kind.COMPONENTS), item -> component(call, item))),
                Route.get(
                        "project/{key}/versions",
                        call -> Json.each(owned(call, Kind.VERSIONS), item -> version(call, item))),
                Route.get(
                        "project/{key}/version",
                        call -> Paging.values(call, owned(call, Kind.VERSIONS), 100, item -> version(call, item))),
                Route.get("project/{key}/statuses", ProjectEndpoints::statuses),
                Route.get("projectCategory", call -> SiteEndpoints.all(call, Kind.PROJECT_CATEGORIES))
                        .login()));
        if (cloud) {
            routes.addAll(List.of(
                    Route.get("project/search", ProjectEndpoints::search),
                    Route.get(
                            "project/{key}/component",
                            call -> Paging.values(
                                    call, owned(call, Kind.COMPONENTS), 100, item -> component(call, item))),
                    Route.get("issuetype/project", ProjectEndpoints::issueTypes)));
        }
        return routes;
    }

    private static Object search(Call call) {
        List<String> keys = call.list("keys");
        List<String> ids = call.list("id");
        String query = call.text("query").toLowerCase(Locale.ROOT);
        List<Item> projects = call.visible(Kind.PROJECTS).stream()
                .filter(project ->
                        call.list("status").isEmpty() || call.list("status").contains("live"))
                .filter(project -> keys.isEmpty() || keys.contains(project.text("key")))
                .filter(project -> ids.isEmpty() || ids.contains(project.idText()))
                .filter(project -> Stream.of(project.label(), project.text("key"))
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(query)))
                .sorted(Comparator.comparing(project -> project.text("key")))
                .toList();
        return Paging.values(call, projects, 100, project -> project(call, project, call.words("expand")));
    }

    private static Object project(Call call, Item project, List<String> expand) {
        Shapes shapes = call.shapes;
        // Data Center's list of projects cannot be expanded with issue types.
        boolean typed = expand.contains("issueTypes")
                && (call.site.cloud || !call.request.path().endsWith("/project"));
        return Json.with(
                shapes.of(Kind.PROJECTS, project),
                "style",
                shapes.onCloud(project.is("simplified") ? "next-gen" : "classic"),
                "isPrivate",
                shapes.onCloud(false),
                "archived",
                shapes.onDataCenter(false),
                "description",
                expand.contains("description") ? "Work of " + project.text("key") : null,
                "lead",
                expand.contains("lead") ? shapes.embedded(Kind.USERS, 1) : null,
                "url",
                expand.contains("url") ? "https://example.com/" + project.text("key") : null,
                "issueTypes",
                typed ? types(call, project) : null);
    }

    private static Object issueTypes(Call call) {
        return types(
                call,
                call.visible(Kind.PROJECTS).stream()
                        .filter(project -> project.idText().equals(call.text("projectId")))
                        .findFirst()
                        .orElseThrow(() -> new Refusal(404, "The project was not found.")));
    }

    static List<Item> typesOf(Catalogue catalogue, Item project) {
        return Issue.without(catalogue.list(Kind.ISSUE_TYPES), type -> type.id() == project.number("withoutType"));
    }

    private static Object types(Call call, Item project) {
        return Json.each(typesOf(call.site.catalogue, project), type -> call.shapes.of(Kind.ISSUE_TYPES, type));
    }

    private static Object statuses(Call call) {
        return Json.each(
                typesOf(call.site.catalogue, call.item(Kind.PROJECTS, 0)),
                type -> Json.with(
                        call.shapes.named("issuetype", type),
                        "subtask",
                        type.number("level") < 0,
                        "statuses",
                        SiteEndpoints.all(call, Kind.STATUSES)));
    }

    private static List<Item> owned(Call call, Kind kind) {
        return call.site.catalogue.children(kind, call.item(Kind.PROJECTS, 0).id());
    }

    private static Object component(Call call, Item item) {
        return Json.with(
                call.shapes.of(Kind.COMPONENTS, item),
                "lead",
                call.shapes.embedded(Kind.USERS, 3),
                "assigneeType",
                "PROJECT_DEFAULT",
                "project",
                call.site.catalogue.get(Kind.PROJECTS, item.parent()).text("key"),
                "projectId",
                item.parent());
    }

    private static Object version(Call call, Item item) {
        return Json.with(call.shapes.of(Kind.VERSIONS, item), "startDate", "2024-01-15", "projectId", item.parent());
    }

    private static Object type(Item item) {
        return object(
                "key",
                item.text("key"),
                "formattedKey",
                item.label(),
                "descriptionI18nKey",
                "jira.project.type." + item.text("key") + ".description",
                "icon",
                "PHN2Zy8+",
                "color",
                "#1D8832");
    }
}
