package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.List;
import java.util.Map;

/** Ends the handling of a request with an error response. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Response response;

    Refusal(Response response) {
        super(null, null, false, false);
        this.response = response;
    }

    Refusal(int status, String message) {
        this(status, List.of(message));
    }

    Refusal(int status, List<String> messages) {
        this(Response.ofJson(status, object("errorMessages", messages, "errors", Map.of())));
    }

    Response response() {
        return response;
    }
}
