package io.headrace.simulator.jira;

import java.util.List;
import java.util.function.Function;

/**
 * An endpoint. Its name is the path after {@code /rest/api/2/}, or after {@code /rest/} without the version for the
 * other APIs. The handler gives a {@link Response}, or a value to send as JSON.
 */
record Route(String method, String name, Access access, List<String> scopes, Function<Call, Object> handler) {
    enum Access {
        ANYONE,
        LOGIN,
        ADMIN
    }

    static final String WORK_SCOPE = "read:jira-work";
    static final String USER_SCOPE = "read:jira-user";
    static final String ADMIN_SCOPE = "manage:jira-configuration";

    static Route get(String name, Function<Call, Object> handler) {
        return new Route("GET", name, Access.ANYONE, List.of(WORK_SCOPE), handler);
    }

    static Route post(String name, Function<Call, Object> handler) {
        return new Route("POST", name, Access.ANYONE, List.of(WORK_SCOPE), handler);
    }

    Route login() {
        return new Route(method, name, Access.LOGIN, scopes, handler);
    }

    Route admin() {
        return new Route(method, name, Access.ADMIN, List.of(ADMIN_SCOPE), handler);
    }

    Route scope(String... needed) {
        return new Route(method, name, access, List.of(needed), handler);
    }

    /** Part of a private API, for which no scope exists. */
    Route unpublished() {
        return new Route(
                method,
                name,
                Access.LOGIN,
                scopes,
                call -> call.caller.means() != Caller.Means.SECRET && call.site.has(Quirk.PRIVATE_APIS_REFUSE_OAUTH)
                        ? new Refusal(401, "Unauthorized; scope does not match").response()
                        : handler.apply(call));
    }

    /** Refuses with this status on a site that lacks the feature. */
    Route needs(Feature feature, int status) {
        return new Route(
                method,
                name,
                access,
                scopes,
                call -> call.site.behaviour.has(feature)
                        ? handler.apply(call)
                        : new Refusal(status, "This feature is not available: " + feature).response());
    }
}
