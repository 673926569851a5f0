package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.parallel.Batches;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.IssueSearch;
import io.headrace.jira.search.Selection;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * Lists the issues of a board or sprint by offset, in parts that each fit Data Center's result window: the most issues
 * that one query can page through. {@link IssueSearch} goes on from the last issue of each page instead, but that
 * needs the order to be obeyed, which Jira does not promise of these lists.
 */
record ResultWindow(Jira jira, JiraRequest request, Jql issues, Pages pages) {
    private static final int USUAL_SIZE = 10_000;
    private static final int IDS_PER_ADDRESS = 250;

    /** A board's own order is by rank, which changes all day. */
    static JiraRequest searching(JiraRequest request, Jql jql, Jira jira) {
        return request.with("jql", jql.oldestFirst().render(jira.site()));
    }

    Pages readAll() {
        read(issues, Instant.EPOCH, jira.now().plus(Duration.ofDays(1)).truncatedTo(ChronoUnit.MINUTES));
        return pages;
    }

    /** Halves the span of creation dates until it fits, or is a single minute. */
    private void read(Jql part, Instant from, Instant before) {
        try {
            walk(request, part);
        } catch (Refusal refusal) {
            if (!refusal.isSearchLimit()) {
                throw refusal;
            }
            Instant middle =
                    from.plus(Duration.between(from, before).dividedBy(2)).truncatedTo(ChronoUnit.MINUTES);
            if (middle.isAfter(from)) {
                read(issues.createdFrom(from).createdBefore(middle), from, middle);
                read(issues.createdFrom(middle).createdBefore(before), middle, before);
            } else {
                readByIds(part, refusal);
            }
        }
    }

    /** Reads a minute that holds too many issues, as after an import, by asking for a few ids at a time. */
    private void readByIds(Jql minute, Refusal refusal) {
        List<Long> ids = FoundIssue.ids(new IssueSearch(jira).listAll(minute, Selection.IDS));
        if (ids.isEmpty()) {
            // Not even an empty answer fits, so dividing further would never end.
            throw refusal;
        }
        for (List<Long> some : Batches.of(ids, IDS_PER_ADDRESS)) {
            walk(request.with("validateQuery", false).with("maxResults", IDS_PER_ADDRESS), minute.and(Jql.idIn(some)));
        }
    }

    private void walk(JiraRequest list, Jql part) {
        Pager.offset("/issues")
                .checking(this::refuseEarlyIfTooMany)
                .forEachPage(jira, searching(list, part, jira), row -> row, pages::add);
    }

    private void refuseEarlyIfTooMany(JsonNode reply) {
        if (reply.path("total").asLong() > USUAL_SIZE) {
            throw new Refusal(request, HttpURLConnection.HTTP_INTERNAL_ERROR, List.of());
        }
    }
}
