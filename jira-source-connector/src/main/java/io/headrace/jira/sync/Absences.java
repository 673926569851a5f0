package io.headrace.jira.sync;

import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.parallel.Workers;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * Finds out what became of issues that were sent and that a complete listing lacks. Missing from a listing proves
 * nothing, since the search index lags and flickers; every removal needs evidence about that very issue.
 */
final class Absences {
    private static final int BATCH = 1000;
    /** An issue that can be opened and not found is archived, once this is too long for a flicker. */
    private static final Duration UNSEARCHABLE_FOR = Duration.ofHours(1);

    private static final int UNSEARCHABLE_TIMES = 3;

    private final Lane lane;
    private final Map<Long, Misses> misses = new ConcurrentHashMap<>();

    private record Misses(Instant since, int times) {}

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

    Absences(Lane lane) {
        this.lane = lane;
    }

    Suspects examine(List<Long> unlisted, Jql filter, boolean findFiltered) {
        Queue<Long> unsearchable = new ConcurrentLinkedQueue<>();
        Map<Long, Instant> filtered = new ConcurrentHashMap<>();
        inBatches(unlisted, ids -> {
            Map<Long, Instant> indexed = indexed(existing(ids));
            ids.stream().filter(id -> !indexed.containsKey(id)).forEach(unsearchable::add);
            if (findFiltered) {
                filtered.putAll(outside(filter, indexed));
            }
        });
        misses.keySet().retainAll(Set.copyOf(unsearchable));
        return new Suspects(unsearchable.stream().sorted().toList(), filtered);
    }

    /** Those that Jira's database, asked for each by itself, confirms to be gone. */
    List<Long> confirmGone(List<Long> unsearchable) {
        Queue<Long> gone = new ConcurrentLinkedQueue<>();
        Workers.Group checks = lane.batches().newGroup();
        for (long id : unsearchable) {
            checks.start(() -> {
                Fetched stored = lane.search().fetchStored(id, Selection.DATES);
                if (stored.isNothing() || (!stored.issues().isEmpty() && isArchived(id))) {
                    gone.add(id);
                }
            });
        }
        checks.await();
        return gone.stream().sorted().toList();
    }

    private boolean isArchived(long id) {
        Instant now = lane.jira().now();
        Misses missed = misses.merge(id, new Misses(now, 1), (old, one) -> new Misses(old.since(), old.times() + 1));
        return missed.times() >= UNSEARCHABLE_TIMES
                && !now.isBefore(missed.since().plus(UNSEARCHABLE_FOR));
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
