package io.headrace.jira.sync;

import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.ledger.Entry;
import io.headrace.jira.ledger.Entry.Mark;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/**
 * One pass over a query: list its ids, compare their dates with the ledger, and read what differs. The three overlap,
 * and the listing waits whenever the workers are busy, so memory does not grow with the site.
 */
final class Sweep {
    /** A request that takes longer than this was waiting out a fault, which cost Jira no work. */
    private static final long SLOWEST_MILLIS = 10_000;

    private final SyncState state;
    private final Lane lane;
    private final LongPredicate dueForRefresh;
    private final Reader reader;
    private final Workers.Group steps;
    private final IdSet listed = new IdSet();
    private final List<Long> toCompare = new ArrayList<>();
    private final BlockingQueue<Long> toRead = new LinkedBlockingQueue<>();
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong comparingMillis = new AtomicLong();

    /**
     * What a finished sweep saw and cost.
     *
     * @param listed the ids of every share
     * @param comparing the time of the requests that only checked dates, as if made one after another
     */
    record Outcome(IdSet listed, Duration comparing) {}

    Sweep(SyncState state, Lane lane) {
        this(state, lane, id -> false);
    }

    Sweep(SyncState state, Lane lane, LongPredicate dueForRefresh) {
        this.state = state;
        this.lane = lane;
        this.dueForRefresh = dueForRefresh;
        this.reader = new Reader(state, lane);
        this.steps = lane.batches().newGroup();
    }

    /** Where every listed issue costs points, the listing brings the dates, since asking twice would cost twice. */
    Outcome over(Jql jql) {
        return over(jql, lane.jira().site().metered() ? Selection.DATES : Selection.IDS);
    }

    /** For the same reason, a first load lists whole issues there. */
    Outcome load(Jql jql) {
        boolean whole = lane.jira().site().metered() && state.ledger().bytes() == 0;
        return whole ? over(jql, reader.selection()) : over(jql);
    }

    void readEach(List<Long> ids) {
        ids.forEach(id -> start(1, () -> reader.read(List.of(id))));
        finish();
    }

    /** How many of this share's issues have been dealt with. Safe for any thread. */
    long done() {
        return done.get();
    }

    private Outcome over(Jql jql, Selection selection) {
        boolean whole = !selection.equals(Selection.IDS) && !selection.equals(Selection.DATES);
        lane.search().list(state.scope().narrow(jql), selection, page -> {
            List<FoundIssue> own = page.stream()
                    .filter(issue ->
                            listed.add(issue.id()) && state.scope().share().owns(issue.id()))
                    .toList();
            if (whole) {
                start(own.size(), () -> reader.adopt(own));
            } else {
                own.forEach(this::sort);
                startComparing(false);
                startReading(false);
            }
        });
        finish();
        return new Outcome(listed, Duration.ofMillis(comparingMillis.get()));
    }

    private void finish() {
        startComparing(true);
        startReading(true);
        steps.await();
        startReading(true);
        steps.await();
        reader.finish();
    }

    private void sort(FoundIssue issue) {
        Optional<Entry> entry = state.ledger().find(issue.id());
        if (entry.filter(Sweep::isSettled).isEmpty()) {
            toRead.add(issue.id());
        } else if (!state.outputs().followsEdits()) {
            done.incrementAndGet();
        } else if (dueForRefresh.test(issue.id())) {
            toRead.add(issue.id());
        } else if (issue.isDated()) {
            compare(issue);
        } else {
            toCompare.add(issue.id());
        }
    }

    private static boolean isSettled(Entry entry) {
        return entry.marks().stream().allMatch(mark -> mark == Mark.SPILLED);
    }

    private void compare(FoundIssue issue) {
        if (state.ledger().find(issue.id()).map(Entry::updated).equals(Optional.of(issue.updated()))) {
            done.incrementAndGet();
        } else {
            toRead.add(issue.id());
        }
    }

    private void startComparing(boolean all) {
        int size = lane.search().batchLimit(Selection.DATES);
        while (toCompare.size() >= (all ? 1 : size)) {
            List<Long> first = toCompare.subList(0, Math.min(size, toCompare.size()));
            List<Long> ids = List.copyOf(first);
            first.clear();
            steps.start(() -> {
                Instant start = lane.jira().now();
                Fetched dated = lane.search().fetch(ids, Selection.DATES);
                comparingMillis.addAndGet(
                        Math.min(Duration.between(start, lane.jira().now()).toMillis(), SLOWEST_MILLIS));
                dated.issues().forEach(this::compare);
                toRead.addAll(dated.unreadable().keySet());
            });
        }
    }

    private void startReading(boolean all) {
        while (!toRead.isEmpty()) {
            int size = state.batchSize()
                    .upTo(Math.min(
                            state.settings().mostIssuesPerRequest(),
                            lane.search().batchLimit(reader.selection())));
            if (!all && toRead.size() < size) {
                return;
            }
            List<Long> ids = new ArrayList<>();
            toRead.drainTo(ids, size);
            start(ids.size(), () -> reader.read(ids));
        }
    }

    private void start(int issues, Runnable step) {
        steps.start(() -> {
            step.run();
            done.addAndGet(issues);
        });
    }
}
