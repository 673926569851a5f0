package io.headrace.simulator.jira;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Data Center's search, which pages by offset within a result window. */
final class DataCenterSearch {
    private static final int NODES = 3;

    private DataCenterSearch() {}

    static List<Route> routes() {
        return List.of(
                Route.get("search", DataCenterSearch::search),
                Route.post("search", DataCenterSearch::search),
                Route.get(
                        "searchLimits/maxResultWindow",
                        call -> call.site.has(Quirk.RESULT_WINDOW_IS_UNDISCLOSED)
                                ? Response.ofHtml(404, "Not Found")
                                : call.site.limit(Limit.RESULT_WINDOW)));
    }

    /** One page of an offset-paged issue list. */
    static Object page(Call call, SearchPlan plan, IssueShapes shapes) {
        SiteState site = call.site;
        if (!plan.problems.isEmpty() && !call.text("validateQuery").equals("false")) {
            throw new Refusal(400, plan.problems);
        }
        int startAt = call.count("startAt", 0);
        int size =
                Math.min(call.count("maxResults", 50), site.limit(shapes.light() ? Limit.ID_PAGE : Limit.SEARCH_PAGE));
        int window = site.limit(Limit.RESULT_WINDOW);
        boolean overflows = (long) startAt + size > window;
        if (overflows && !site.has(Quirk.WINDOW_OVERFLOW_IS_EMPTY)) {
            String xml =
                    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?><status><status-code>500</status-code>"
                            + "<message>Search limit exceeded. The result window is " + window + ".</message></status>";
            return Response.of(500, "application/xml", xml.getBytes(UTF_8));
        }
        long now = site.clock.millis();
        int node = !site.cloud && size > 0 && site.has(Quirk.UNSTABLE_TIES) ? 1 + site.random.nextInt(NODES) : 0;
        SearchResults results = new SearchResults(site, size == 0 ? plan.unordered() : plan, now, node);
        List<Long> ids = results.page(startAt, overflows ? 0 : size);
        int total = results.total();
        int delivered = call.shortened(ids.size());
        List<String> warnings =
                new ArrayList<>(site.has(Quirk.UNVALIDATED_ERRORS_BECOME_WARNINGS) ? plan.problems : List.of());
        if (delivered > 0 && call.strikes(Fault.Effect.WARNINGS)) {
            delivered /= 2;
            total = startAt + delivered;
            warnings.add("The index is being rebuilt, so the results may be incomplete.");
        }
        boolean detailed = shapes.needsDetails();
        Map<String, @Nullable Object> page = new Paging.Slice<>(ids.subList(0, delivered), startAt, size, total)
                .as("issues", id -> shapes.of(requireNonNull(site.issues.searchable(id, now, detailed))));
        return Json.with(page, "expand", "schema,names", "warningMessages", warnings.isEmpty() ? null : warnings);
    }

    private static Object search(Call call) {
        call.allowOnly("jql", "startAt", "maxResults", "fields", "expand", "validateQuery");
        return page(
                call,
                JqlCompiler.compile(call.site, call.text("jql"), call.caller.seesProjects()),
                new IssueShapes(call, "*navigable", call.list("expand")));
    }
}
