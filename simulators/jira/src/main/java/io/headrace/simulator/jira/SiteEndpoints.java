package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The site itself, and the vocabulary of its issues. */
final class SiteEndpoints {
    private SiteEndpoints() {}

    static List<Route> routes(boolean cloud) {
        List<Route> routes = new ArrayList<>(List.of(
                Route.get("serverInfo", SiteEndpoints::serverInfo).scope(),
                Route.get("myself", SiteEndpoints::myself).login().scope(Route.USER_SCOPE),
                Route.get(
                        "status",
                        call -> Json.each(
                                statusesInUse(call.site, call.visible(Kind.STATUSES)),
                                status -> call.shapes.of(Kind.STATUSES, status))),
                Route.get("statuscategory", call -> all(call, Kind.STATUS_CATEGORIES))
                        .login(),
                Route.get("issuetype", call -> all(call, Kind.ISSUE_TYPES)),
                Route.get("priority", call -> Json.each(call.visible(Kind.PRIORITIES), item -> priority(call, item)))
                        .login(),
                Route.get("resolution", call -> all(call, Kind.RESOLUTIONS)).login(),
                Route.get("issueLinkType", call -> object("issueLinkTypes", all(call, Kind.LINK_TYPES)))
                        .needs(Feature.LINKING, 404),
                Route.get(
                                "filter/favourite",
                                call -> Json.each(
                                        Issue.without(call.visible(Kind.FILTERS), item -> !item.is("favourite")),
                                        item -> filter(call, item)))
                        .login(),
                Route.get("filter/{id}", SiteEndpoints::filterById)));
        if (cloud) {
            routes.addAll(List.of(
                    Route.get(
                                    "priority/search",
                                    call -> Paging.values(
                                            call, call.visible(Kind.PRIORITIES), 100, item -> priority(call, item)))
                            .login()
                            .scope(Route.ADMIN_SCOPE),
                    Route.get(
                                    "resolution/search",
                                    call -> Paging.values(
                                            call,
                                            call.visible(Kind.RESOLUTIONS),
                                            100,
                                            item -> object(
                                                    "id",
                                                    item.idText(),
                                                    "name",
                                                    item.label(),
                                                    "description",
                                                    item.text("description"),
                                                    "isDefault",
                                                    item.id() == StandardCatalogue.FIRST)))
                            .login(),
                    Route.get("filter/search", SiteEndpoints::searchFilters)));
        }
        return routes;
    }

    static List<Object> all(Call call, Kind kind) {
        call.points += call.visible(kind).size();
        return Json.each(call.visible(kind), item -> call.shapes.of(kind, item));
    }

    /** Cloud's plain list leaves out statuses that no active workflow has. */
    static List<Item> statusesInUse(SiteState site, List<Item> statuses) {
        return Issue.without(statuses, status -> site.cloud && status.is("unused"));
    }

    private static Object serverInfo(Call call) {
        SiteState site = call.site;
        if (!site.cloud && !call.caller.signedIn() && site.has(Quirk.SERVER_INFO_NEEDS_LOGIN)) {
            return Response.ofHtml(401, "Unauthorized (401)");
        }
        return object(
                "baseUrl",
                site.baseUrl,
                "displayUrl",
                call.shapes.onCloud(site.baseUrl),
                "version",
                site.cloud ? "1001.0.0-SNAPSHOT" : "10.3.24",
                "versionNumbers",
                site.cloud ? List.of(1001, 0, 0) : List.of(10, 3, 24),
                "deploymentType",
                site.cloud ? "Cloud" : "Server",
                "buildNumber",
                site.cloud ? 100_290 : 10_030_024,
                "buildDate",
                "2024-01-01T00:00:00.000+0100",
                "serverTime",
                Timestamps.of(site.clock.instant()),
                "serverTitle",
                "Simulated Jira",
                "serverTimeZone",
                call.shapes.onCloud(Timestamps.SITE_ZONE.getId()));
    }

    private static Object myself(Call call) {
        return Json.with(
                call.shapes.of(Kind.USERS, call.site.catalogue.get(Kind.USERS, 0)),
                "timeZone",
                call.site.profileZone.getId(),
                "locale",
                "en_US");
    }

    private static Object priority(Call call, Item item) {
        return Json.with(
                call.shapes.of(Kind.PRIORITIES, item),
                "description",
                item.text("description"),
                "statusColor",
                "#d04437");
    }

    private static Object filterById(Call call) {
        return call.visible(Kind.FILTERS).stream()
                .filter(item -> item.idText().equals(call.path(0)))
                .findFirst()
                .map(item -> filter(call, item))
                .orElseThrow(
                        () -> new Refusal(
                                400,
                                "The selected filter is not available to you, perhaps it has been deleted or had its permissions changed."));
    }

    private static Object searchFilters(Call call) {
        List<String> expand = call.words("expand");
        return Paging.values(call, call.visible(Kind.FILTERS), 100, item -> {
            Map<String, @Nullable Object> filter = filter(call, item);
            filter.keySet().removeIf(name -> !List.of("self", "id", "name").contains(name) && !expand.contains(name));
            return filter;
        });
    }

    private static Map<String, @Nullable Object> filter(Call call, Item item) {
        return Json.with(
                call.shapes.described("filter", item),
                "owner",
                call.shapes.embedded(Kind.USERS, 1),
                "jql",
                item.text("jql"),
                "viewUrl",
                call.site.baseUrl + "/issues/?filter=" + item.id(),
                "favourite",
                item.is("favourite"),
                "favouritedCount",
                call.shapes.onCloud(item.is("favourite") ? 1 : 0),
                "sharePermissions",
                List.of(object("id", item.id(), "type", "loggedin")));
    }
}
