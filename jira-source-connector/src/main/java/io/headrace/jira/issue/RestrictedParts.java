package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.issue.Needs.Extra;
import io.headrace.mirror.row.Fingerprint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Recognises content that Jira shows to only some of the people who can see a project, and removes it. */
final class RestrictedParts {
    /** History keeps a deleted comment's text and a worklog's time, but not who was allowed to see them. */
    private static final Set<String> UNMARKED_HISTORY = Set.of("Comment", "WorklogId", "WorklogTimeSpent");

    /** What tells a service desk's internal notes from its replies. */
    static final Needs COMMENT_MARKS = Needs.fields("comment", "project").and(Needs.of(Extra.COMMENT_PROPERTIES));

    private RestrictedParts() {}

    /** What must be fetched besides these needs, to tell which of their content is restricted. */
    static Needs needsBeside(Needs needs) {
        Needs marks = Needs.fields("security");
        boolean showsComments = needs.comments() || needs.fields().contains("attachment") || needs.has(Extra.CHANGELOG);
        return showsComments ? marks.and(COMMENT_MARKS) : marks;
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
    static JsonNode isPublic(JsonNode comment, JsonNode issue) {
        JsonNode mark = publicMark(comment);
        return mark.isMissingNode() && isServiceDesk(issue) && comment.has("properties") ? BooleanNode.TRUE : mark;
    }

    /** Cloud's flag comes first, since only a comment that was paged has its properties too. */
    private static JsonNode publicMark(JsonNode comment) {
        if (comment.hasNonNull("jsdPublic")) {
            return comment.path("jsdPublic");
        }
        for (JsonNode property : comment.path("properties")) {
            if (property.path("key").asText("").equals("sd.public.comment")) {
                return BooleanNode.valueOf(
                        !property.path("value").path("internal").asBoolean());
            }
        }
        return MissingNode.getInstance();
    }

    static boolean hasUnmarkedComments(JsonNode issue) {
        return comments(issue).valueStream().anyMatch(comment -> isUnmarked(comment, issue));
    }

    /** A copy without restricted comments, worklogs and their traces, and without what it shows of other issues. */
    static JsonNode withoutRestrictedParts(JsonNode original) {
        JsonNode issue = original.deepCopy();
        FileReferences files = new FileReferences();
        Set<String> withheldIds = new HashSet<>();
        remove(comments(issue), comment -> {
            boolean withheld = isRestricted(comment) || isUnmarked(comment, issue);
            if (withheld) {
                withheldIds.add(comment.path("id").asText());
                files.add(comment.path("body"));
                files.add(comment.path("renderedBody"));
            }
            return withheld;
        });
        for (JsonNode rendered : issue.at("/renderedFields/comment/comments")) {
            if (withheldIds.contains(rendered.path("id").asText())) {
                files.add(rendered.path("body"));
            }
        }
        for (JsonNode worklog : issue.at("/fields/worklog/worklogs")) {
            if (isRestricted(worklog)) {
                files.add(worklog.path("comment"));
            }
        }
        remove(
                issue.path("fields").path("attachment"),
                file -> files.include(
                        file.path("id").asText(), file.path("filename").asText("")));
        for (JsonNode history : issue.path("changelog").path("histories")) {
            remove(history.path("items"), item -> isTrace(item, files));
        }
        prune(issue.path("fields"));
        return issue;
    }

    /** See {@link Family#withheld()}. The second issue is the first {@link #withoutRestrictedParts}. */
    static int hashOfWithheld(JsonNode original, JsonNode remaining) {
        if (hasSecurityLevel(original)) {
            return Fingerprint.of(original.at("/fields/security/id").asText()) << 2 | 2;
        }
        List<String> withheld = new ArrayList<>();
        for (String list : List.of("/fields/comment/comments", "/fields/worklog/worklogs", "/fields/attachment")) {
            Set<String> ids = ids(original.at(list));
            ids.removeAll(ids(remaining.at(list)));
            ids.forEach(id -> withheld.add(list + ":" + id));
        }
        return withheld.isEmpty() ? 0 : Fingerprint.of(withheld) | 1;
    }

    private static Set<String> ids(JsonNode list) {
        return list.valueStream()
                .map(element -> IssueParts.idOf(element).asText())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static boolean isTrace(JsonNode item, FileReferences files) {
        String field = item.path("field").asText("");
        if (field.equals("Attachment")) {
            return files.include(item.path("to").asText(), item.path("toString").asText(""))
                    || files.include(
                            item.path("from").asText(), item.path("fromString").asText(""));
        }
        return UNMARKED_HISTORY.contains(field);
    }

    /** Goes through every field, because apps copy comments and issues into their own. */
    private static void prune(JsonNode node) {
        remove(node, RestrictedParts::isRestricted);
        // A parent, subtask or linked issue does not say whether it has a security level.
        if (node.has("key") && node.path("fields") instanceof ObjectNode otherIssue) {
            otherIssue.retain("issuetype");
        }
        node.forEach(RestrictedParts::prune);
    }

    private static boolean isRestricted(JsonNode node) {
        return node.path("visibility").has("type") || !publicMark(node).asBoolean(true);
    }

    private static boolean isUnmarked(JsonNode comment, JsonNode issue) {
        return isServiceDesk(issue) && !comment.has("jsdPublic") && !comment.has("properties");
    }

    private static boolean isServiceDesk(JsonNode issue) {
        return issue.at("/fields/project/projectTypeKey").asText("").equals("service_desk");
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
