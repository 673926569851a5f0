package io.headrace.jira.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Reads arrays that may be absent or hold stray values. */
public final class Elements {
    private Elements() {}

    /** The objects in an array; none if it is no array. */
    public static List<JsonNode> objects(JsonNode array) {
        return array.isArray() ? array.valueStream().filter(JsonNode::isObject).toList() : List.of();
    }
}
