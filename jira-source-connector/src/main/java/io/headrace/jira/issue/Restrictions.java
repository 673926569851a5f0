package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.issue.Needs.Extra;
import io.headrace.jira.row.Text;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Recognises content that Jira shows to only some of the people who can see a project, and removes it. */
final class Restrictions {
    /** History keeps a deleted comment's text and a worklog's time, but not who was allowed to see them. */
    private static final Set<String> UNMARKED_HISTORY = Set.of("Comment", "WorklogId", "WorklogTimeSpent");

    private static final Pattern ATTACHED_FILE = Pattern.compile("(?:\\[\\^|!)(?=([^\\]!|\\n]{1,255}+)[\\]!|])");

    private Restrictions() {}

    static Needs needsBeside(Needs needs) {
        Needs marks = Needs.fields("security", "project");
        boolean showsComments = needs.comments() || needs.fields().contains("attachment") || needs.has(Extra.CHANGELOG);
        return showsComments ? marks.and(Needs.fields("comment")).and(Needs.of(Extra.COMMENT_PROPERTIES)) : marks;
    }

    static boolean hasSecurityLevel(JsonNode issue) {
        return !issue.path("fields").path("security").isEmpty();
    }

    /** Such as {@code role:Developers}; missing if the comment or worklog is unrestricted. */
    static JsonNode label(JsonNode visibility) {
        if (visibility.isEmpty()) {
            return MissingNode.getInstance();
        }
        String audience =
                visibility.path("value").asText(visibility.path("identifier").asText(""));
        return TextNode.valueOf(visibility.path("type").asText("") + ":" + audience);
    }

    /** Whether a service desk's customers see the comment; missing if it does not say. */
    static JsonNode isPublic(JsonNode comment) {
        for (JsonNode property : comment.path("properties")) {
            if (property.path("key").asText("").equals("sd.public.comment")) {
                return BooleanNode.valueOf(
                        !property.path("value").path("internal").asBoolean());
            }
        }
        return comment.path("jsdPublic");
    }

    static boolean hasUnmarkedComments(JsonNode issue) {
        return comments(issue).valueStream().anyMatch(comment -> isUnmarked(comment, issue));
    }

    /** A copy without restricted comments, worklogs and their traces, and without what it shows of other issues. */
    static JsonNode withoutRestrictedParts(JsonNode original) {
        JsonNode issue = original.deepCopy();
        Set<String> files = new HashSet<>();
        remove(comments(issue), comment -> {
            boolean withheld = isRestricted(comment) || isUnmarked(comment, issue);
            String body = Text.of(comment.path("body"));
            if (withheld && body != null) {
                ATTACHED_FILE.matcher(body).results().forEach(file -> files.add(file.group(1)));
            }
            return withheld;
        });
        remove(
                issue.path("fields").path("attachment"),
                file -> files.contains(file.path("filename").asText("")));
        for (JsonNode history : issue.path("changelog").path("histories")) {
            remove(history.path("items"), item -> isTrace(item, files));
        }
        prune(issue.path("fields"));
        return issue;
    }

    private static boolean isTrace(JsonNode item, Set<String> files) {
        String field = item.path("field").asText("");
        if (field.equals("Attachment")) {
            return files.contains(item.path("toString").asText(""))
                    || files.contains(item.path("fromString").asText(""));
        }
        return UNMARKED_HISTORY.contains(field);
    }

    /** Goes through every field, because apps copy comments and issues into their own. */
    private static void prune(JsonNode node) {
        remove(node, Restrictions::isRestricted);
        // A parent, subtask or linked issue does not say whether it has a security level.
        if (node.has("key") && node.path("fields") instanceof ObjectNode otherIssue) {
            otherIssue.retain("issuetype");
        }
        node.forEach(Restrictions::prune);
    }

    private static boolean isRestricted(JsonNode node) {
        return node.path("visibility").has("type") || !isPublic(node).asBoolean(true);
    }

    private static boolean isUnmarked(JsonNode comment, JsonNode issue) {
        String projectType = issue.at("/fields/project/projectTypeKey").asText("");
        return projectType.equals("service_desk") && !comment.has("jsdPublic") && !comment.has("properties");
    }

    private static JsonNode comments(JsonNode issue) {
        return issue.path("fields").path("comment").path("comments");
    }

    private static void remove(JsonNode container, Predicate<JsonNode> unwanted) {
        for (Iterator<JsonNode> children = container.elements(); children.hasNext(); ) {
            if (unwanted.test(children.next())) {
                children.remove();
            }
        }
    }
}
