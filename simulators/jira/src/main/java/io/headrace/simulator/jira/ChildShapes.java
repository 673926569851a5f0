package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON of what an issue owns.  */
final class ChildShapes {
    private final Call call;
    private final SiteState site;
    private final Shapes shapes;

    ChildShapes(Call call) {
        this.call = call;
        this.site = call.site;
        this.shapes = call.shapes;
    }

    Map<String, @Nullable Object> comment(Issue issue, Comment comment) {
        Object author = shapes.embedded(Kind.USERS, comment.author());
        return object(
                "self",
                shapes.self("issue/" + issue.id + "/comment/" + comment.id()),
                "id",
                Long.toString(comment.id()),
                "author",
                author,
                "body",
                call.richText(comment.body()),
                "updateAuthor",
                author,
                "created",
                Timestamps.of(comment.created()),
                "updated",
                Timestamps.of(comment.updated()),
                "visibility",
                visibility(comment.visibility()),
                "jsdPublic",
                shapes.onCloud(!comment.internal()));
    }

    Map<String, @Nullable Object> worklog(long issueId, Worklog worklog) {
        Object author = shapes.embedded(Kind.USERS, worklog.author());
        String created = Timestamps.of(worklog.created());
        return object(
                "self",
                shapes.self("issue/" + issueId + "/worklog/" + worklog.id()),
                "author",
                author,
                "updateAuthor",
                author,
                "comment",
                call.richText(worklog.comment()),
                "created",
                created,
                "updated",
                Timestamps.of(worklog.updated()),
                "visibility",
                visibility(worklog.visibility()),
                "started",
                created,
                "timeSpent",
                Timestamps.duration(worklog.seconds()),
                "timeSpentSeconds",
                worklog.seconds(),
                "id",
                Long.toString(worklog.id()),
                "issueId",
                Long.toString(issueId));
    }

    Object history(Issue issue, History history) {
        return history(issue, history, Timestamps.of(history.created()));
    }

    Object history(Issue issue, History history, Object created) {
        if (issue.recording != null) {
            for (JsonNode recorded : issue.recording.path("changelog").path("histories")) {
                if (recorded.path("id").asLong() == history.id()) {
                    return recorded;
                }
            }
        }
        return object(
                "id",
                Long.toString(history.id()),
                "author",
                shapes.embedded(Kind.USERS, history.author()),
                "created",
                created,
                "items",
                Json.each(history.changes(), this::change));
    }

    Map<String, @Nullable Object> attachment(Attachment attachment) {
        String content = site.cloud
                ? shapes.self("attachment/content/" + attachment.id())
                : site.baseUrl + "/secure/attachment/" + attachment.id() + "/"
                        + URLEncoder.encode(attachment.filename(), UTF_8);
        return object(
                "self",
                shapes.self("attachment/" + attachment.id()),
                "id",
                Long.toString(attachment.id()),
                "filename",
                attachment.filename(),
                "author",
                shapes.embedded(Kind.USERS, attachment.author()),
                "created",
                Timestamps.of(attachment.created()),
                "size",
                attachment.size(),
                "mimeType",
                attachment.mimeType(),
                "content",
                content);
    }

    Object link(Link link) {
        return object(
                "id",
                Long.toString(link.id()),
                "self",
                shapes.self("issueLink/" + link.id()),
                "type",
                shapes.embedded(Kind.LINK_TYPES, link.typeId()),
                link.outward() ? "outwardIssue" : "inwardIssue",
                reference(link.otherIssueId()));
    }

    /** Another issue as it is now, or null if the account cannot see it. */
    @Nullable
    Object reference(long id) {
        Issue other = id == 0 ? null : site.issues.readable(id, false);
        return other == null
                ? null
                : object(
                        "id",
                        Long.toString(id),
                        "key",
                        site.issues.key(other),
                        "self",
                        shapes.self("issue/" + id),
                        "fields",
                        object(
                                "summary",
                                other.summary.isEmpty() && other.generated
                                        ? WorkloadDetails.summary(site.workload.index(id))
                                        : other.summary,
                                "status",
                                shapes.embedded(Kind.STATUSES, other.status),
                                "priority",
                                shapes.embedded(Kind.PRIORITIES, other.priority),
                                "issuetype",
                                shapes.embedded(Kind.ISSUE_TYPES, other.type)));
    }

    List<Object> transitions(Issue issue) {
        return Json.each(issue.transitions(), id -> {
            long status = StandardCatalogue.WORKFLOW.get(id / 10 - 1);
            return object(
                    "id",
                    id.toString(),
                    "name",
                    site.catalogue.get(Kind.STATUSES, status).label(),
                    "to",
                    shapes.embedded(Kind.STATUSES, status),
                    "hasScreen",
                    shapes.onCloud(false),
                    "isGlobal",
                    shapes.onCloud(true),
                    "isInitial",
                    shapes.onCloud(false),
                    "isAvailable",
                    shapes.onCloud(true),
                    "isConditional",
                    shapes.onCloud(false));
        });
    }

    private Object change(History.Change change) {
        Map<String, @Nullable Object> item = object(
                "field",
                change.field(),
                "fieldtype",
                change.fieldId().startsWith(CustomValues.PREFIX) ? "custom" : "jira",
                "fieldId",
                shapes.onCloud(change.fieldId()));
        item.put("from", change.from());
        item.put("fromString", change.fromText());
        item.put("to", change.to());
        item.put("toString", change.toText());
        return item;
    }

    private static @Nullable Object visibility(@Nullable String visibility) {
        return visibility == null
                ? null
                : object(
                        "type",
                        visibility.substring(0, visibility.indexOf(':')),
                        "value",
                        visibility.substring(visibility.indexOf(':') + 1));
    }
}
