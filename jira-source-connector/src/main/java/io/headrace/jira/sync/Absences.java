package io.headrace.jira.sync;

import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Selection;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * Finds out what became of issues that were sent and that a complete listing lacks. Missing from a listing proves
 * nothing, since the search index lags and flickers; every removal needs evidence about that very issue.
 */
final class Absences {
    private static final int BATCH = 1000;
    /** Each look may reach another node of a cluster, and one of them may lack the issue altogether. */
    private static final int LOOKS = 3;

    private final Lane lane;

    /**
     * What a few requests for many issues can tell.
     *
     * @param unsearchable not found by id, so perhaps gone
     * @param filtered found by id at this date, and not found within the filter
     */
    record Suspects(List<Long> unsearchable, Map<Long, Instant> filtered) {
        int size() {
            return unsearchable.size() + filtered.size();
        }
    }

    record Opened(List<Long> gone, List<Long> existing) {}

    Absences(Lane lane) {
        this.lane = lane;
    }

    Suspects examine(List<Long> unlisted, Jql filter, boolean findFiltered) {
        Queue<Long> unsearchable = new ConcurrentLinkedQueue<>();
        Map<Long, Instant> filtered = new ConcurrentHashMap<>();
        inBatches(unlisted, ids -> {
            Map<Long, Instant> indexed = indexed(existing(ids));
            ids.stream().filter(id -> !indexed.containsKey(id)).forEach(unsearchable::add);
            if (findFiltered && !filter.equals(Jql.all())) {
                Map<Long, Instant> outside = outside(filter, indexed);
                for (int look = 1; look < LOOKS; look++) {
                    outside = outside(filter, indexed(List.copyOf(outside.keySet())));
                }
                filtered.putAll(outside);
            }
        });
        return new Suspects(unsearchable.stream().sorted().toList(), filtered);
    }

    /** Asks Jira's database for each issue by itself. One that it fails to serve is in neither part. */
    Opened open(List<Long> ids) {
        Queue<Long> gone = new ConcurrentLinkedQueue<>();
        Queue<Long> existing = new ConcurrentLinkedQueue<>();
        Workers.Group checks = lane.batches().newGroup();
        for (long id : ids) {
            checks.start(() -> {
                Fetched stored = lane.search().fetchStored(id, Selection.DATES);
                if (stored.unreadable().isEmpty()) {
                    (stored.issues().isEmpty() ? gone : existing).add(id);
                }
            });
        }
        checks.await();
        return new Opened(
                gone.stream().sorted().toList(), existing.stream().sorted().toList());
    }

    /** Search may refuse a whole query for one id that does not exist. */
    private List<Long> existing(List<Long> ids) {
        return FoundIssue.ids(lane.search().fetch(ids, Selection.DATES).issues());
    }

    private Map<Long, Instant> indexed(List<Long> ids) {
        Map<Long, Instant> dates = new HashMap<>();
        try {
            search(Jql.all(), ids, Selection.DATES).forEach(issue -> dates.put(issue.id(), issue.updated()));
        } catch (Refusal oneOfThemJustWent) {
            if (ids.size() > 1) {
                dates.putAll(indexed(ids.subList(0, ids.size() / 2)));
                dates.putAll(indexed(ids.subList(ids.size() / 2, ids.size())));
            }
        }
        return dates;
    }

    private Map<Long, Instant> outside(Jql filter, Map<Long, Instant> indexed) {
        Map<Long, Instant> outside = new HashMap<>(indexed);
        try {
            search(filter, List.copyOf(indexed.keySet()), Selection.IDS).forEach(issue -> outside.remove(issue.id()));
            return outside;
        } catch (Refusal oneOfThemJustWent) {
            return Map.of();
        }
    }

    private List<FoundIssue> search(Jql filter, List<Long> ids, Selection selection) {
        return ids.isEmpty() ? List.of() : lane.search().listAll(filter.and(Jql.idIn(ids)), selection);
    }

    private void inBatches(List<Long> ids, Consumer<List<Long>> step) {
        Workers.Group steps = lane.batches().newGroup();
        Batches.of(ids, BATCH).forEach(batch -> steps.start(() -> step.accept(batch)));
        steps.await();
    }
}
