package io.headrace.jira.search;

import io.headrace.ingest.parallel.Batches;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Asks search which version of some issues it has within the filter. Search lags behind a read by id, so it may have
 * listed an issue that has since been edited out of the filter.
 */
public record FilterCheck(Jira jira, IssueSearch search) {
    private static final int BATCH = 1000;
    private static final int MOST_RECONCILED = 50;
    private static final Duration RECENT = Duration.ofDays(1);

    /**
     * Gives the {@code updated} date at which each issue matches, and leaves out those that do not match.
     *
     * @param fetched the date of the version that was read, by id
     */
    public Map<Long, Instant> matching(Jql filter, Map<Long, Instant> fetched) {
        boolean cloud = jira.site().isCloud();
        Instant recent = jira.now().minus(RECENT);
        Map<Long, Instant> shown = new HashMap<>();
        List<Long> settled = fetched.keySet().stream()
                .filter(id -> !cloud || recent.isAfter(fetched.get(id)))
                .toList();
        Halving.inBatchesOf(() -> BATCH).read(settled, ids -> {
            try {
                note(search.listAll(filter.and(Jql.idIn(ids)), Selection.DATES), shown);
                return List.of();
            } catch (Refusal oneOfThemJustWent) {
                return ids;
            }
        });
        if (cloud) {
            List<Long> doubtful = fetched.keySet().stream()
                    .filter(id -> !Objects.equals(fetched.get(id), shown.get(id)))
                    .toList();
            doubtful.forEach(shown::remove);
            Batches.of(doubtful, MOST_RECONCILED)
                    .forEach(ids -> note(new CloudSearch(jira).reconciled(filter, ids), shown));
        }
        return shown;
    }

    private static void note(List<FoundIssue> issues, Map<Long, Instant> shown) {
        issues.forEach(issue -> shown.put(issue.id(), issue.updated()));
    }
}
