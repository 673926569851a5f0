package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.util.Objects.requireNonNull;

import io.headrace.simulator.jira.jql.JqlException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Cloud's ways to find and fetch many issues. */
final class CloudSearch {
    private static final int MOST_RESULTS = 5000;
    private static final int MOST_RECONCILED = 50;
    private static final List<String> HEAVY_EXPANSIONS =
            List.of("changelog", "editmeta", "operations", "renderedFields", "transitions", "versionedRepresentations");

    private CloudSearch() {}

    static List<Route> routes() {
        return List.of(
                Route.get("search/jql", CloudSearch::search),
                Route.post("search/jql", CloudSearch::search),
                Route.post("search/approximate-count", CloudSearch::count),
                Route.post("issue/bulkfetch", CloudSearch::bulkFetch),
                Route.post("changelog/bulkfetch", BulkChangelog::page).login(),
                Route.post("jql/parse", CloudSearch::parse),
                Route.get("search", CloudSearch::removed),
                Route.post("search", CloudSearch::removed),
                Route.post("search/id", CloudSearch::removed));
    }

    static Object removed(Call call) {
        return new Refusal(
                        410,
                        "The requested API has been removed. Please migrate to its successor. (" + call.request.path()
                                + ")")
                .response();
    }

    /** One page of a token-paged issue list. */
    static Object page(Call call, SearchPlan plan, IssueShapes shapes) {
        SiteState site = call.site;
        int asked = call.count("maxResults", 50);
        if (asked < 1 || asked > MOST_RESULTS) {
            throw new Refusal(400, "The max results parameter has to be between 1 and 5,000.");
        }
        long[] position = PageToken.position(call, plan.jql);
        long now = site.clock.millis();
        int size = Math.min(asked, site.limit(shapes.light() ? Limit.ID_PAGE : Limit.SEARCH_PAGE));
        SearchResults results = new SearchResults(site, plan, now, 0);
        List<Long> ids = results.after(position, size + 1);
        int delivered = PageToken.delivered(call, Math.min(size, ids.size()));
        boolean cut = delivered > 0 && call.strikes(Fault.Effect.WARNINGS);
        List<Object> issues = new ArrayList<>();
        boolean detailed = shapes.needsDetails();
        for (long id : ids.subList(0, cut ? delivered / 2 : delivered)) {
            Issue issue = requireNonNull(site.issues.searchable(id, plan.indexTime(id, now), detailed));
            issues.add(shapes.of(issue));
            position = results.key(issue);
        }
        String token = PageToken.next(call, plan.jql, position, !cut && ids.size() > delivered);
        Object warnings = cut
                ? List.of(
                        object("type", "RESULT_TRUNCATED", "message", "The result was cut short.", "details", Map.of()))
                : null;
        return PageToken.attach(call, object("issues", issues, "isLast", token == null, "warnings", warnings), token);
    }

    private static Object search(Call call) {
        call.allowOnly(
                "jql",
                "nextPageToken",
                "maxResults",
                "fields",
                "expand",
                "properties",
                "fieldsByKeys",
                "reconcileIssues",
                "startAt");
        SearchPlan plan = plan(call);
        List<String> reconciled = call.list("reconcileIssues");
        if (reconciled.size() > MOST_RECONCILED) {
            throw new Refusal(400, "At most 50 issues can be reconciled.");
        }
        reconciled.forEach(id -> plan.reconciled.add(call.site.issues.resolve(id)));
        return page(call, plan, new IssueShapes(call, "id", call.words("expand")));
    }

    private static Object count(Call call) {
        call.allowOnly("jql");
        Behaviour behaviour = call.site.behaviour;
        SearchPlan plan = plan(call).unordered();
        plan.counting = true;
        int exact = new SearchResults(call.site, plan, call.site.clock.millis(), 0).total();
        return object(
                "count",
                behaviour.countError == 0
                        ? exact
                        : Math.round(exact * (1 + behaviour.countError * call.site.random.nextDouble(-1, 1))));
    }

    private static SearchPlan plan(Call call) {
        String jql = call.text("jql");
        SearchPlan plan;
        try {
            plan = JqlCompiler.compile(call.site, jql, call.caller.seesProjects());
        } catch (JqlException e) {
            if (call.site.has(Quirk.BAD_SYNTAX_MATCHES_NOTHING)) {
                return SearchPlan.nothing(jql);
            }
            throw e;
        }
        if (!plan.query.bounded()) {
            throw new Refusal(
                    400, "Unbounded JQL queries are not allowed here. Please add a search restriction to your query.");
        }
        if (!plan.problems.isEmpty() && !call.site.has(Quirk.UNKNOWN_VALUES_MATCH_NOTHING)) {
            throw new Refusal(400, plan.problems);
        }
        return plan;
    }

    private static Object parse(Call call) {
        call.allowOnly("queries");
        String validation = call.text("validation");
        return object("queries", Json.each(call.list("queries"), jql -> {
            try {
                List<String> problems = JqlCompiler.compile(call.site, jql, call.caller.seesProjects()).problems;
                return problems.isEmpty() || validation.equals("none")
                        ? object("query", jql, "structure", Map.of())
                        : object("query", jql, validation.equals("warn") ? "warnings" : "errors", problems);
            } catch (JqlException e) {
                return object("query", jql, "errors", List.of(String.valueOf(e.getMessage())));
            }
        }));
    }

    private static Object bulkFetch(Call call) {
        call.allowOnly("issueIdsOrKeys", "fields", "expand", "properties", "fieldsByKeys");
        SiteState site = call.site;
        List<String> wanted = call.list("issueIdsOrKeys");
        IssueShapes shapes = new IssueShapes(call, "*navigable", call.list("expand"));
        int limit = site.limit(isNarrow(call, shapes.selection) ? Limit.LARGE_BULKFETCH : Limit.BULKFETCH);
        if (wanted.isEmpty() || wanted.size() > limit) {
            throw new Refusal(400, "The number of issues requested must be between 1 and " + limit + ".");
        }
        boolean failing = call.strikes(Fault.Effect.ISSUE_ERRORS);
        boolean detailed = shapes.needsDetails();
        long at = site.has(Quirk.BULKFETCH_LAGS) ? site.clock.millis() : Long.MAX_VALUE;
        List<Object> issues = new ArrayList<>();
        List<Object> errors = new ArrayList<>();
        for (long id : wanted.stream()
                .mapToLong(site.issues::resolve)
                .sorted()
                .distinct()
                .toArray()) {
            Issue issue = site.issues.indexed(id, at, detailed);
            if (issue == null
                    || !call.caller.seesProjects()
                    || !site.issues.mayBrowse(issue)
                    || (issue.archived && !site.has(Quirk.BULKFETCH_RETURNS_ARCHIVED))) {
                continue;
            }
            if (failing && errors.size() <= issues.size()) {
                errors.add(
                        object("id", Long.toString(id), "errorMessage", "The issue could not be loaded. Try again."));
            } else {
                issues.add(shapes.of(issue));
            }
        }
        return object("issues", issues, "issueErrors", errors);
    }

    private static boolean isNarrow(Call call, FieldSelection fields) {
        return !fields.hasWildcard()
                && call.list("fields").size() <= 100
                && Stream.of("comment", "worklog", "attachment").noneMatch(fields::includes)
                && !(fields.hasArray() && call.site.has(Quirk.ARRAYS_BAR_LARGE_BULKFETCH))
                && Collections.disjoint(call.list("expand"), HEAVY_EXPANSIONS);
    }
}
