package io.headrace.jira.count;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.IssueSearch;
import io.headrace.jira.search.Selection;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The ids that one search gives, oldest first, kept in runs so that they can later be divided by date. */
public final class Listing {
    private static final int RUN = 500;

    /** Each run ends in this many ids whose dates are looked up, to find a minute at which to cut. */
    private static final int ENDING = 4;

    private static final int MOST_DATES = 20_000;

    private final IdSet ids = new IdSet();
    private final List<Run> runs = new ArrayList<>();
    private final Map<Long, Instant> dates = new HashMap<>();
    private volatile boolean complete;

    private record Run(IdSet body, List<Long> ending) {}

    /** Tells whether the issue is new to this listing. For one thread. */
    public boolean add(FoundIssue issue) {
        long place = ids.size() % RUN;
        if (!ids.add(issue.id())) {
            return false;
        }
        if (place == 0) {
            runs.add(new Run(new IdSet(), new ArrayList<>()));
        }
        Run run = runs.get(runs.size() - 1);
        if (place < RUN - ENDING) {
            run.body.add(issue.id());
        } else {
            run.ending.add(issue.id());
        }
        if (issue.isDated() && dates.size() < MOST_DATES) {
            dates.put(issue.id(), issue.created());
        }
        return true;
    }

    /** Call once the search has come to its end. */
    public void complete() {
        complete = true;
    }

    boolean isComplete() {
        return complete;
    }

    public IdSet ids() {
        return ids;
    }

    /** The minute in which each issue was created. Those that came without a date are asked for, and may be gone. */
    Map<Long, Instant> minutesOf(List<Long> wanted, IssueSearch search) {
        Map<Long, Instant> minutes = new HashMap<>();
        Map<Boolean, List<Long>> byDated = wanted.stream().collect(partitioningBy(dates::containsKey));
        requireNonNull(byDated.get(true)).forEach(id -> minutes.put(id, dates.get(id)));
        search.fetch(requireNonNull(byDated.get(false)), Selection.DATES)
                .issues()
                .forEach(issue -> minutes.put(issue.id(), issue.created()));
        minutes.replaceAll((id, created) -> created.truncatedTo(ChronoUnit.MINUTES));
        return minutes;
    }

    /**
     * The ids by the first minute of their range. Where two neighbours were created in different minutes, all earlier
     * issues lie before the later minute and all later ones do not, so the dates of the rest need not be known.
     */
    NavigableMap<Instant, IdSet> byCreation(IssueSearch search) {
        Map<Long, Instant> minutes =
                minutesOf(runs.stream().flatMap(run -> run.ending.stream()).toList(), search);
        NavigableMap<Instant, IdSet> ranges = new TreeMap<>(Map.of(Instant.MIN, new IdSet()));
        for (Run run : runs) {
            IdSet range = ranges.lastEntry().getValue();
            run.body.toList().forEach(range::add);
            Instant previous = Instant.MAX;
            boolean cut = false;
            for (long id : run.ending) {
                Instant minute = minutes.getOrDefault(id, Instant.MAX);
                if (!cut && minutes.containsKey(id) && minute.isAfter(previous) && minute.isAfter(ranges.lastKey())) {
                    ranges.put(minute, new IdSet());
                    cut = true;
                }
                ranges.lastEntry().getValue().add(id);
                previous = minute;
            }
        }
        return ranges;
    }
}
