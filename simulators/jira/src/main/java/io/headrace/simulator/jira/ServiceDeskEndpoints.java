package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Function;

/** Service Management's own API, which pages by {@code start} and {@code limit} and gives no total. */
final class ServiceDeskEndpoints {
    private static final String REQUEST_SCOPE = "read:servicedesk-request";

    private ServiceDeskEndpoints() {}

    static List<Route> routes() {
        return List.of(
                route("servicedesk", REQUEST_SCOPE, ServiceDeskEndpoints::desks),
                route("servicedesk/{id}/requesttype", REQUEST_SCOPE, ServiceDeskEndpoints::requestTypes),
                route("organization", "manage:servicedesk-customer", ServiceDeskEndpoints::organizations));
    }

    private static Route route(String path, String scope, Function<Call, Object> handler) {
        return Route.get(
                        "servicedeskapi/" + path,
                        call -> call.site.behaviour.has(Feature.SERVICE_MANAGEMENT)
                                ? handler.apply(call)
                                : call.site.has(Quirk.MISSING_SERVICE_MANAGEMENT_IS_404)
                                        ? Response.ofHtml(404, "Not Found")
                                        : Response.ofHtml(403, "Forbidden"))
                .login()
                .scope(scope);
    }

    private static Object desks(Call call) {
        return page(
                call,
                call.visible(Kind.SERVICE_DESKS),
                desk -> object(
                        "id", desk.idText(),
                        "projectId", Long.toString(desk.parent()),
                        "projectName", desk.label(),
                        "projectKey",
                                call.site
                                        .catalogue
                                        .get(Kind.PROJECTS, desk.parent())
                                        .text("key")));
    }

    private static Object requestTypes(Call call) {
        Item desk = call.item(Kind.SERVICE_DESKS, 0);
        if (desk.is("closed")) {
            return forbidden();
        }
        return page(
                call,
                call.site.catalogue.children(Kind.REQUEST_TYPES, desk.id()),
                type -> object(
                        "id", type.idText(),
                        "name", type.label(),
                        "description", type.text("description"),
                        "issueTypeId", Long.toString(StandardCatalogue.STORY),
                        "serviceDeskId", desk.idText(),
                        "groupIds", List.of("2", "1")));
    }

    private static Object organizations(Call call) {
        if (!call.site.behaviour.has(Feature.AGENT)) {
            return forbidden();
        }
        if (!call.site.cloud && !call.request.header("X-ExperimentalApi").equals("opt-in")) {
            return Response.of(412, "text/plain", "This API is experimental.".getBytes(UTF_8));
        }
        return page(call, call.visible(Kind.ORGANIZATIONS), one -> object("id", one.idText(), "name", one.label()));
    }

    private static Response forbidden() {
        return Response.of(403, "application/json", new byte[0]);
    }

    private static Object page(Call call, List<Item> all, Function<Item, Object> shape) {
        int limit = Math.min(call.count("limit", 50), Paging.cap(call, 50));
        Paging.Slice<Item> page = Paging.slice(all, call.count("start", 0), limit);
        List<Item> shown = Issue.without(page.rows(), item -> item.is("unlisted"));
        call.points += shown.size();
        return object(
                "size",
                shown.size(),
                "start",
                page.startAt(),
                "limit",
                limit,
                "isLastPage",
                page.isLast(),
                "values",
                Json.each(shown, shape));
    }
}
