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
import io.headrace.jira.sync.LongHistories.Waiting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads batches of issues whole and hands them to the mirror. Thread-safe; call {@link #finish} at the end. */
final class IssueReader {

    private final Lane lane;
    private final IssueFetcher fetcher;
    private final Scope scope;
    private final IssueWriter writer;
    private final UnreadableIssues unreadable;
    private final SlowIssues slow;

    /** Whether this reader has one slow issue to itself. */
    private final boolean apart;

    private final LongHistories longHistories = new LongHistories();

    IssueReader(
            Lane lane,
            IssueFetcher fetcher,
            Scope scope,
            IssueWriter writer,
            UnreadableIssues unreadable,
            SlowIssues slow) {
        this(lane, fetcher, scope, writer, unreadable, slow, false);
    }

    private IssueReader(
            Lane lane,
            IssueFetcher fetcher,
            Scope scope,
            IssueWriter writer,
            UnreadableIssues unreadable,
            SlowIssues slow,
            boolean apart) {
        this.slow = slow;
        this.apart = apart;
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
        List<Long> own = ids.stream()
                .filter(id -> !handsOver() || !slow.takeIfKnown(id, filter))
                .toList();
        if (!own.isEmpty()) {
            read(own, filter, claimed -> lane.search().fetch(claimed, selection()));
        }
    }

    /** Reads a slow issue to its end, in another lane. */
    void readApart(Lane other, long id, IssueFilter filter) {
        new IssueReader(other, fetcher, scope, writer, unreadable, slow, true).read(List.of(id), filter);
    }

    /** A poll must not wait for any one issue. */
    private boolean handsOver() {
        return lane.live() && !apart;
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
        longHistories.take(true, this::completeHistories);
    }

    /** Lets go of the issues that wait, after a pass that failed. */
    void abandon() {
        longHistories.take(true, group -> {});
    }

    private void read(List<Long> ids, IssueFilter filter, Function<List<Long>, Fetched> fetch) {
        Claims.Claim claim =
                lane.live() ? writer.claims().claim(ids) : writer.claims().claimFree(ids);
        try {
            Instant readAt = lane.jira().now();
            Overflow overflow = overflow();
            Fetched fetched = fetch.apply(claim.ids());
            fetcher.learnFrom(fetched);
            ObjIntConsumer<FoundIssue> awaitHistory = (issue, entries) ->
                    longHistories.add(new Waiting(claim.splitOff(List.of(issue.id())), issue, entries, filter, readAt));
            Batch batch = new Batch(overflow, filter, awaitHistory);
            batch.takeCurrent(claim.ids(), fetched);
            claim.ids().stream().filter(id -> !batch.answered.contains(id)).forEach(unreadable::forget);
            send(claim, withinFilter(batch.takeWhole(), filter), readAt, filter);
            for (List<FoundIssue> some :
                    Batches.weighing(batch.lackingLists, overflow::listEntries, SlowIssues.ENTRIES_AT_ONCE)) {
                overflow.completeLists(some);
                Map<Boolean, List<FoundIssue>> byLack = some.stream().collect(partitioningBy(overflow::lacksHistory));
                byLack.getOrDefault(true, List.of())
                        .forEach(issue -> awaitHistory.accept(issue, Histories.entries(issue)));
                send(claim, withinFilter(render(byLack.getOrDefault(false, List.of())), filter), readAt, filter);
                longHistories.take(false, this::completeHistories);
            }
            longHistories.take(false, this::completeHistories);
            batch.lengthy.forEach(issue -> completeAlone(claim, issue, overflow, filter, readAt));
        } finally {
            claim.release();
        }
    }

    /**
     * A busy issue may be edited again before its lists are read, and search then never shows the version that was
     * fetched. So that version is checked first, and afterwards any later one will do.
     */
    private void completeAlone(
            Claims.Claim claim, FoundIssue issue, Overflow overflow, IssueFilter filter, Instant readAt) {
        Map<Long, Instant> doubtful =
                filter.takesAllOf(issue.projectKey()) ? Map.of() : Map.of(issue.id(), issue.updated());
        if (!outsideFilter(doubtful, filter, Instant::equals).isEmpty()) {
            return;
        }
        overflow.completeLists(List.of(issue));
        if (overflow.lacksHistory(issue)) {
            overflow.completeHistories(List.of(issue));
        }
        slow.note(issue.id(), overflow.allEntries(issue));
        List<RenderedIssue> rendered = render(List.of(issue));
        if (!rendered.isEmpty()
                && outsideFilter(doubtful, filter, (fetched, shown) -> !shown.isBefore(fetched))
                        .isEmpty()) {
            send(claim, rendered, readAt, filter);
        }
    }

    private Overflow overflow() {
        return new Overflow(lane.jira(), lane.followUps(), fetcher.fields().needs());
    }

    private void completeHistories(List<Waiting> group) {
        List<FoundIssue> issues = group.stream().map(Waiting::issue).toList();
        overflow().completeHistories(issues);
        List<RenderedIssue> rendered =
                withinFilter(render(issues), group.get(group.size() - 1).filter());
        Map<Long, Waiting> latest = group.stream()
                .collect(toMap(waiting -> waiting.issue().id(), waiting -> waiting, (first, later) -> later));
        for (RenderedIssue issue : rendered) {
            Waiting waiting = requireNonNull(latest.get(issue.id()));
            send(waiting.claim(), List.of(issue), waiting.readAt(), waiting.filter());
        }
    }

    private List<RenderedIssue> render(List<FoundIssue> issues) {
        return fetcher.render(issues.stream().filter(this::isSafeToSend), lane.processors()::atOnce);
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
        Set<Long> outside = outsideFilter(doubtful, filter, Instant::equals);
        return issues.stream().filter(issue -> !outside.contains(issue.id())).toList();
    }

    /** @param accepted takes the date that was fetched, and the one at which search shows the issue within the filter */
    private Set<Long> outsideFilter(
            Map<Long, Instant> fetched, IssueFilter filter, BiPredicate<Instant, Instant> accepted) {
        if (fetched.isEmpty()) {
            return Set.of();
        }
        Map<Long, Instant> matching = new FilterCheck(lane.jira(), lane.search()).matching(filter.jql(), fetched);
        Set<Long> outside = new HashSet<>();
        fetched.forEach((id, updated) -> {
            Instant shown = matching.get(id);
            if (shown == null) {
                outside.add(id);
                unreadable.forget(id);
            } else if (!accepted.test(updated, shown)) {
                outside.add(id);
                unreadable.postpone(id);
            }
        });
        return outside;
    }

    private void send(Claims.Claim claim, List<RenderedIssue> issues, Instant readAt, IssueFilter filter) {
        List<RenderedIssue> quick = new ArrayList<>();
        for (RenderedIssue issue : issues) {
            if (handsOver() && AttachmentFiles.anyToCopy(issue.family(), writer.entry(issue.id()))) {
                slow.take(issue.id(), filter);
            } else {
                quick.add(issue);
            }
        }
        writer.send(claim, quick, readAt, lane).forEach((id, problems) -> {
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
        private final IssueFilter filter;
        private final ObjIntConsumer<FoundIssue> awaitHistory;
        private final List<RenderedIssue> whole = new ArrayList<>();
        private final List<FoundIssue> lackingLists = new ArrayList<>();

        /** Incomplete issues that take so long that each is completed alone. */
        private final List<FoundIssue> lengthy = new ArrayList<>();

        /** The issues that were taken or that failed. The others are gone, or outside the dates. */
        private final Set<Long> answered = new HashSet<>();

        Batch(Overflow overflow, IssueFilter filter, ObjIntConsumer<FoundIssue> awaitHistory) {
            this.awaitHistory = awaitHistory;
            this.filter = filter;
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
            Stream<FoundIssue> ready = fetched.issues().stream().filter(issue -> isReady(issue, trusted));
            whole.addAll(fetcher.render(ready, lane.processors()::inTurn));
        }

        /** Whether an issue can be rendered as it is. Any other is put where it belongs. */
        private boolean isReady(FoundIssue issue, Predicate<FoundIssue> trusted) {
            if (!trusted.test(issue) || !scope.admits(issue.updated())) {
                issue.discard();
                return false;
            }
            answered.add(issue.id());
            int entries = overflow.allEntries(issue);
            boolean hidesLength = overflow.hidesLength(issue);
            if (!hidesLength) {
                slow.note(issue.id(), entries);
            }
            boolean lacksLists = overflow.lacksLists(issue);
            if (handsOver() && (hidesLength || entries > SlowIssues.LONG_ENTRIES)) {
                slow.take(issue.id(), filter);
                issue.discard();
            } else if (!lacksLists && !overflow.lacksHistory(issue)) {
                return true;
            } else if (apart || entries > SlowIssues.ENTRIES_AT_ONCE) {
                lengthy.add(issue);
            } else if (lacksLists) {
                lackingLists.add(issue);
            } else {
                int historyEntries = Histories.entries(issue);
                issue.backToText();
                awaitHistory.accept(issue, historyEntries);
            }
            return false;
        }

        /** Lets go of them, or their rows would stay in memory while the other issues wait for their lists. */
        List<RenderedIssue> takeWhole() {
            List<RenderedIssue> taken = List.copyOf(whole);
            whole.clear();
            return taken;
        }

        private boolean isOlderThanSent(FoundIssue issue) {
            return writer.entry(issue.id())
                    .filter(sent -> sent.updated().isAfter(issue.updated()))
                    .isPresent();
        }
    }
}
