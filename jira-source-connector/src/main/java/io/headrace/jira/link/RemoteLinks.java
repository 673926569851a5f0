package io.headrace.jira.link;

import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.issue.ChildStream;
import io.headrace.jira.issue.IssueList;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.json.Elements;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Column;
import java.net.HttpURLConnection;
import java.util.Comparator;
import java.util.List;

/** An issue's links to web pages and other applications. Jira serves them for one issue at a time. */
public final class RemoteLinks {
    public static final String NAME = "remote_links";

    /** The history tells which issues to ask about. */
    public static final Needs NEEDS = Needs.of(Needs.Extra.REMOTE_LINKS).and(Needs.of(Needs.Extra.CHANGELOG));

    /** Where the links are put in the issue's JSON. */
    private static final String PROPERTY = "remoteLinks";

    private RemoteLinks() {}

    public static OwnedStream stream(RecordSettings settings) {
        Privacy privacy = settings.privacy();
        List<Column> columns = List.of(
                int64("id", "id", "The link's id.").key(),
                LinkAddress.column("url", "object.url", "Where it leads, without credentials.", privacy)
                        .freeText(),
                LinkAddress.column("title", "object.title", "Its text.", privacy)
                        .freeText(),
                LinkAddress.column("summary", "object.summary", "More about its target.", privacy)
                        .freeText(),
                impersonal("relationship", "relationship", "Such as `mentioned on`."),
                bool("resolved", "object.status.resolved", "Whether its target is marked as done."),
                impersonal("applicationType", "application.type", "Such as `com.atlassian.confluence`."),
                impersonal("applicationName", "application.name", "The application that holds its target."),
                LinkAddress.column("globalId", "globalId", "That application's id of the target.", privacy)
                        .freeText());
        return new ChildStream(
                NAME,
                "A [link](links.md) from an issue to a web page or another application. It costs a"
                        + " request for each issue whose history shows such a link. One that an app adds without a"
                        + " history entry is missed.",
                new IssueList(NEEDS, RemoteLinks::of),
                ChildStream.table("RemoteLinkRow", columns),
                settings);
    }

    /** The links that were {@linkplain #read read}, oldest first. */
    public static List<JsonNode> of(IssueView issue) {
        return Elements.objects(issue.json().path(PROPERTY).path("links")).stream()
                .sorted(Comparator.comparingLong(link -> link.path("id").asLong()))
                .toList();
    }

    /** Whether the issue's history tells of a remote link. */
    public static boolean areLogged(JsonNode issue) {
        return issue.at("/changelog/histories")
                .valueStream()
                .flatMap(entry -> entry.path("items").valueStream())
                .anyMatch(RemoteLinks::isOfRemoteLink);
    }

    /** Some sites log them among the links between issues, which have a key where these have an id. */
    private static boolean isOfRemoteLink(JsonNode item) {
        String field = item.path("field").asText();
        if (field.equals("Link") || item.path("fieldId").asText().equals("issuelinks")) {
            return Numbers.int64(item.path("to")) != null || Numbers.int64(item.path("from")) != null;
        }
        return field.startsWith("Remote") && field.endsWith("Link");
    }

    /** Makes the place in the issue's JSON that {@link #read} fills, so that reads which run side by side share no node. */
    public static ObjectNode holderIn(JsonNode issue) {
        return ((ObjectNode) issue).withObjectProperty(PROPERTY);
    }

    /** Fetches the issue's links. */
    public static void read(Jira jira, long issueId, ObjectNode holder) {
        JiraRequest request =
                JiraRequest.get("/rest/api/2/issue/{}/remotelink", issueId).bulk();
        try {
            holder.set("links", jira.call(request, reply -> BrokenReply.requireArray(reply, "")));
        } catch (Refusal refusal) {
            boolean linkingIsOff = refusal.status() == HttpURLConnection.HTTP_FORBIDDEN
                    && !refusal.messages().isEmpty();
            if (!linkingIsOff) {
                throw refusal;
            }
        }
    }
}
