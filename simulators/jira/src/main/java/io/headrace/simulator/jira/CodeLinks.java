package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Remote links and the development panel: what other tools do to issues, and the endpoints that show it. */
public final class CodeLinks {
    record RemoteLink(long id, String url, String title) {}

    record Commit(String provider, String repository, String sha, String message, String author) {}

    /** A provider that Jira cannot reach. Its commits are counted, and their details are an error. */
    public static final String UNREACHABLE = "unreachable";

    private static final String FIELD = "Development";

    private final SiteState state;
    private final Site site;

    public CodeLinks(JiraSimulator jira) {
        state = jira.state();
        site = jira.site();
    }

    /** Adds a remote link, and gives its id. */
    public long link(long issueId, String url, String title) {
        synchronized (state) {
            RemoteLink link = new RemoteLink(state.issues.takeChildId(), url, title);
            site.edit(issueId, edit -> {
                edit.issue.remoteLinks = Issue.with(edit.issue.remoteLinks, link);
                log(edit.issue, null, Long.toString(link.id()));
            });
            return link.id();
        }
    }

    public void unlink(long issueId, long linkId) {
        site.edit(issueId, edit -> {
            edit.issue.remoteLinks = Issue.without(edit.issue.remoteLinks, link -> link.id() == linkId);
            log(edit.issue, Long.toString(linkId), null);
        });
    }

    /** Pushes a commit whose message names the issue. The first one gives the site its Development field. */
    public void commit(long issueId, String provider, String repository, String sha, String message, long author) {
        synchronized (state) {
            String field = state.catalogue
                    .named(Kind.FIELDS, FIELD)
                    .findFirst()
                    .map(item -> CustomValues.PREFIX + item.id())
                    .orElseGet(() -> site.addField(FIELD, FieldType.DEVELOPMENT));
            site.edit(issueId, edit -> {
                edit.issue.commits = Issue.with(
                        edit.issue.commits,
                        new Commit(provider, repository, sha, message, state.people.displayName(author)));
                (state.has(Quirk.COMMITS_MOVE_UPDATED) ? edit : edit.keepUpdated()).raw(field, fieldText(edit.issue));
            });
        }
    }

    private String fieldText(Issue issue) {
        String json = new String(Json.bytes(object("cachedValue", summary(issue), "isStale", false)), UTF_8);
        return state.cloud
                ? "{repository={count=" + issue.commits.size() + ", dataType=repository}, json=" + json + "}"
                : "{summaryBean=com.atlassian.jira.plugin.devstatus.rest.SummaryBean@1b2c[summary={}], devSummaryJson="
                        + json + "}";
    }

    private void log(Issue issue, @Nullable String from, @Nullable String to) {
        boolean asLink = state.has(Quirk.REMOTE_LINKS_ARE_LOGGED_AS_LINKS);
        String text = "This issue links to \"A page (Web Link)\"";
        History.Change change = new History.Change(
                asLink ? "Link" : "RemoteIssueLink",
                asLink ? "issuelinks" : "RemoteIssueLink",
                from,
                from == null ? null : text,
                to,
                to == null ? null : text);
        issue.histories =
                Issue.with(issue.histories, new History(state.issues.takeChildId(), 1, state.stamp(), List.of(change)));
    }

    static List<Route> routes() {
        return List.of(
                Route.get("issue/{id}/remotelink", CodeLinks::remoteLinks).needs(Feature.LINKING, 403),
                Route.get("dev-status/issue/summary", call -> summary(asked(call)))
                        .unpublished(),
                Route.get("dev-status/issue/detail", CodeLinks::detail).unpublished());
    }

    private static Object remoteLinks(Call call) {
        Issue issue = readable(call, call.site.issues.resolve(call.path(0)));
        return Json.each(
                issue.remoteLinks,
                link -> object(
                        "id", link.id(),
                        "self", call.shapes.self("issue/" + call.site.issues.key(issue) + "/remotelink/" + link.id()),
                        "application", object(),
                        "relationship", "mentioned on",
                        "object",
                                object(
                                        "url",
                                        link.url(),
                                        "title",
                                        link.title(),
                                        "icon",
                                        object(),
                                        "status",
                                        object("icon", object(), "resolved", false))));
    }

    private static Object summary(Issue issue) {
        Map<String, Object> providers = new TreeMap<>();
        issue.commits.stream()
                .collect(groupingBy(Commit::provider))
                .forEach((provider, commits) ->
                        providers.put(provider, object("count", commits.size(), "name", provider)));
        return object(
                "errors",
                List.of(),
                "configErrors",
                List.of(),
                "summary",
                object(
                        "repository",
                        object("overall", object("count", issue.commits.size()), "byInstanceType", providers)));
    }

    private static Object detail(Call call) {
        String provider = call.text("applicationType");
        if (provider.isEmpty() || !call.text("dataType").equals("repository")) {
            throw new Refusal(400, "applicationType and dataType are required");
        }
        if (provider.equals(UNREACHABLE)) {
            return object("errors", List.of(object("error", "The application did not answer")), "detail", List.of());
        }
        Issue issue = asked(call);
        Map<String, List<Commit>> byRepository = issue.commits.stream()
                .filter(commit -> commit.provider().equals(provider))
                .collect(groupingBy(Commit::repository));
        Object repositories = Json.each(
                byRepository.entrySet(),
                repository -> object(
                        "name", repository.getKey().replaceFirst(".*/", ""),
                        "url", repository.getKey(),
                        "commits",
                                Json.each(
                                        repository.getValue(),
                                        commit -> object(
                                                "id",
                                                commit.sha(),
                                                "displayId",
                                                commit.sha().substring(0, 7),
                                                "url",
                                                commit.repository() + "/commit/" + commit.sha(),
                                                "message",
                                                commit.message(),
                                                "author",
                                                object("name", commit.author()),
                                                "authorTimestamp",
                                                Timestamps.of(issue.created)))));
        return object(
                "errors",
                List.of(),
                "detail",
                List.of(object("repositories", repositories, "_instance", object("type", provider))));
    }

    private static Issue asked(Call call) {
        return readable(call, call.number("issueId", 0));
    }

    private static Issue readable(Call call, long id) {
        Issue issue = call.site.issues.readable(id, true);
        if (issue == null || !call.caller.seesProjects()) {
            throw new Refusal(404, "Issue does not exist or you do not have permission to see it.");
        }
        return issue;
    }
}
