package io.headrace.jira.link;

import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.timestamp;
import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.issue.ChildStream;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueList;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.json.Elements;
import io.headrace.jira.json.Text;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Column;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The commits that Jira shows beside an issue. They come from a private API. */
public final class DevelopmentPanel {
    public static final String NAME = "development_commits";

    /** Where the commits are put in the issue's JSON, each with its {@code repository}. */
    private static final String PROPERTY = "developmentPanel";

    private static final String API = "/rest/dev-status/1.0/issue/";
    private static final String ADVICE =
            "It needs the View Development Tools permission. This private API may refuse OAuth and"
                    + " scoped tokens: use an unscoped API token or a personal access token, or take " + NAME
                    + " out of streams.";

    /** Any count will do, since Cloud's field tells of pull requests alone where there are commits too. */
    private static final Pattern ACTIVITY = Pattern.compile("\"count\":[1-9]|\"isStale\":true");

    private DevelopmentPanel() {}

    public static Needs needs(FieldCatalog catalog) {
        return Needs.of(Needs.Extra.DEVELOPMENT).and(catalog.developmentNeeds());
    }

    public static OwnedStream stream(RecordSettings settings) {
        Privacy privacy = settings.privacy();
        List<Column> columns = List.of(
                LinkAddress.column("repositoryUrl", "repository.url", "The repository's address.", privacy)
                        .impersonal()
                        .key(),
                impersonal("sha", "id", "The commit's hash.").key(),
                impersonal("repositoryName", "repository.name", "The repository's name."),
                LinkAddress.column("url", "url", "The commit's page.", privacy).impersonal(),
                string("message", "message", "The commit's message.").freeText(),
                string("authorName", "author.name", "Its author, who need not be a user of Jira.")
                        .personDetail(),
                timestamp("authorDate", "authorTimestamp", "When it was written."));
        return new ChildStream(
                NAME,
                "A commit in an issue's [development panel](links.md#the-development-panel). No wildcard"
                        + " selects it. It costs a request for each issue whose Development field is visible and"
                        + " counts something, and one more for each provider.",
                new IssueList(DevelopmentPanel::needs, DevelopmentPanel::elements),
                ChildStream.table("DevelopmentCommitRow", columns),
                settings);
    }

    /** The commits that were {@linkplain #read read}, in a fixed order. */
    public static List<LinkedCommit> commits(IssueView issue) {
        return elements(issue).stream()
                .flatMap(commit ->
                        LinkedCommit.of(commit.path("id").asText(), Text.of(commit.at("/repository/url"))).stream())
                .sorted(comparing(LinkedCommit::toString))
                .toList();
    }

    private static List<JsonNode> elements(IssueView issue) {
        return Elements.objects(issue.json().path(PROPERTY).path("commits"));
    }

    /** Whether the issue's Development field counts anything, or says that its counts are out of date. */
    public static boolean showsActivity(JsonNode issue) {
        return issue.path("fields")
                .valueStream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .anyMatch(text -> text.startsWith("{")
                        && text.contains("\"cachedValue\"")
                        && ACTIVITY.matcher(text).find());
    }

    /** Makes the place in the issue's JSON that {@link #read} fills, so that reads which run side by side share no node. */
    public static ObjectNode holderIn(JsonNode issue) {
        return ((ObjectNode) issue).withObjectProperty(PROPERTY);
    }

    /** Fetches the commits. If Jira cannot reach a provider, those of the others are there when it throws. */
    public static void read(Jira jira, long issueId, ObjectNode holder) {
        ArrayNode commits = holder.putArray("commits");
        JsonNode summary = call(jira, JiraRequest.get(API + "summary").with("issueId", issueId), "summary");
        boolean whole = isWhole(summary);
        for (Map.Entry<String, JsonNode> provider :
                summary.at("/summary/repository/byInstanceType").properties()) {
            JsonNode reply = call(
                    jira,
                    JiraRequest.get(API + "detail")
                            .with("issueId", issueId)
                            .with("applicationType", provider.getKey())
                            .with("dataType", "repository"),
                    "detail");
            whole &= isWhole(reply);
            reply.path("detail")
                    .forEach(instance ->
                            instance.path("repositories").forEach(repository -> addCommits(repository, commits)));
        }
        if (!whole) {
            throw new BrokenReply(
                    "Jira could not reach a provider of the development panel. Check its application links");
        }
    }

    private static void addCommits(JsonNode repository, ArrayNode commits) {
        for (JsonNode commit : Elements.objects(repository.path("commits"))) {
            commits.addObject()
                    .<ObjectNode>setAll((ObjectNode) commit)
                    .putObject("repository")
                    .put("url", Text.of(repository.path("url")))
                    .put("name", Text.of(repository.path("name")));
        }
    }

    private static boolean isWhole(JsonNode reply) {
        return reply.path("errors").isEmpty() && reply.path("configErrors").isEmpty();
    }

    private static JsonNode call(Jira jira, JiraRequest request, String expected) {
        try {
            return jira.call(request.bulk(), reply -> {
                if (!reply.path(expected).isContainerNode()) {
                    throw new BrokenReply("the reply has no " + expected);
                }
                return reply;
            });
        } catch (Refusal refusal) {
            throw refusal.isMissingOrForbidden() ? new Refusal(request, refusal.status(), List.of(ADVICE)) : refusal;
        }
    }
}
