package io.headrace.jira.sync;

import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.count.IdSet;
import io.headrace.jira.count.Listing;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Selection;
import io.headrace.mirror.ledger.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/**
 * One pass over a query: list its ids, compare their dates with the ledger, and read what differs. The three overlap.
 * The listing runs ahead, so that new issues are marked in the ledger long before they are read.
 */
final class Sweep {
    /** A request that takes longer than this was waiting out a fault, which cost Jira no work. */
    private static final long SLOWEST_MILLIS = 10_000;

    private final IssueReader reader;
    private final IssueWriter writer;
    private final Lane lane;
    private final IssueFilter filter;
    private final LongPredicate dueForRefresh;
    private final Workers.Group steps;
    private final Listing listed = new Listing();
    private final IdSet toCompare = new IdSet();
    private final IdSet toRead = new IdSet();
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicInteger comparing = new AtomicInteger();
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong comparingMillis = new AtomicLong();
    private volatile boolean listing = true;
    private volatile boolean over;

    /**
     * What a finished sweep saw and cost.
     *
     * @param listed the ids of every share
     * @param comparing the time of the requests that only checked dates, as if made one after another
     */
    record Outcome(IdSet listed, Duration comparing) {}

    Sweep(IssueReader reader, IssueFilter filter) {
        this(reader, filter, id -> false);
    }

    Sweep(IssueReader reader, IssueFilter filter, LongPredicate dueForRefresh) {
        this.filter = filter;
        this.reader = reader;
        this.writer = reader.writer();
        this.lane = reader.lane();
        this.dueForRefresh = dueForRefresh;
        this.steps = lane.batches().newGroup();
    }

    /** Where every listed issue costs points, the listing brings the dates, since asking twice would cost twice. */
    Outcome over(Jql jql) {
        return over(jql, lane.jira().site().metered() ? Selection.DATES : Selection.IDS);
    }

    /** Where every listed issue costs points, a first load has the listing bring whole issues. */
    Outcome load(Jql jql) {
        if (writer.mirror().ledger().bytes() > 0) {
            return over(jql);
        }
        if (lane.jira().site().metered()) {
            return over(jql, reader.selection());
        }
        // The first batch needs the site's fields, which can be fetched while the first ids are listed.
        steps.start(reader::selection);
        return over(jql);
    }

    void readEach(List<Long> ids) {
        ids.forEach(id -> steps.start(() -> reader.read(List.of(id), filter)));
        steps.await();
        reader.finish();
    }

    /** Reads issues that some other listing has shown. */
    void read(List<Long> ids) {
        try {
            enqueue(ids);
            drain();
        } finally {
            end();
        }
    }

    /** What this sweep lists, of every share. */
    Listing listing() {
        return listed;
    }

    /** How many of this share's issues have been dealt with. Safe for any thread. */
    long done() {
        return done.get();
    }

    private Outcome over(Jql jql, Selection selection) {
        boolean whole = !selection.equals(Selection.IDS) && !selection.equals(Selection.DATES);
        try {
            lane.search().list(reader.scope().narrow(jql), selection, page -> {
                List<FoundIssue> own = page.stream()
                        .filter(issue ->
                                listed.add(issue) && reader.scope().share().owns(issue.id()))
                        .toList();
                if (whole) {
                    steps.start(() -> {
                        reader.adopt(own, filter);
                        done.addAndGet(own.size());
                    });
                } else {
                    enqueue(own.stream()
                            .filter(this::mustRead)
                            .map(FoundIssue::id)
                            .toList());
                    startWorkers();
                }
            });
            listed.complete();
            drain();
        } finally {
            end();
        }
        return new Outcome(listed.ids(), Duration.ofMillis(comparingMillis.get()));
    }

    private void drain() {
        listing = false;
        do {
            startWorkers();
            steps.await();
        } while (toCompare.size() + toRead.size() > 0);
        reader.finish();
    }

    private void end() {
        over = true;
        reader.abandon();
    }

    private void enqueue(List<Long> ids) {
        writer.expect(ids);
        ids.forEach(toRead::add);
    }

    /** False also if its date has yet to be fetched. */
    private boolean mustRead(FoundIssue issue) {
        Optional<Entry> entry = writer.entry(issue.id());
        boolean follows = writer.outputs().followsEdits();
        // An incomplete issue is tried again at its own pace, unless it is edited.
        boolean settled = entry.filter(writer.mirror()::isSettled).isPresent()
                || (entry.filter(Entry::isKnown).isPresent()
                        && reader.unreadable().isIncomplete(issue.id()));
        if (!settled || (follows && dueForRefresh.test(issue.id()))) {
            return true;
        }
        if (follows && !issue.isDated()) {
            toCompare.add(issue.id());
            return false;
        }
        boolean differs = follows && differs(issue);
        done.addAndGet(differs ? 0 : 1);
        return differs;
    }

    private boolean differs(FoundIssue issue) {
        return !writer.entry(issue.id()).map(Entry::updated).equals(Optional.of(issue.updated()));
    }

    /** Never blocks the listing: each worker goes on to the next batch by itself. */
    private void startWorkers() {
        while (busy.get() < lane.width()) {
            Optional<Runnable> first = nextBatch();
            if (first.isEmpty()) {
                return;
            }
            busy.incrementAndGet();
            steps.start(() -> work(first));
        }
    }

    private void work(Optional<Runnable> first) {
        try {
            for (Optional<Runnable> batch = first;
                    batch.isPresent();
                    batch = over || steps.hasFailed() ? Optional.empty() : nextBatch()) {
                batch.get().run();
            }
        } finally {
            busy.decrementAndGet();
        }
    }

    /** Only full batches, until nothing can add to them. */
    private Optional<Runnable> nextBatch() {
        if (toRead.size() + toCompare.size() == 0) {
            return Optional.empty();
        }
        int dates = lane.search().batchLimit(Selection.DATES);
        List<Long> compared = toCompare.take(listing ? dates : 1, dates);
        if (!compared.isEmpty()) {
            comparing.incrementAndGet();
            return Optional.of(() -> compare(compared));
        }
        int size = toRead.size() == 0 ? 1 : reader.batchSize();
        List<Long> read = toRead.take(listing || comparing.get() > 0 ? size : 1, size);
        return Optional.of(read).filter(ids -> !ids.isEmpty()).map(ids -> () -> {
            reader.read(ids, filter);
            done.addAndGet(ids.size());
        });
    }

    private void compare(List<Long> ids) {
        long start = lane.clock().millis();
        Fetched dated = lane.search().fetch(ids, Selection.DATES);
        comparingMillis.addAndGet(Math.min(lane.clock().millis() - start, SLOWEST_MILLIS));
        List<Long> changed = new ArrayList<>(dated.unreadable().keySet());
        dated.issues().stream().filter(this::differs).forEach(issue -> changed.add(issue.id()));
        changed.forEach(toRead::add);
        done.addAndGet(ids.size() - changed.size());
        comparing.decrementAndGet();
    }
}
