package io.headrace.jira.search;

import io.headrace.ingest.parallel.Batches;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Finds out what became of issues that were sent and that a complete listing lacks. Missing from a listing proves
 * nothing, since the search index lags and flickers; every removal needs evidence about that very issue.
 */
public record DeletionEvidence(IssueSearch search, Workers workers) {
    private static final int BATCH = 1000;

    /** Each look may reach another node of a cluster, and one of them may lack the issue altogether. */
    private static final int LOOKS = 3;

    /**
     * What a few requests for many issues can tell.
     *
     * @param unsearchable not found by id, so perhaps gone
     * @param filtered found by id at this date, and not found within the filter
     */
    public record Suspects(List<Long> unsearchable, Map<Long, Instant> filtered) {}

    public record Opened(List<Long> gone, List<Long> existing) {}

    public Suspects examine(List<Long> unlisted, IssueFilter filter, boolean findFiltered) {
        Queue<Long> unsearchable = new ConcurrentLinkedQueue<>();
        Map<Long, Instant> filtered = new ConcurrentHashMap<>();
        workers.runAll(Batches.of(unlisted, BATCH).stream()
                .<Runnable>map(ids -> () -> {
                    Map<Long, Instant> indexed = indexed(existing(ids));
                    ids.stream().filter(id -> !indexed.containsKey(id)).forEach(unsearchable::add);
                    if (findFiltered && !filter.jql().equals(Jql.all())) {
                        Map<Long, Instant> outside = outside(filter, indexed);
                        for (int look = 1; look < LOOKS; look++) {
                            outside = outside(filter, indexed(List.copyOf(outside.keySet())));
                        }
                        filtered.putAll(outside);
                    }
                })
                .toList());
        return new Suspects(unsearchable.stream().sorted().toList(), filtered);
    }

    /** Asks Jira's database for each issue by itself. One that it fails to serve is in neither part. */
    public Opened open(List<Long> ids) {
        Queue<Long> gone = new ConcurrentLinkedQueue<>();
        Queue<Long> existing = new ConcurrentLinkedQueue<>();
        workers.runAll(ids.stream()
                .<Runnable>map(id -> () -> {
                    Fetched stored = search.fetchStored(id, Selection.DATES);
                    if (stored.unreadable().isEmpty()) {
                        (stored.issues().isEmpty() ? gone : existing).add(id);
                    }
                })
                .toList());
        return new Opened(
                gone.stream().sorted().toList(), existing.stream().sorted().toList());
    }

    /** Search may refuse a whole query for one id that does not exist. */
    private List<Long> existing(List<Long> ids) {
        return FoundIssue.ids(search.fetch(ids, Selection.DATES).issues());
    }

    private Map<Long, Instant> indexed(List<Long> ids) {
        Map<Long, Instant> dates = new HashMap<>();
        Halving.inBatchesOf(() -> BATCH).read(ids, batch -> {
            try {
                find(Jql.all(), batch, Selection.DATES).forEach(issue -> dates.put(issue.id(), issue.updated()));
                return List.of();
            } catch (Refusal oneOfThemJustWent) {
                return batch;
            }
        });
        return dates;
    }

    private Map<Long, Instant> outside(IssueFilter filter, Map<Long, Instant> indexed) {
        Map<Long, Instant> outside = new HashMap<>(indexed);
        try {
            find(filter.jql(), List.copyOf(indexed.keySet()), Selection.IDS)
                    .forEach(issue -> outside.remove(issue.id()));
            return outside;
        } catch (Refusal refusal) {
            filter.reportRefusal(refusal);
            return Map.of();
        }
    }

    private List<FoundIssue> find(Jql filter, List<Long> ids, Selection selection) {
        return ids.isEmpty() ? List.of() : search.listAll(filter.and(Jql.idIn(ids)), selection);
    }
}
