package io.headrace.jira.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads arrays that may be absent or hold stray values. */
public final class Elements {
    private Elements() {}

    /** The objects in an array; none if it is no array. */
    public static List<JsonNode> objects(JsonNode array) {
        if (!array.isArray()) {
            return List.of();
        }
        List<JsonNode> objects = new ArrayList<>(array.size());
        for (JsonNode element : array) {
            if (element.isObject()) {
                objects.add(element);
            }
        }
        return Collections.unmodifiableList(objects);
    }
}
