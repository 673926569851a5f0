package io.headrace.jira.field;

import com.fasterxml.jackson.databind.JsonNode;

/** Where Service Management's fields keep what matters in their values. */
public final class RequestValues {
    private RequestValues() {}

    /** An object with an {@code id} and a {@code name}. The field's value also repeats the status, with its dates. */
    public static JsonNode requestType(JsonNode value) {
        return value.path("requestType");
    }

    /** From 1 to 5. Missing on Data Center, where the value is the text of a Java object, and holds no rating. */
    public static JsonNode rating(JsonNode value) {
        return value.isNumber() ? value : value.path("rating");
    }
}
