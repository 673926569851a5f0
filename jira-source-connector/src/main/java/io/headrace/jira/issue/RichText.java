package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.issue.RecordSettings.TextFormat;
import io.headrace.jira.json.Text;
import io.headrace.jira.text.TextConverter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives rich text in the form that {@code text.format} asks for. */
public final class RichText {
    private static final Pattern ANCHOR = Pattern.compile("<a\\s[^<>]*+>");
    private static final Pattern TITLE = Pattern.compile("\\stitle=\"[^\"]*+\"");

    private RichText() {}

    static Needs needs(RecordSettings settings) {
        return isWiki(settings) ? Needs.NOTHING : Needs.of(Needs.Extra.RENDERED_FIELDS);
    }

    /** For worklogs and the domain tables, which stay wiki markup under {@code html}. */
    public static Needs needsIfConverted(RecordSettings settings) {
        return settings.textFormat().isConverted() ? needs(settings) : Needs.NOTHING;
    }

    public static JsonNode field(IssueView issue, String id) {
        return isWiki(issue.settings())
                ? issue.field(id)
                : formatted(issue.field(id), issue.json().path("renderedFields").path(id), issue);
    }

    public static List<JsonNode> comments(IssueView issue) {
        return isWiki(issue.settings())
                ? issue.comments()
                : withFormatted("body", issue.comments(), "/renderedFields/comment/comments", issue);
    }

    /** Jira renders only the worklogs that it embeds in the issue. */
    static List<JsonNode> worklogs(IssueView issue) {
        return issue.settings().textFormat().isConverted()
                ? withFormatted("comment", issue.worklogs(), "/renderedFields/worklog/worklogs", issue)
                : issue.worklogs();
    }

    public static IssueList worklogList(RecordSettings settings) {
        return new IssueList(Needs.fields("worklog").and(needsIfConverted(settings)), RichText::worklogs);
    }

    private static List<JsonNode> withFormatted(
            String property, List<JsonNode> elements, String renderedAt, IssueView issue) {
        Map<String, JsonNode> embedded = new HashMap<>();
        for (JsonNode element : issue.json().at(renderedAt)) {
            embedded.put(IssueParts.idOf(element).asText(), element.path(property));
        }
        return elements.stream()
                .<JsonNode>map(element -> {
                    JsonNode rendered = element.path("renderedBody");
                    if (!rendered.isTextual()) {
                        rendered =
                                embedded.getOrDefault(IssueParts.idOf(element).asText(), rendered);
                    }
                    ObjectNode copy = JsonNodeFactory.instance.objectNode().setAll((ObjectNode) element);
                    return copy.set(property, formatted(element.path(property), rendered, issue));
                })
                .toList();
    }

    private static JsonNode formatted(JsonNode source, JsonNode rendered, IssueView issue) {
        String text = Text.of(source);
        if (text == null) {
            return source;
        }
        String html = rendered.isTextual() ? rendered.textValue() : "";
        if (issue.settings().textFormat().isConverted()) {
            TextConverter converter = issue.textConverter();
            return TextNode.valueOf(html.isEmpty() ? converter.fromText(text) : converter.fromHtml(html));
        }
        if (html.isEmpty()) {
            // Consumers will put it into a page as it is.
            return TextNode.valueOf(
                    text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
        }
        return issue.settings().withholds() ? TextNode.valueOf(withoutOtherSummaries(html)) : rendered;
    }

    /** Jira titles a link to an issue with its summary, and does not say whether that issue is restricted. */
    private static String withoutOtherSummaries(String html) {
        return ANCHOR.matcher(html).replaceAll(anchor -> {
            String tag = anchor.group();
            return Matcher.quoteReplacement(
                    tag.contains("issue-link") ? TITLE.matcher(tag).replaceAll("") : tag);
        });
    }

    private static boolean isWiki(RecordSettings settings) {
        return settings.textFormat() == TextFormat.WIKI;
    }
}
