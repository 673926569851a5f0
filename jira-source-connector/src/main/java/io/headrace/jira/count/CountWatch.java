package io.headrace.jira.count;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.Jira;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.search.IssueSearch;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the issues after each poll, and finds out which they are when the count differs from what was listed. A count
 * lags and may be inexact, so searches that find nothing draw on an allowance.
 */
public final class CountWatch {
    /** More issues than this at once are not urgent work. */
    public static final int FEW = 100;

    private final Jira jira;
    private final Workers workers;
    private final IssueSearch urgent;
    private final IssueSearch unhurried;
    private final RunFilter filters;
    private final UnaryOperator<Jql> scope;
    private final Allowance allowance;
    private final StoredListing stored;
    private final Listener listener;
    private final Changes changes = new Changes();
    private final Queue<Poll> polls = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Baseline> offered = new AtomicReference<>();

    /** Rises with each search, so that a count from before its end is not believed. */
    private final AtomicLong searches = new AtomicLong();

    private volatile @Nullable String identity;
    private @Nullable ListedIssues listed;
    private Instant cutoff = Instant.MIN;
    private long lastShortfall;
    private long lastEntered;

    /** Acts on what was found. The ids are those of every task. */
    public interface Listener {
        /**
         * Search no longer shows these.
         *
         * @return those to be told of again
         */
        Set<Long> missing(List<Long> ids, long remaining, IssueFilter filter);

        /** So many went at once that the guard must judge all that search still shows. */
        void vanished(IdSet remaining, IssueFilter filter);

        /** Search shows these, and did not. */
        void appeared(List<Long> ids, IssueFilter filter);
    }

    private record Baseline(Listing listing, String identity) {}

    private record Poll(IssueFilter filter, Listing listing, Instant cutoff, OptionalLong count, long searches) {}

    /** @param scope limits a query to the dates that the connector reads */
    public CountWatch(
            Jira jira,
            Workers workers,
            RunFilter filters,
            UnaryOperator<Jql> scope,
            InstantSource clock,
            StoredListing stored,
            Listener listener) {
        this.jira = jira;
        this.workers = workers;
        this.urgent = new IssueSearch(jira.urgent());
        this.unhurried = new IssueSearch(jira);
        this.filters = filters;
        this.scope = scope;
        this.allowance = new Allowance(clock);
        this.stored = stored;
        this.listener = listener;
        String query = query();
        listed = stored.read(query).orElse(null);
        identity = listed == null ? null : query;
    }

    /** Takes a listing of the whole filter that is about to begin, to compare with once it is complete. */
    public void startFrom(Listing listing) {
        offered.set(new Baseline(listing, query()));
    }

    /**
     * Counts, as soon after a poll as can be. Call it from one thread.
     *
     * @param listing all that was updated from that time on
     */
    public void afterPoll(IssueFilter filter, Instant from, Listing listing) {
        Baseline next = offered.get();
        String known = next != null && next.listing.isComplete() ? next.identity : identity;
        if (!query().equals(known)) {
            return;
        }
        cutoff = Collections.max(List.of(cutoff, from.truncatedTo(ChronoUnit.MINUTES)));
        long search = searches.get();
        OptionalLong count = allowance.left() < 0
                ? OptionalLong.empty()
                : urgent.count(scope.apply(filter.jql()).createdBefore(cutoff));
        polls.add(new Poll(filter, listing, cutoff, count, search));
    }

    /**
     * Acts on the polls since the last call, if there were any. Call it from one thread, which no poll waits for.
     *
     * @param runner runs that work, and deals with its failure
     */
    public void step(Consumer<Runnable> runner) {
        List<Poll> due =
                Stream.generate(polls::poll).takeWhile(Objects::nonNull).toList();
        if (!due.isEmpty()) {
            runner.accept(() -> actOn(due));
        }
    }

    private void actOn(List<Poll> due) {
        ListedIssues issues = current();
        if (issues == null) {
            return;
        }
        long entered = due.stream().mapToLong(poll -> takeIn(poll, issues)).sum();
        Poll poll = due.get(due.size() - 1);
        long shortfall = poll.count.isPresent() && poll.searches == searches.get()
                ? CreationRange.size(issues.counted()) - poll.count.getAsLong()
                : 0;
        // Issues that have just entered the filter may not be counted yet, nor those that just went discounted.
        boolean believed = shortfall > entered + lastEntered || shortfall * lastShortfall > 0;
        lastEntered = entered;
        lastShortfall = believed ? 0 : shortfall;
        if (believed) {
            search(issues, poll.filter, shortfall);
        }
        changes.report(listener, poll.filter, issues.all(), shortfall);
        stored.saveIfDue(issues, requireNonNull(identity));
    }

    /** Changes when a person changes what is read. */
    private String query() {
        return filters.identity() + " " + scope.apply(Jql.all());
    }

    private @Nullable ListedIssues current() {
        Baseline next = offered.get();
        if (next != null && next.listing.isComplete()) {
            listed = new ListedIssues(next.listing.byCreation(urgent));
            identity = next.identity;
            offered.compareAndSet(next, null);
            allowance.refill();
            lastShortfall = 0;
        }
        return listed;
    }

    /** Returns how many issues came that are old enough to be counted. */
    private long takeIn(Poll poll, ListedIssues issues) {
        List<Long> unplaced = issues.unplaced(poll.listing.ids(), poll.cutoff);
        Map<Long, Instant> minutes = poll.listing.minutesOf(unplaced, urgent);
        List<Long> came = minutes.keySet().stream()
                .filter(id -> !issues.all().contains(id))
                .toList();
        came.forEach(changes::came);
        issues.countUpTo(poll.cutoff);
        minutes.forEach(issues::place);
        for (long id : issues.newestOutside(poll.listing.ids())) {
            issues.remove(id);
            changes.went(id);
        }
        return came.stream().filter(id -> poll.cutoff.isAfter(minutes.get(id))).count();
    }

    private void search(ListedIssues issues, IssueFilter filter, long shortfall) {
        Bisection bisection = new Bisection(
                issues,
                scope.apply(filter.jql()),
                Math.abs(shortfall) > FEW ? unhurried : urgent,
                jira.site().metered(),
                changes,
                allowance.left());
        try {
            bisection.search(issues.counted(), shortfall, workers);
        } finally {
            searches.incrementAndGet();
            allowance.spend(bisection.wasted());
        }
    }
}
