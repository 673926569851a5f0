package io.headrace.jira.search;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Search on Data Center. Paging by offset would lose issues that move between pages, and fails past the result window,
 * the most issues that one query can page through. So only first pages are read: each next query asks for what was
 * created from the minute of the last issue on.
 */
final class DataCenterSearch implements SearchApi {
    private static final int PAGE = 1000;
    private static final int SMALLEST_PAGE = 10;
    /** How many issues at the end of a page are asked for their date, in case the very last was just deleted. */
    private static final int DATED_TAIL = 10;

    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private final Jira jira;
    private final AtomicInteger pageSize = new AtomicInteger(PAGE);

    DataCenterSearch(Jira jira) {
        this.jira = jira;
    }

    /** The first issues of a result, and whether they are all of it. */
    record Page(List<FoundIssue> issues, boolean complete) {
        FoundIssue last() {
            return issues.get(issues.size() - 1);
        }
    }

    @Override
    public void walk(Jql jql, Selection selection, Consumer<List<FoundIssue>> pages) {
        Instant from = Instant.MIN;
        Page page = firstPage(jql.oldestFirst(), selection);
        pages.accept(page.issues());
        while (!page.complete()) {
            Instant reached = lastMinuteOf(page);
            if (reached.isAfter(from)) {
                from = reached;
            } else {
                Instant next = from.plus(1, ChronoUnit.MINUTES);
                new KeyWalk(query -> firstPage(query, selection), pages)
                        .walk(jql.createdFrom(from).createdBefore(next));
                from = next;
            }
            page = firstPage(jql.createdFrom(from).oldestFirst(), selection);
            pages.accept(page.issues());
        }
    }

    @Override
    public Batch fetch(List<Long> ids, Selection selection) {
        // Validation would refuse the whole query for one deleted id.
        JiraRequest request = search(Jql.idIn(ids), selection, ids.size()).with("validateQuery", false);
        try {
            return jira.call(request.deferring(FoundIssue.LIST).bulk(), reply -> {
                Page page = read(reply, ids.size());
                Batch partial = Batch.partial(page.issues(), ids);
                boolean whole = page.complete() && warnsOnlyOf(partial.leftOut(), reply);
                return whole ? new Batch(page.issues(), List.of()) : partial;
            });
        } catch (Refusal refusal) {
            shrinkBelow(ids.size(), refusal);
            return new Batch(List.of(), ids);
        }
    }

    @Override
    public long count(Jql jql) {
        return jira.call(search(jql, Selection.IDS, 0).bulk(), reply -> {
            requireNoWarnings(reply);
            return total(reply);
        });
    }

    /** Each page takes a second request for its last date. */
    @Override
    public int idsListedPerRequest() {
        return Math.max(1, pageSize.get() / 2);
    }

    @Override
    public int batchLimit(Selection selection) {
        return pageSize.get();
    }

    /** Jira warns of each id that does not exist, in the account's language. Any other warning casts doubt. */
    private static boolean warnsOnlyOf(List<Long> missing, JsonNode reply) {
        Set<String> ids = missing.stream().map(String::valueOf).collect(toSet());
        return reply.path("warningMessages")
                .valueStream()
                .allMatch(warning -> NUMBER.matcher(warning.asText())
                        .results()
                        .map(MatchResult::group)
                        .anyMatch(ids::contains));
    }

    private Page firstPage(Jql jql, Selection selection) {
        int size = pageSize.get();
        try {
            return jira.call(search(jql, selection, size).essential(), reply -> {
                requireNoWarnings(reply);
                return read(reply, size);
            });
        } catch (Refusal refusal) {
            shrinkBelow(size, refusal);
            return firstPage(jql, selection);
        }
    }

    /** Even a first page is refused where the result window is smaller than it. */
    private void shrinkBelow(int size, Refusal refusal) {
        if (!refusal.isSearchLimit() || size <= SMALLEST_PAGE) {
            throw refusal;
        }
        pageSize.accumulateAndGet(size / 2, Math::min);
    }

    /**
     * The minute in which a page's last issue was created. A page of ids has no dates, which takes a second request;
     * that is still far cheaper than asking for all of them.
     */
    private Instant lastMinuteOf(Page page) {
        List<FoundIssue> issues = page.issues();
        List<FoundIssue> tail = issues.subList(Math.max(0, issues.size() - DATED_TAIL), issues.size());
        List<FoundIssue> dated = page.last().isDated()
                ? tail
                : fetch(FoundIssue.ids(tail), Selection.DATES).issues();
        return dated.stream()
                .map(FoundIssue::created)
                .max(Comparator.naturalOrder())
                .orElseThrow(() -> new BrokenReply("the last issues of a page vanished before the next was read"))
                .truncatedTo(ChronoUnit.MINUTES);
    }

    private JiraRequest search(Jql jql, Selection selection, int size) {
        return JiraRequest.post("/rest/api/2/search")
                .with("jql", jql.render(jira.site()))
                .with("maxResults", size)
                .with("fields", selection.fields())
                .with("expand", selection.expand());
    }

    private static void requireNoWarnings(JsonNode reply) {
        if (!reply.path("warningMessages").isEmpty()) {
            throw new BrokenReply("Jira warns about the query: " + reply.path("warningMessages"));
        }
    }

    private static long total(JsonNode reply) {
        if (!reply.path("total").isNumber()) {
            throw new BrokenReply("the reply has no total");
        }
        return reply.path("total").asLong();
    }

    private Page read(JsonNode reply, int asked) {
        List<FoundIssue> issues = FoundIssue.allIn(reply);
        boolean complete = total(reply) <= issues.size();
        if (!complete && issues.isEmpty()) {
            throw new BrokenReply("the reply counts issues and holds none");
        }
        if (!complete && reply.path("maxResults").asInt(asked) < asked) {
            // The site has a lower limit, which the reply echoes.
            pageSize.accumulateAndGet(
                    Math.max(issues.size(), reply.path("maxResults").asInt()), Math::min);
        }
        return new Page(issues, complete);
    }
}
