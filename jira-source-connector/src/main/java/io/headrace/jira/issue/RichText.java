package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.issue.RecordSettings.TextFormat;
import io.headrace.jira.json.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives rich text in the form that {@code text.format} asks for. */
final class RichText {
    private static final Pattern ANCHOR = Pattern.compile("<a\\s[^<>]*+>");
    private static final Pattern TITLE = Pattern.compile("\\stitle=\"[^\"]*+\"");

    private RichText() {}

    static Needs needs(RecordSettings settings) {
        return isHtml(settings) ? Needs.of(Needs.Extra.RENDERED_FIELDS) : Needs.NOTHING;
    }

    static JsonNode field(IssueView issue, String id) {
        return isHtml(issue.settings())
                ? html(issue.field(id), issue.json().path("renderedFields").path(id), issue.settings())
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
                .map(comment -> withHtmlBody((ObjectNode) comment, embedded, issue.settings()))
                .toList();
    }

    private static JsonNode withHtmlBody(ObjectNode comment, Map<String, JsonNode> embedded, RecordSettings settings) {
        JsonNode rendered = comment.path("renderedBody");
        if (!rendered.isTextual()) {
            rendered = embedded.getOrDefault(comment.path("id").asText(), rendered);
        }
        ObjectNode copy = comment.objectNode().setAll(comment);
        return copy.set("body", html(comment.path("body"), rendered, settings));
    }

    /** Text that Jira did not render is escaped: consumers will put it into a page as it is. */
    private static JsonNode html(JsonNode source, JsonNode rendered, RecordSettings settings) {
        String text = Text.of(source);
        if (text == null) {
            return source;
        }
        if (!rendered.isTextual() || rendered.textValue().isEmpty()) {
            return TextNode.valueOf(
                    text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
        }
        return settings.withholds() ? TextNode.valueOf(withoutOtherSummaries(rendered.textValue())) : rendered;
    }

    /** Jira titles a link to an issue with its summary, and does not say whether that issue is restricted. */
    private static String withoutOtherSummaries(String html) {
        return ANCHOR.matcher(html).replaceAll(anchor -> {
            String tag = anchor.group();
            return Matcher.quoteReplacement(
                    tag.contains("issue-link") ? TITLE.matcher(tag).replaceAll("") : tag);
        });
    }

    private static boolean isHtml(RecordSettings settings) {
        return settings.textFormat() == TextFormat.HTML;
    }
}
