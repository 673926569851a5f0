package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One issue and the lists it owns, read from the primary store. */
final class IssueEndpoints {
    private IssueEndpoints() {}

    static List<Route> routes(boolean cloud) {
        List<Route> routes = new ArrayList<>(List.of(
                Route.get("issue/{id}", call -> shapes(call).of(issue(call))),
                Route.get("issue/{id}/comment", IssueEndpoints::comments),
                Route.get("issue/{id}/worklog", IssueEndpoints::worklogs).needs(Feature.TIME_TRACKING, 404),
                Route.get(
                        "issue/{id}/transitions",
                        call -> object(
                                "expand",
                                "transitions",
                                "transitions",
                                new ChildShapes(call).transitions(issue(call)))),
                Route.get(
                                "issue/{id}/votes",
                                call -> Json.with(
                                        shapes(call).votes(issue(call)), "voters", people(call, issue(call).voters)))
                        .needs(Feature.VOTING, 404),
                Route.get(
                                "issue/{id}/watchers",
                                call -> Json.with(
                                        shapes(call).watches(issue(call)),
                                        "watchers",
                                        people(call, issue(call).watchers)))
                        .needs(Feature.WATCHING, 404)));
        if (cloud) {
            routes.add(Route.get("issue/{id}/changelog", IssueEndpoints::changelog));
        }
        return routes;
    }

    private static Object comments(Call call) {
        Issue issue = issue(call);
        int cap = call.site.limit(Limit.COMMENT_PAGE);
        if (issue.recording != null) {
            return recorded(call, issue, "comment", "comments", cap);
        }
        List<Comment> comments = new ArrayList<>(issue.visibleComments());
        if (call.text("orderBy").equals("-created")) {
            Collections.reverse(comments);
        }
        ChildShapes shapes = new ChildShapes(call);
        boolean rendered = call.words("expand").contains("renderedBody");
        return Paging.slice(call, comments, 1_048_576, cap).as("comments", comment -> {
            call.points++;
            return Json.with(
                    shapes.comment(issue, comment),
                    "renderedBody",
                    rendered ? Html.render(call.site, comment.body()) : null,
                    "properties",
                    call.words("expand").contains("properties") ? properties(comment) : null);
        });
    }

    /** Data Center's only sign of a service desk's internal note. */
    private static List<Object> properties(Comment comment) {
        return comment.internal()
                ? List.of(Json.object("key", "sd.public.comment", "value", Json.object("internal", true)))
                : List.of();
    }

    private static Object worklogs(Call call) {
        Issue issue = issue(call);
        int cap = call.site.limit(Limit.WORKLOG_PAGE);
        if (issue.recording != null) {
            return recorded(call, issue, "worklog", "worklogs", cap);
        }
        List<Worklog> worklogs = issue.visibleWorklogs();
        ChildShapes shapes = new ChildShapes(call);
        return (call.site.cloud ? Paging.slice(call, worklogs, cap, cap) : Paging.slice(worklogs, 0, worklogs.size()))
                .as("worklogs", worklog -> {
                    call.points++;
                    return shapes.worklog(issue.id, worklog);
                });
    }

    /** The total stays as recorded, even where the recording holds fewer rows. */
    private static Object recorded(Call call, Issue issue, String field, String name, int cap) {
        JsonNode embedded = issue.raw.getOrDefault(field, MissingNode.getInstance());
        return Json.with(
                Paging.slice(call, Json.elements(embedded.path(name)), cap, cap).as(name, row -> row),
                "total",
                embedded.path("total").asInt());
    }

    private static Object changelog(Call call) {
        Issue issue = issue(call);
        ChildShapes shapes = new ChildShapes(call);
        return Paging.values(
                call,
                Paging.slice(
                        call,
                        call.site.behaviour.historyEndpointsAreEmpty ? List.<History>of() : issue.histories,
                        100,
                        call.site.limit(Limit.CHANGELOG_PAGE)),
                history -> shapes.history(issue, history));
    }

    private static List<Object> people(Call call, List<Long> users) {
        call.points += 2 * users.size();
        return call.shapes.all(Kind.USERS, users);
    }

    private static IssueShapes shapes(Call call) {
        return new IssueShapes(call, "*all", call.words("expand"));
    }

    private static Issue issue(Call call) {
        SiteState site = call.site;
        Issue issue = site.issues.current(site.issues.resolve(call.path(0)));
        if (issue != null && call.caller.seesProjects() && site.issues.mayBrowse(issue)) {
            return issue;
        }
        if (issue != null
                && !site.cloud
                && site.has(Quirk.FORBIDDEN_ISSUE_IS_403)
                && site.catalogue.has(Kind.PROJECTS, issue.project)) {
            throw new Refusal(
                    call.caller.signedIn() ? 403 : 401, "You do not have the permission to see the specified issue.");
        }
        throw new Refusal(404, "Issue does not exist or you do not have permission to see it.");
    }
}
