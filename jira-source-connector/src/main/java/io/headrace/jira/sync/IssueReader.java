package io.headrace.jira.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;

import io.headrace.ingest.parallel.Batches;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FilterCheck;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Gap;
import io.headrace.jira.search.Histories;
import io.headrace.jira.search.Overflow;
import io.headrace.jira.search.Selection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads batches of issues whole and hands them to the mirror. Thread-safe; call {@link #finish} at the end. */
final class IssueReader {
    /** Entries of long lists that a worker reads before it sends them. Each takes a few kilobytes of heap. */
    private static final int ENTRIES_AT_ONCE = 5000;

    private final Lane lane;
    private final IssueFetcher fetcher;
    private final Scope scope;
    private final IssueWriter writer;
    private final UnreadableIssues unreadable;

    /** Long histories are few, so their issues wait for company and share one request. */
    private final List<Waiting> waitingForHistory = new ArrayList<>();

    private record Waiting(Claims.Claim claim, FoundIssue issue, IssueFilter filter, Instant readAt) {}

    IssueReader(Lane lane, IssueFetcher fetcher, Scope scope, IssueWriter writer, UnreadableIssues unreadable) {
        this.lane = lane;
        this.fetcher = fetcher;
        this.scope = scope;
        this.writer = writer;
        this.unreadable = unreadable;
    }

    Lane lane() {
        return lane;
    }

    Scope scope() {
        return scope;
    }

    IssueWriter writer() {
        return writer;
    }

    UnreadableIssues unreadable() {
        return unreadable;
    }

    int batchSize() {
        return fetcher.batchSize(lane.search());
    }

    Selection selection() {
        return fetcher.fields().selection();
    }

    void read(List<Long> ids, IssueFilter filter) {
        read(ids, filter, claimed -> lane.search().fetch(claimed, selection()));
    }

    /** Takes issues that a listing brought whole. */
    void adopt(List<FoundIssue> issues, IssueFilter filter) {
        read(
                FoundIssue.ids(issues),
                filter,
                claimed -> Fetched.of(issues.stream()
                        .filter(issue -> claimed.contains(issue.id()))
                        .toList()));
    }

    void finish() {
        completeHistories(true);
    }

    /** Lets go of the issues that wait, after a pass that failed. */
    void abandon() {
        release(unpark(true));
    }

    private void read(List<Long> ids, IssueFilter filter, Function<List<Long>, Fetched> fetch) {
        Claims.Claim claim =
                lane.live() ? writer.claims().claim(ids) : writer.claims().claimFree(ids);
        try {
            Instant readAt = lane.jira().now();
            Overflow overflow =
                    new Overflow(lane.jira(), lane.followUps(), fetcher.fields().needs());
            Fetched fetched = fetch.apply(claim.ids());
            fetcher.learnFrom(fetched);
            Batch batch = new Batch(overflow);
            batch.takeCurrent(claim.ids(), fetched);
            claim.ids().stream().filter(id -> !batch.answered.contains(id)).forEach(unreadable::forget);
            send(claim, withinFilter(batch.whole, filter), readAt);
            for (List<FoundIssue> some : Batches.weighing(batch.incomplete, overflow::listEntries, ENTRIES_AT_ONCE)) {
                overflow.completeLists(some);
                Map<Boolean, List<FoundIssue>> byLack = some.stream().collect(partitioningBy(overflow::lacksHistory));
                byLack.getOrDefault(true, List.of())
                        .forEach(
                                issue -> park(new Waiting(claim.splitOff(List.of(issue.id())), issue, filter, readAt)));
                send(claim, withinFilter(render(byLack.getOrDefault(false, List.of())), filter), readAt);
                completeHistories(false);
            }
        } finally {
            claim.release();
        }
    }

    private synchronized void park(Waiting issue) {
        waitingForHistory.add(issue);
    }

    /** Takes the groups that are full, or all. */
    private synchronized List<List<Waiting>> unpark(boolean all) {
        List<List<Waiting>> groups = Batches.weighing(
                List.copyOf(waitingForHistory), waiting -> Histories.entries(waiting.issue()), ENTRIES_AT_ONCE);
        waitingForHistory.clear();
        if (!all && !groups.isEmpty()) {
            waitingForHistory.addAll(groups.remove(groups.size() - 1));
        }
        return groups;
    }

    private void completeHistories(boolean all) {
        List<List<Waiting>> groups = unpark(all);
        try {
            for (List<Waiting> group : groups) {
                List<FoundIssue> issues = group.stream().map(Waiting::issue).toList();
                new Histories(lane.jira()).complete(issues);
                List<RenderedIssue> rendered =
                        withinFilter(render(issues), group.get(group.size() - 1).filter());
                Map<Long, Waiting> latest = group.stream()
                        .collect(toMap(waiting -> waiting.issue().id(), waiting -> waiting, (first, later) -> later));
                for (RenderedIssue issue : rendered) {
                    Waiting waiting = requireNonNull(latest.get(issue.id()));
                    send(waiting.claim(), List.of(issue), waiting.readAt());
                }
            }
        } finally {
            release(groups);
        }
    }

    private static void release(List<List<Waiting>> groups) {
        groups.forEach(group -> group.forEach(waiting -> waiting.claim().release()));
    }

    private List<RenderedIssue> render(List<FoundIssue> issues) {
        return fetcher.render(issues.stream().filter(this::isSafeToSend));
    }

    /** A restricted comment that was not read may be all that says a file is to be withheld. */
    private boolean isSafeToSend(FoundIssue issue) {
        String problem = issue.gaps().getOrDefault(Gap.COMMENTS, issue.gaps().get(Gap.WORKLOGS));
        if (problem != null && writer.outputs().withholds()) {
            unreadable.unreadable(issue.id(), problem);
            return false;
        }
        return true;
    }

    /** Keeps the issues of which search shows that very version within the filter. */
    private List<RenderedIssue> withinFilter(List<RenderedIssue> issues, IssueFilter filter) {
        Map<Long, Instant> doubtful = issues.stream()
                .filter(issue -> !filter.takesAllOf(issue.family().projectKey()))
                .collect(toMap(RenderedIssue::id, RenderedIssue::updated, (first, later) -> later));
        if (doubtful.isEmpty()) {
            return issues;
        }
        Map<Long, Instant> matching = new FilterCheck(lane.jira(), lane.search()).matching(filter.jql(), doubtful);
        List<RenderedIssue> within = new ArrayList<>();
        for (RenderedIssue issue : issues) {
            if (!doubtful.containsKey(issue.id()) || issue.updated().equals(matching.get(issue.id()))) {
                within.add(issue);
            } else if (matching.containsKey(issue.id())) {
                unreadable.postpone(issue.id());
            } else {
                unreadable.forget(issue.id());
            }
        }
        return within;
    }

    private void send(Claims.Claim claim, List<RenderedIssue> issues, Instant readAt) {
        writer.send(claim, issues, readAt, lane.live()).forEach((id, problems) -> {
            if (problems.isEmpty()) {
                unreadable.forget(id);
            } else {
                unreadable.incomplete(id, String.join("; ", problems));
            }
        });
    }

    /** What one batch has brought. Each issue is rendered before the next is parsed, while it is in the cache. */
    private final class Batch {
        private final Overflow overflow;
        private final List<RenderedIssue> whole = new ArrayList<>();
        private final List<FoundIssue> incomplete = new ArrayList<>();

        /** The issues that were taken or that failed. The others are gone, or outside the dates. */
        private final Set<Long> answered = new HashSet<>();

        Batch(Overflow overflow) {
            this.overflow = overflow;
        }

        /**
         * Asks Jira's database about what its index may have got wrong: an issue that was listed and then not found, or
         * a version older than the one sent, which is true only after a restore.
         */
        void takeCurrent(List<Long> ids, Fetched fetched) {
            Set<Long> doubtful = new LinkedHashSet<>(ids);
            doubtful.removeAll(fetched.unreadable().keySet());
            take(fetched, issue -> !isOlderThanSent(issue) && doubtful.remove(issue.id()));
            doubtful.forEach(id -> take(lane.search().fetchStored(id, selection()), issue -> true));
        }

        private void take(Fetched fetched, Predicate<FoundIssue> trusted) {
            fetched.unreadable().forEach(unreadable::unreadable);
            answered.addAll(fetched.unreadable().keySet());
            whole.addAll(fetcher.render(fetched.issues().stream().mapMulti((issue, ready) -> {
                if (!trusted.test(issue) || !scope.admits(issue.updated())) {
                    issue.discard();
                    return;
                }
                answered.add(issue.id());
                if (overflow.isWhole(issue)) {
                    ready.accept(issue);
                } else {
                    incomplete.add(issue);
                }
            })));
        }

        private boolean isOlderThanSent(FoundIssue issue) {
            return writer.entry(issue.id())
                    .filter(sent -> sent.updated().isAfter(issue.updated()))
                    .isPresent();
        }
    }
}
