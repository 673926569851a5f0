package io.headrace.simulator.jira;

import java.util.function.Function;

/**
 * An endpoint. Its name is the path after {@code /rest/api/2/}, or after {@code /rest/} without the version for the
 * other APIs. The handler gives a {@link Response}, or a value to send as JSON.
 */
record Route(String method, String name, Access access, String scope, Function<Call, Object> handler) {
    enum Access {
        ANYONE,
        LOGIN,
        ADMIN
    }

    static final String WORK_SCOPE = "read:jira-work";
    static final String USER_SCOPE = "read:jira-user";
    static final String ADMIN_SCOPE = "manage:jira-configuration";

    static Route get(String name, Function<Call, Object> handler) {
        return new Route("GET", name, Access.ANYONE, WORK_SCOPE, handler);
    }

    static Route post(String name, Function<Call, Object> handler) {
        return new Route("POST", name, Access.ANYONE, WORK_SCOPE, handler);
    }

    Route login() {
        return new Route(method, name, Access.LOGIN, scope, handler);
    }

    Route admin() {
        return new Route(method, name, Access.ADMIN, ADMIN_SCOPE, handler);
    }

    Route scope(String needed) {
        return new Route(method, name, access, needed, handler);
    }
}
