package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Users, groups and roles. */
final class PeopleEndpoints {
    private PeopleEndpoints() {}

    static List<Route> routes(boolean cloud) {
        List<Route> directory = cloud
                ? List.of(
                        Route.get("users/search", PeopleEndpoints::cloudUsers),
                        Route.get("user", PeopleEndpoints::cloudUser),
                        Route.get("user/search", PeopleEndpoints::searchUsers),
                        Route.get(
                                "group/bulk",
                                call -> Paging.values(
                                        call,
                                        call.visible(Kind.GROUPS),
                                        50,
                                        group -> person(call, Kind.GROUPS, group))))
                : List.of(
                        Route.get("user", PeopleEndpoints::namedUser),
                        Route.get("user/list", PeopleEndpoints::listUsers),
                        Route.get("user/search", PeopleEndpoints::searchUsers),
                        Route.get("groups/picker", PeopleEndpoints::pickGroups));
        List<Route> routes = new ArrayList<>(List.of(
                Route.get(
                                "role",
                                call -> Json.each(
                                        call.visible(Kind.ROLES), role -> role(call, role, defaultActors(call, role))))
                        .admin(),
                Route.get("role/{id}/actors", call -> object("actors", defaultActors(call, call.item(Kind.ROLES, 0))))
                        .admin(),
                Route.get("project/{key}/role", PeopleEndpoints::projectRoles).login(),
                Route.get("project/{key}/role/{id}", PeopleEndpoints::projectRole)
                        .login(),
                Route.get(
                                "applicationrole",
                                call -> Json.each(
                                        call.visible(Kind.APPLICATION_ROLES), role -> applicationRole(call, role)))
                        .admin()));
        directory.forEach(route -> routes.add(route.login().scope(Route.USER_SCOPE)));
        routes.add(
                Route.get("group/member", PeopleEndpoints::groupMembers).login().scope(Route.ADMIN_SCOPE));
        if (cloud) {
            routes.add(Route.get(
                            "project/{key}/roledetails",
                            call -> Json.each(
                                    rolesOf(call.site.catalogue, administered(call)), role -> role(call, role, null)))
                    .login());
        }
        return routes;
    }

    static List<Item> rolesOf(Catalogue catalogue, Item project) {
        return Issue.without(catalogue.list(Kind.ROLES), role -> role.id() == project.number("withoutRole"));
    }

    static List<Item> actorsOf(Catalogue catalogue, Item project, Item role) {
        return Issue.without(
                catalogue.children(Kind.PROJECT_ROLE_ACTORS, project.id()), actor -> actor.number("role") != role.id());
    }

    static String displayName(SiteState site, Item actor) {
        return isUser(actor)
                ? site.people.displayName(actor.number("user"))
                : site.catalogue.get(Kind.GROUPS, actor.number("group")).label();
    }

    /** While a user is marked {@code slow}, the request runs into Jira's limit of 10 seconds. */
    private static Object cloudUsers(Call call) {
        requireBrowseUsers(call);
        if (call.visible(Kind.USERS).stream().anyMatch(user -> user.is("slow"))) {
            throw new Refusal(409, "The request took longer than 10 seconds.");
        }
        return Json.each(
                Paging.slice(call, call.visible(Kind.USERS), 50, Paging.cap(call, 1000))
                        .rows(),
                user -> person(call, Kind.USERS, user));
    }

    private static Object groupMembers(Call call) {
        requireBrowseUsers(call);
        if (!call.site.cloud && call.site.has(Quirk.GROUP_MEMBERS_NEED_ADMIN) && !call.caller.admin()) {
            throw new Refusal(403, "You are not authorized to perform this operation.");
        }
        Item group = call.visible(Kind.GROUPS).stream()
                .filter(one -> one.label().equals(call.text("groupname"))
                        || (call.site.cloud && Shapes.uuid(one).equals(call.text("groupId"))))
                .findFirst()
                .orElseThrow(() -> new Refusal(404, "The group does not exist."));
        List<Item> users = Issue.without(
                membersOf(call.site.catalogue, group),
                user -> user.is("inactive")
                        && !call.text("includeInactiveUsers").equals("true"));
        return Paging.values(call, users, 50, user -> person(call, Kind.USERS, user));
    }

    static List<Item> membersOf(Catalogue catalogue, Item group) {
        return catalogue.children(Kind.GROUP_MEMBERS, group.id()).stream()
                .map(member -> catalogue.get(Kind.USERS, member.number("user")))
                .filter(user -> !user.removed())
                .toList();
    }

    private static Object listUsers(Call call) {
        if (call.site.has(Quirk.USER_LIST_IS_MISSING)) {
            return Response.ofHtml(404, "Not Found");
        }
        requireBrowseUsers(call);
        long cursor = call.number("cursor", -1);
        Paging.Slice<Item> page = Paging.slice(
                Issue.without(call.visible(Kind.USERS), user -> user.id() <= cursor),
                0,
                Math.max(1, Math.min(call.count("maxResults", 2000), Paging.cap(call, 2000))));
        return object(
                "maxResults",
                page.maxResults(),
                "isLast",
                page.isLast(),
                "nextCursor",
                page.isLast() ? null : page.rows().get(page.rows().size() - 1).idText(),
                "values",
                Json.each(page.rows(), user -> person(call, Kind.USERS, user)));
    }

    private static void requireBrowseUsers(Call call) {
        if (!call.site.behaviour.has(Feature.BROWSE_USERS)) {
            throw new Refusal(403, "You do not have the permission to browse users.");
        }
    }

    private static Object namedUser(Call call) {
        return call.visible(Kind.USERS).stream()
                .filter(user -> call.site.people.name(user.id()).equals(call.text("username")))
                .findFirst()
                .map(user -> person(call, Kind.USERS, user))
                .orElseThrow(() -> new Refusal(404, "The user does not exist"));
    }

    private static Object cloudUser(Call call) {
        return call.visible(Kind.USERS).stream()
                .filter(user -> call.site.people.id(user.id()).equals(call.text("accountId")))
                .findFirst()
                .map(user -> person(call, Kind.USERS, user))
                .orElseThrow(() ->
                        new Refusal(404, "Specified user does not exist or you do not have required permissions"));
    }

    /** Matches the start of any word of a name or address. No offset reaches past the first results. */
    private static Object searchUsers(Call call) {
        boolean cloud = call.site.cloud;
        String parameter = cloud ? "query" : "username";
        String prefix = call.text(parameter).toLowerCase(Locale.ROOT);
        if (prefix.isEmpty()) {
            throw new Refusal(400, "The " + parameter + " parameter was not provided");
        }
        People people = call.site.people;
        LongFunction<String> names = user ->
                " " + (cloud ? "" : people.name(user)) + " " + people.displayName(user) + " " + people.email(user);
        List<Item> users = call.visible(Kind.USERS).stream()
                .filter(user -> call.site.behaviour.has(Feature.BROWSE_USERS))
                .filter(user -> !user.is("inactive")
                        || (!cloud && call.text("includeInactive").equals("true")))
                .filter(user -> (!cloud && prefix.equals("."))
                        || names.apply(user.id()).toLowerCase(Locale.ROOT).contains(" " + prefix))
                .limit(call.site.limit(Limit.PICKER_RESULTS))
                .toList();
        return Json.each(
                Paging.slice(call, users, 50, Paging.cap(call, 1000)).rows(), user -> person(call, Kind.USERS, user));
    }

    private static Object pickGroups(Call call) {
        String query = call.text("query").toLowerCase(Locale.ROOT);
        List<Item> groups = Issue.without(
                call.visible(Kind.GROUPS),
                group -> !group.label().toLowerCase(Locale.ROOT).contains(query));
        List<Item> shown = Paging.slice(
                        groups, 0, Math.min(call.count("maxResults", 20), call.site.limit(Limit.PICKER_RESULTS)))
                .rows();
        return object(
                "header",
                "Showing " + shown.size() + " of " + groups.size() + " matching groups",
                "total",
                groups.size(),
                "groups",
                Json.each(shown, group -> object("name", group.label(), "html", group.label(), "labels", List.of())));
    }

    private static Object person(Call call, Kind kind, Item item) {
        call.points += 2;
        return call.shapes.of(kind, item);
    }

    private static Object projectRoles(Call call) {
        Item project = administered(call);
        Map<String, String> links = new LinkedHashMap<>();
        rolesOf(call.site.catalogue, project)
                .forEach(role ->
                        links.put(role.label(), call.shapes.self("project/" + project.id() + "/role/" + role.id())));
        return links;
    }

    private static Object projectRole(Call call) {
        Item role = call.item(Kind.ROLES, 1);
        return role(
                call,
                role,
                Json.each(actorsOf(call.site.catalogue, administered(call), role), actor -> actor(call, actor)));
    }

    private static Item administered(Call call) {
        Item project = call.item(Kind.PROJECTS, 0);
        if (!call.caller.admin() || project.is("notAdministered")) {
            throw new Refusal(401, "You cannot edit the configuration of this project.");
        }
        return project;
    }

    private static Object role(Call call, Item role, @Nullable List<Object> actors) {
        call.points += 2;
        return Json.with(call.shapes.described("role", role), "id", role.id(), "actors", actors);
    }

    private static List<Object> defaultActors(Call call, Item role) {
        return Json.each(call.site.catalogue.children(Kind.ROLE_ACTORS, role.id()), actor -> actor(call, actor));
    }

    private static Object actor(Call call, Item actor) {
        String displayName = displayName(call.site, actor);
        if (isUser(actor)) {
            String name = call.site.people.name(actor.number("user"));
            return object(
                    "id",
                    actor.id(),
                    "displayName",
                    displayName,
                    "type",
                    "atlassian-user-role-actor",
                    "name",
                    call.shapes.onDataCenter(name),
                    "actorUser",
                    call.shapes.onCloud(object("accountId", name)));
        }
        Object group = Json.with(
                call.shapes.of(Kind.GROUPS, call.site.catalogue.get(Kind.GROUPS, actor.number("group"))),
                "displayName",
                displayName);
        return object(
                "id",
                actor.id(),
                "displayName",
                displayName,
                "type",
                "atlassian-group-role-actor",
                "name",
                displayName,
                "actorGroup",
                call.shapes.onCloud(group));
    }

    private static boolean isUser(Item actor) {
        return actor.attributes().containsKey("user");
    }

    private static Object applicationRole(Call call, Item role) {
        int users = call.visible(Kind.USERS).size();
        return object(
                "key",
                role.text("key"),
                "name",
                role.label(),
                "groups",
                List.of("jira-users", "jira-administrators"),
                "defaultGroups",
                List.of("jira-users"),
                "selectedByDefault",
                role.id() == 1,
                "defined",
                true,
                "numberOfSeats",
                10_000,
                "remainingSeats",
                10_000 - users,
                "userCount",
                users,
                "userCountDescription",
                "users",
                "hasUnlimitedSeats",
                false,
                "platform",
                role.text("key").equals("jira-core"));
    }
}
