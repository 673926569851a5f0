package io.headrace.jira.count;

import io.headrace.ingest.parallel.Batches;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.IssueSearch;
import io.headrace.jira.search.Selection;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;

/**
 * One search for the issues by which a count differs from what was listed. It halves and counts until listing is the
 * cheaper way, and brings the listed issues up to date with each listing. Costs are in counts.
 *
 * <p>It follows many branches at once while they lead to issues, and otherwise one, so a wrong count wastes little.
 */
final class Bisection {
    /** About what it costs to find one issue in a range that takes three pages to list. */
    private static final int COUNTS_AN_ISSUE = 3;

    /** Where rows cost points, a count that is far off must not buy one huge listing. */
    private static final int MOST_METERED_ROWS = 5000;

    private static final int METERED_ROWS_A_COUNT = 12;
    private static final int MOST_IDS_IN_A_QUERY = 1000;

    private static final int MOST_BRANCHES = 12;
    private static final int WIDENING = 4;

    private final ListedIssues listed;
    private final Jql filter;
    private final IssueSearch search;
    private final boolean metered;
    private final Changes changes;
    private final long allowance;
    private final Deque<Runnable> pending = new ConcurrentLinkedDeque<>();
    private int branches;
    private long spent;
    private long wasted;

    /** @param allowance what may be spent in vain before the search is given up */
    Bisection(ListedIssues listed, Jql filter, IssueSearch search, boolean metered, Changes changes, long allowance) {
        this.listed = listed;
        this.filter = filter;
        this.search = search;
        this.metered = metered;
        this.changes = changes;
        this.allowance = allowance;
        this.branches = allowance > Allowance.MOST / 2 ? MOST_BRANCHES : 1;
    }

    /** What was spent on counts and listings that led to nothing. */
    synchronized long wasted() {
        return wasted + spent;
    }

    /** @param shortfall by how many Jira's count of these ranges is too low; negative if it is too high */
    void search(List<CreationRange> ranges, long shortfall, Workers workers) {
        follow(ranges, shortfall);
        while (!pending.isEmpty() && maySpend()) {
            workers.runAll(nextBranches());
        }
    }

    private void follow(List<CreationRange> ranges, long shortfall) {
        if (shortfall != 0) {
            pending.push(() -> narrow(ranges, shortfall));
        }
    }

    private synchronized List<Runnable> nextBranches() {
        return Stream.generate(pending::poll)
                .limit(Math.min(branches, pending.size()))
                .toList();
    }

    private void narrow(List<CreationRange> ranges, long shortfall) {
        if (isCheapToList(CreationRange.size(ranges), shortfall)
                || (ranges.size() == 1 && (!metered || shortfall < 0))) {
            list(ranges);
        } else if (ranges.size() == 1) {
            narrowByIds(ranges.get(0), ranges.get(0).ids().toList(), shortfall);
        } else {
            List<CreationRange> older = ranges.subList(0, ranges.size() / 2);
            long ofOlder = CreationRange.size(older)
                    - count(CreationRange.narrow(filter, older))
                            .orElseThrow(() -> new BrokenReply("Jira does not count the issues"));
            long ofNewer = shortfall - ofOlder;
            // If the older half lacks more than the whole did, more have gone since.
            follow(ranges.subList(older.size(), ranges.size()), shortfall > 0 ? Math.max(0, ofNewer) : ofNewer);
            follow(older, ofOlder);
        }
    }

    /** Goes on where dates cannot, as among the issues of one import. */
    private void narrowByIds(CreationRange range, List<Long> ids, long shortfall) {
        Jql jql = CreationRange.narrow(filter, List.of(range));
        if (ids.size() <= MOST_IDS_IN_A_QUERY && isCheapToList(ids.size(), shortfall)) {
            // Search may refuse a whole query for one id that does not exist.
            List<Long> existing =
                    FoundIssue.ids(search.fetch(ids, Selection.DATES).issues());
            IdSet shown = existing.isEmpty()
                    ? new IdSet()
                    : listing(jql.and(Jql.idIn(existing))).ids();
            settle(removeUnlisted(range, ids, shown));
            return;
        }
        long before = range.ids().size();
        List<List<Long>> parts = Batches.of(ids, Math.max(1, Math.min(MOST_IDS_IN_A_QUERY, (ids.size() + 1) / 2)));
        for (int index = parts.size() - 1; index >= 0; index--) {
            List<Long> part = parts.get(index);
            pending.push(() -> {
                if (before - range.ids().size() < shortfall) {
                    long lacking = part.size() - count(jql.and(Jql.idIn(part))).orElse(part.size() - 1L);
                    if (lacking > 0) {
                        narrowByIds(range, part, Math.min(lacking, part.size()));
                    }
                }
            });
        }
    }

    private void list(List<CreationRange> ranges) {
        Listing listing = listing(CreationRange.narrow(filter, ranges));
        IdSet known = new IdSet();
        boolean found = false;
        for (CreationRange range : ranges) {
            List<Long> ids = range.ids().toList();
            ids.forEach(known::add);
            found |= removeUnlisted(range, ids, listing.ids());
        }
        Map<Long, Instant> unknown = listing.minutesOf(
                listing.ids().toList().stream()
                        .filter(id -> !known.contains(id))
                        .toList(),
                search);
        place(unknown);
        settle(found || !unknown.isEmpty());
    }

    private synchronized void place(Map<Long, Instant> unknown) {
        unknown.forEach(listed::place);
        unknown.keySet().forEach(changes::came);
    }

    private synchronized boolean removeUnlisted(CreationRange range, List<Long> ids, IdSet shown) {
        List<Long> unlisted = ids.stream().filter(id -> !shown.contains(id)).toList();
        for (long id : unlisted) {
            listed.remove(id, range);
            changes.went(id);
        }
        return !unlisted.isEmpty();
    }

    private synchronized boolean maySpend() {
        return wasted <= allowance;
    }

    private synchronized void spend(long counts) {
        spent += counts;
    }

    private synchronized void settle(boolean found) {
        branches = found ? Math.min(MOST_BRANCHES, branches * WIDENING) : 1;
        wasted += found ? 0 : spent;
        spent = 0;
    }

    private boolean isCheapToList(long issues, long shortfall) {
        return issues <= COUNTS_AN_ISSUE * Math.abs(shortfall) * rowsACount()
                && (!metered || issues <= MOST_METERED_ROWS);
    }

    private long rowsACount() {
        return metered ? METERED_ROWS_A_COUNT : search.idsListedPerRequest();
    }

    private OptionalLong count(Jql jql) {
        spend(1);
        return search.count(jql);
    }

    private Listing listing(Jql jql) {
        Listing listing = new Listing();
        search.list(jql, Selection.IDS, page -> page.forEach(listing::add));
        spend(1 + listing.ids().size() / rowsACount());
        return listing;
    }
}
