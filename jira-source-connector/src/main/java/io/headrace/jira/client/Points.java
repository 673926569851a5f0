package io.headrace.jira.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;

/** Atlassian's prices: a point for a request, one for each object in its reply, and two for a person. */
final class Points {
    static final int USUAL_PAGE = 100;

    private Points() {}

    /** What a request costs if its page comes back full. */
    static long expected(JiraRequest request) {
        return 1L + request.mostObjects().orElse(USUAL_PAGE);
    }

    /** The price of the objects in a reply that is a list, holds one, or is a single object. */
    static long ofObjects(JsonNode reply) {
        return Stream.concat(Stream.of(reply), reply.valueStream())
                .filter(JsonNode::isArray)
                .mapToLong(list -> list.size() * (list.path(0).has("accountId") ? 2L : 1))
                .max()
                .orElse(reply.has("id") ? 1 : 0);
    }
}
