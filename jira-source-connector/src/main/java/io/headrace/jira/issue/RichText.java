package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.row.RecordSettings;
import io.headrace.jira.row.RecordSettings.TextFormat;
import io.headrace.jira.row.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives rich text in the form that {@code text.format} asks for. */
final class RichText {
    private RichText() {}

    static Needs needs(RecordSettings settings) {
        return isHtml(settings) ? Needs.of(Needs.Extra.RENDERED_FIELDS) : Needs.NOTHING;
    }

    static JsonNode field(IssueView issue, String id) {
        return isHtml(issue.settings())
                ? html(issue.field(id), issue.json().path("renderedFields").path(id))
                : issue.field(id);
    }

    static List<JsonNode> comments(IssueView issue) {
        if (!isHtml(issue.settings())) {
            return issue.comments();
        }
        Map<String, JsonNode> embedded = new HashMap<>();
        for (JsonNode comment : issue.json().at("/renderedFields/comment/comments")) {
            embedded.put(comment.path("id").asText(), comment.path("body"));
        }
        return issue.comments().stream()
                .map(comment -> withHtmlBody((ObjectNode) comment, embedded))
                .toList();
    }

    private static JsonNode withHtmlBody(ObjectNode comment, Map<String, JsonNode> embedded) {
        JsonNode rendered = comment.path("renderedBody");
        if (!rendered.isTextual()) {
            rendered = embedded.getOrDefault(comment.path("id").asText(), rendered);
        }
        ObjectNode copy = comment.objectNode().setAll(comment);
        return copy.set("body", html(comment.path("body"), rendered));
    }

    /** Text that Jira did not render is escaped: consumers will put it into a page as it is. */
    private static JsonNode html(JsonNode source, JsonNode rendered) {
        String text = Text.of(source);
        if (text == null) {
            return source;
        }
        return rendered.isTextual() && !rendered.textValue().isEmpty()
                ? rendered
                : TextNode.valueOf(
                        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
    }

    private static boolean isHtml(RecordSettings settings) {
        return settings.textFormat() == TextFormat.HTML;
    }
}
