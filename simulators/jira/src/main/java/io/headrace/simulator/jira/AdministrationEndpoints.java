package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Settings, permissions, security schemes and dashboards. */
final class AdministrationEndpoints {
    private static final String PROJECT_SCOPE = "manage:jira-project";

    private AdministrationEndpoints() {}

    static List<Route> routes(boolean cloud) {
        Route permissions = Route.get("permissions", call -> permissions(call, null));
        List<Route> routes = new ArrayList<>(List.of(
                Route.get(
                                "application-properties/advanced-settings",
                                call -> Json.each(
                                        call.visible(Kind.ADVANCED_SETTINGS), AdministrationEndpoints::setting))
                        .admin(),
                Route.get("configuration", AdministrationEndpoints::configuration)
                        .login()
                        .scope(Route.USER_SCOPE),
                Route.get(
                                "settings/columns",
                                call -> Json.each(
                                        call.visible(Kind.NAVIGATOR_COLUMNS),
                                        column -> object("label", column.label(), "value", column.text("key"))))
                        .admin(),
                cloud ? permissions.scope(Route.ADMIN_SCOPE) : permissions.admin(),
                Route.get("mypermissions", call -> permissions(call, call.caller)),
                Route.get(
                                "issuesecurityschemes",
                                call -> object(
                                        "issueSecuritySchemes",
                                        Json.each(call.visible(Kind.SECURITY_SCHEMES), scheme -> scheme(call, scheme))))
                        .admin()
                        .scope(PROJECT_SCOPE),
                Route.get("issuesecurityschemes/{id}", AdministrationEndpoints::schemeWithLevels)
                        .admin()
                        .scope(PROJECT_SCOPE),
                Route.get(
                        "dashboard",
                        call -> Paging.slice(call, call.visible(Kind.DASHBOARDS), 20, Paging.cap(call, 1000))
                                .as("dashboards", item -> dashboard(call, item, List.of("view"))))));
        if (cloud) {
            routes.addAll(List.of(
                    Route.get(
                                    "configuration/timetracking/list",
                                    call -> Json.each(
                                            call.visible(Kind.TIME_TRACKING_PROVIDERS),
                                            item -> object("key", item.text("key"), "name", item.label())))
                            .admin(),
                    Route.get(
                                    "issuesecurityschemes/level",
                                    call -> Paging.values(
                                            call,
                                            call.visible(Kind.SECURITY_LEVELS),
                                            50,
                                            level -> Json.with(
                                                    call.shapes.of(Kind.SECURITY_LEVELS, level),
                                                    "issueSecuritySchemeId",
                                                    Long.toString(level.parent()))))
                            .admin(),
                    Route.get(
                            "dashboard/search",
                            call -> Paging.values(
                                    call,
                                    call.visible(Kind.DASHBOARDS),
                                    100,
                                    item -> dashboard(call, item, call.words("expand"))))));
        }
        return routes;
    }

    private static Object setting(Item item) {
        return object(
                "id",
                item.text("key"),
                "key",
                item.text("key"),
                "value",
                item.label(),
                "name",
                "Setting " + item.text("key"),
                "desc",
                "An advanced setting.",
                "type",
                "string",
                "defaultValue",
                "");
    }

    private static Object configuration(Call call) {
        Behaviour behaviour = call.site.behaviour;
        Object timeTracking = object(
                "workingHoursPerDay",
                8.0,
                "workingDaysPerWeek",
                5.0,
                "timeFormat",
                call.site.catalogue.get(Kind.CONFIGURATION, 1).label(),
                "defaultUnit",
                "minute");
        return object(
                "votingEnabled",
                behaviour.has(Feature.VOTING),
                "watchingEnabled",
                behaviour.has(Feature.WATCHING),
                "unassignedIssuesAllowed",
                true,
                "subTasksEnabled",
                true,
                "issueLinkingEnabled",
                behaviour.has(Feature.LINKING),
                "timeTrackingEnabled",
                behaviour.has(Feature.TIME_TRACKING),
                "attachmentsEnabled",
                true,
                "timeTrackingConfiguration",
                behaviour.has(Feature.TIME_TRACKING) ? timeTracking : null);
    }

    private static Object permissions(Call call, @Nullable Caller holder) {
        Map<String, Object> permissions = new LinkedHashMap<>();
        for (Item item : call.site.catalogue.list(Kind.PERMISSIONS)) {
            String key = item.text("key");
            permissions.put(
                    key,
                    object(
                            "key",
                            key,
                            "name",
                            item.label(),
                            "type",
                            key.equals("BROWSE_PROJECTS") ? "PROJECT" : "GLOBAL",
                            "description",
                            item.text("description"),
                            "havePermission",
                            holder == null
                                    ? null
                                    : Boolean.valueOf(
                                            key.equals("ADMINISTER") ? holder.admin() : holder.seesProjects())));
        }
        return object("permissions", permissions);
    }

    private static Map<String, @Nullable Object> scheme(Call call, Item scheme) {
        return Json.with(
                call.shapes.described("issuesecurityschemes", scheme),
                "id",
                scheme.id(),
                "defaultSecurityLevelId",
                call.site.catalogue.children(Kind.SECURITY_LEVELS, scheme.id()).stream()
                        .findFirst()
                        .map(Item::id)
                        .orElse(null));
    }

    private static Object schemeWithLevels(Call call) {
        Item scheme = call.item(Kind.SECURITY_SCHEMES, 0);
        return Json.with(
                scheme(call, scheme),
                "levels",
                Json.each(
                        call.site.catalogue.children(Kind.SECURITY_LEVELS, scheme.id()),
                        level -> call.shapes.of(Kind.SECURITY_LEVELS, level)));
    }

    private static Object dashboard(Call call, Item item, List<String> expand) {
        Map<String, @Nullable Object> owner = call.shapes.of(Kind.USERS, call.site.catalogue.get(Kind.USERS, 1));
        owner.keySet().retainAll(List.of("self", "accountId", "displayName", "active", "avatarUrls"));
        return Json.with(
                call.shapes.named("dashboard", item),
                "view",
                expand.contains("view") || expand.contains("viewUrl")
                        ? call.site.baseUrl + "/secure/Dashboard.jspa?selectPageId=" + item.id()
                        : null,
                "description",
                expand.contains("description") ? item.text("description") : null,
                "owner",
                expand.contains("owner") ? owner : null,
                "isFavourite",
                expand.contains("favourite") ? false : null,
                "popularity",
                expand.contains("favouritedCount") ? 1 : null,
                "sharePermissions",
                expand.contains("sharePermissions") ? List.of(object("id", item.id(), "type", "loggedin")) : null);
    }
}
