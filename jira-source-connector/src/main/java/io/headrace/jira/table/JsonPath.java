package io.headrace.jira.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Arrays;
import java.util.List;

/** A compiled path; {@link Column} gives the syntax. */
final class JsonPath implements Column.Finder {
    private static final String EACH = "[]";

    private record Route(boolean fromOwner, List<String> steps) {}

    private final List<Route> routes;

    JsonPath(String path) {
        routes = Arrays.stream(path.split("\\|", -1)).map(JsonPath::route).toList();
    }

    private static Route route(String path) {
        boolean fromOwner = path.startsWith("/");
        String steps = path.substring(fromOwner ? 1 : 0).replace(EACH, "." + EACH);
        // Jackson interns the names it parses, so interned steps are found by identity.
        return new Route(
                fromOwner,
                Arrays.stream(steps.split("\\.", -1))
                        .filter(step -> !step.isEmpty())
                        .map(String::intern)
                        .toList());
    }

    @Override
    public JsonNode find(JsonNode element, JsonNode owner) {
        for (Route route : routes) {
            JsonNode found = follow(route.fromOwner ? owner : element, route.steps, 0);
            if (!found.isMissingNode() && !found.isNull()) {
                return found;
            }
        }
        return MissingNode.getInstance();
    }

    private static JsonNode follow(JsonNode start, List<String> steps, int first) {
        JsonNode node = start;
        for (int i = first; i < steps.size(); i++) {
            if (!steps.get(i).equals(EACH)) {
                node = node.path(steps.get(i));
            } else if (node.isArray()) {
                return followEach(node, steps, i + 1);
            } else {
                break;
            }
        }
        return node;
    }

    private static ArrayNode followEach(JsonNode array, List<String> steps, int first) {
        ArrayNode all = JsonNodeFactory.instance.arrayNode(array.size());
        for (JsonNode element : array) {
            JsonNode found = follow(element, steps, first);
            if (found instanceof ArrayNode several) {
                all.addAll(several);
            } else {
                all.add(found);
            }
        }
        return all;
    }
}
