package io.headrace.jira.catalogue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.headrace.jira.RecordedData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The GET operations in Atlassian's descriptions of Jira Cloud. Version 2 has the same ones as version 3. */
public final class OpenApi {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern STEP = Pattern.compile("\\w+|\\[]|\\{}");

    private final Map<String, Operation> operations = new HashMap<>();

    private record Operation(JsonNode description, JsonNode document) {}

    public OpenApi() throws IOException {
        for (String file : List.of("cloud-platform-v3.json", "cloud-software.json")) {
            JsonNode document = JSON.readTree(RecordedData.at("openapi/" + file).toFile());
            document.path("paths").forEachEntry((path, item) -> {
                if (item.has("get")) {
                    operations.put(pattern(path), new Operation(item.get("get"), document));
                }
            });
        }
    }

    JsonNode operation(String path) {
        Operation operation = operations.get(pattern(path));
        return operation == null ? MissingNode.getInstance() : operation.description();
    }

    /**
     * Whether the reply's schema or, since some operations have none, its example has a value at a path.
     *
     * @param valuePath names, {@code []} for an array's elements and <code>{}</code> for a map's values
     */
    public boolean replyHas(String path, String valuePath) {
        Operation operation = operations.get(pattern(path));
        JsonNode reply = operation.description().at("/responses/200/content/application~1json");
        List<String> steps =
                STEP.matcher(valuePath).results().map(MatchResult::group).toList();
        return inSchema(reply.path("schema"), steps, operation.document()) || inExample(example(reply), steps);
    }

    private static boolean inSchema(JsonNode schema, List<String> steps, JsonNode document) {
        if (schema.has("$ref")) {
            return inSchema(document.at(schema.get("$ref").asText().substring(1)), steps, document);
        }
        if (schema.has("allOf")) {
            return schema.get("allOf").valueStream().anyMatch(part -> inSchema(part, steps, document));
        }
        if (steps.isEmpty() || !schema.isObject()) {
            return schema.isObject();
        }
        JsonNode next = switch (steps.get(0)) {
            case "[]" -> schema.path("items");
            case "{}" -> schema.path("additionalProperties");
            default -> schema.path("properties").path(steps.get(0));
        };
        return inSchema(next, steps.subList(1, steps.size()), document);
    }

    private static boolean inExample(JsonNode value, List<String> steps) {
        if (steps.isEmpty()) {
            return !value.isMissingNode();
        }
        List<String> rest = steps.subList(1, steps.size());
        return steps.get(0).equals("[]")
                ? value.valueStream().anyMatch(element -> inExample(element, rest))
                : inExample(value.path(steps.get(0)), rest);
    }

    private static JsonNode example(JsonNode reply) {
        try {
            return JSON.readTree(reply.path("example").asText());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String pattern(String path) {
        return path.replace("/rest/api/3/", "/rest/api/2/").replaceAll("\\{[^}]+}", "{}");
    }
}
