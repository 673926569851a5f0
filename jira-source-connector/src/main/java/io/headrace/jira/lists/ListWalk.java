package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.objects.Endpoint;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One pass over a list, from its first page to its last. */
final class ListWalk {
    private static final int SMALLEST_CAP = 100;

    private final Jira jira;
    private final JiraRequest request;
    private final String rows;
    private final Pages pages;

    private ListWalk(Jira jira, JiraRequest request, String rows, Pages pages) {
        this.pages = pages;
        this.jira = jira;
        this.request = request;
        this.rows = rows;
    }

    /**
     * @param issues limits a list of issues
     * @throws BrokenReply unless the pages are the whole list
     */
    static Pages over(Jira jira, Endpoint.Request endpoint, JsonNode parents, Jql issues, Pages pages) {
        JsonNode project = parents.at("/project/id");
        Jql within = project.isMissingNode() ? issues : issues.and(Jql.of("project = " + project.asLong()));
        return new ListWalk(jira, endpoint.under(parents), endpoint.rows(), pages).follow(endpoint, within);
    }

    private Pages follow(Endpoint.Request endpoint, Jql issues) {
        return switch (endpoint.paging()) {
            case NONE -> by(Pager.single(rows), request);
            case OMITTED_IF_EMPTY ->
                one(object(reply -> true).at(rows).valueStream().toList());
            case OBJECT -> one(List.of(object(reply -> !reply.isEmpty())));
            case MAP ->
                one(object(reply -> reply.at(rows).isObject())
                        .at(rows)
                        .valueStream()
                        .toList());
            case LINKS -> one(links(object(reply -> true)));
            case OFFSET -> by(Pager.offset(rows), request);
            case SERVICE_DESK -> by(Pager.serviceDesk(rows), request);
            case PAGE_NUMBER -> byPageNumber();
            case CURSOR -> by(Pager.token(rows, "cursor", "/nextCursor"), request);
            case USER_SEARCH -> by(NameSearch::findUsers);
            case GROUP_SEARCH -> by(NameSearch::findGroups);
            case ISSUE_TOKEN ->
                by(
                        Pager.token(rows).checking(BrokenReply::requireNoWarnings),
                        ResultWindow.searching(request, issues, jira));
            case ISSUE_OFFSET -> new ResultWindow(jira, request, issues, pages).readAll();
            case AUDIT_OFFSET, AUDIT_CURSOR, FEED -> {
                LogReader.forEachPage(jira, endpoint, pages::add);
                yield pages;
            }
        };
    }

    private Pages by(Pager pager, JiraRequest first) {
        pager.forEachPage(jira, first, row -> row, pages::add);
        return pages;
    }

    private Pages one(List<JsonNode> page) {
        pages.add(page);
        return pages;
    }

    private JsonNode object(Predicate<JsonNode> plausible) {
        return jira.call(request, reply -> {
            if (!reply.isObject() || reply.has("errorMessages") || !plausible.test(reply)) {
                throw new BrokenReply("the reply is not the object asked for");
            }
            return reply;
        });
    }

    private static List<JsonNode> links(JsonNode addresses) {
        return addresses
                .propertyStream()
                .<JsonNode>map(link -> JsonNodeFactory.instance
                        .objectNode()
                        .put("id", link.getValue().asText().replaceFirst(".*/", ""))
                        .put("name", link.getKey()))
                .toList();
    }

    /** Keeps the rows of one more page, and gives its reply. */
    private JsonNode fetch(JiraRequest page) {
        JsonNode reply = Pager.page(jira, page, rows);
        pages.add(reply.at(rows).valueStream().toList());
        return reply;
    }

    /** Numbered pages cannot overlap, so only a page that is not full shows that the rows end before their total. */
    private Pages byPageNumber() {
        Set<String> ids = new HashSet<>();
        int fullPage = 0;
        boolean wasShort = false;
        for (int number = 1; ; number++) {
            JsonNode reply = fetch(request.with("page", number));
            JsonNode page = reply.at(rows);
            boolean grew = ids.addAll(page.valueStream().map(Item::identity).toList());
            long total = reply.path("total").asLong();
            if (ids.size() == total || (!grew && ids.size() > total) || (page.isEmpty() && wasShort)) {
                return pages;
            }
            if (!grew) {
                throw new BrokenReply(request + " ended after " + ids.size() + " rows, short of its total");
            }
            wasShort = page.size() < (number == 1 ? SMALLEST_CAP : fullPage);
            fullPage = Math.max(fullPage, page.size());
        }
    }

    private Pages by(Consumer<NameSearch> search) {
        search.accept(new NameSearch(request, this::fetch));
        return pages;
    }
}
