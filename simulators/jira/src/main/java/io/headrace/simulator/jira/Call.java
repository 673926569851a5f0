package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request on its way through an endpoint. Inputs come from the JSON body of a POST, or else the query. */
final class Call {
    final SiteState site;
    final Request request;
    final Caller caller;
    final Shapes shapes;

    /** What the reply holds, for the latency model and the hourly points. */
    int fullIssues;

    int lightRows;
    int points = 1;

    private final List<String> pathValues;
    private final Map<String, String> query;
    private @Nullable JsonNode body;

    Call(SiteState site, Request request, Caller caller, Shapes shapes, List<String> pathValues) {
        this.site = site;
        this.request = request;
        this.caller = caller;
        this.shapes = shapes;
        this.pathValues = pathValues;
        this.query = request.query();
    }

    String path(int position) {
        return URLDecoder.decode(pathValues.get(position), UTF_8);
    }

    /** The live item whose id or key is at this position in the path, or a 404. */
    Item item(Kind kind, int position) {
        String name = path(position);
        return visible(kind).stream()
                .filter(item -> item.idText().equals(name) || item.text("key").equalsIgnoreCase(name))
                .findFirst()
                .map(Call::sound)
                .orElseThrow(() ->
                        new Refusal(404, "'" + name + "' does not exist or you do not have permission to view it."));
    }

    /** Every request under an item that has a {@code failure} is answered with HTTP 500 and that message. */
    static Item sound(Item item) {
        if (!item.text("failure").isEmpty()) {
            throw new Refusal(500, item.text("failure"));
        }
        return item;
    }

    List<Item> visible(Kind kind) {
        return caller.seesProjects() ? Issue.without(site.catalogue.list(kind), item -> item.is("hidden")) : List.of();
    }

    JsonNode body() {
        if (body == null) {
            body = request.method().equals("POST") ? parseBody() : MissingNode.getInstance();
        }
        return body;
    }

    /** Refuses a body with any other property, as Jira's strict parser does. */
    void allowOnly(String... properties) {
        body().fieldNames().forEachRemaining(name -> {
            if (!Arrays.asList(properties).contains(name)) {
                throw badPayload(name);
            }
        });
    }

    String text(String name) {
        JsonNode value = body().path(name);
        if (value.isContainerNode()) {
            throw badPayload(name);
        }
        return value.isMissingNode() || value.isNull() ? query.getOrDefault(name, "") : value.asText();
    }

    long number(String name, long byDefault) {
        try {
            return text(name).isEmpty() ? byDefault : Long.parseLong(text(name));
        } catch (NumberFormatException e) {
            throw badPayload(name);
        }
    }

    int count(String name, int byDefault) {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, number(name, byDefault)));
    }

    /** An array in a body, or comma-separated text in a query. */
    List<String> list(String name) {
        JsonNode value = body().path(name);
        if (value.isValueNode() && !value.isNull()) {
            throw badPayload(name);
        }
        return value.isArray() ? value.valueStream().map(JsonNode::asText).toList() : words(name);
    }

    /** Comma-separated text, in a body too. */
    List<String> words(String name) {
        return Stream.of(text(name).split(","))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    boolean strikes(Fault.Effect effect) {
        return site.faults.strike(effect, request.path(), fullIssues) != null;
    }

    /** The page's size, halved if a fault shortens it. */
    int shortened(int rows) {
        return rows > 1 && strikes(Fault.Effect.SHORT_PAGE) ? rows / 2 : rows;
    }

    /** Rich text: wiki markup, or on version 3 of the API a document. */
    @Nullable
    Object richText(@Nullable String text) {
        if (text == null || !request.target().contains("/rest/api/3/")) {
            return text;
        }
        return object(
                "type",
                "doc",
                "version",
                1,
                "content",
                List.of(object("type", "paragraph", "content", List.of(object("type", "text", "text", text)))));
    }

    private JsonNode parseBody() {
        if (!request.header("Content-Type").startsWith("application/json")) {
            throw new Refusal(Response.ofHtml(415, "Unsupported Media Type"));
        }
        try {
            return Json.MAPPER.readTree(request.body());
        } catch (JsonProcessingException e) {
            throw badPayload("the body");
        }
    }

    private static Refusal badPayload(String part) {
        return new Refusal(
                400, "Invalid request payload. Refer to the REST API documentation and try again. (" + part + ")");
    }
}
