package io.headrace.jira.sync;

import static java.util.stream.Collectors.partitioningBy;

import io.headrace.ingest.parallel.Batches;
import io.headrace.jira.issue.Family;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Histories;
import io.headrace.jira.search.Overflow;
import io.headrace.jira.search.Selection;
import io.headrace.jira.sync.Claims.Claim;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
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

    private record Waiting(Claim claim, FoundIssue issue, Instant readAt) {}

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

    void read(List<Long> ids) {
        read(ids, claimed -> lane.search().fetch(claimed, selection()));
    }

    /** Takes issues that a listing brought whole. */
    void adopt(List<FoundIssue> issues) {
        read(
                FoundIssue.ids(issues),
                claimed -> Fetched.of(issues.stream()
                        .filter(issue -> claimed.contains(issue.id()))
                        .toList()));
    }

    void finish() {
        completeHistories(true);
    }

    private void read(List<Long> ids, Function<List<Long>, Fetched> fetch) {
        Claim claim = lane.live() ? writer.claims().claim(ids) : writer.claims().claimFree(ids);
        Instant readAt = lane.jira().now();
        Overflow overflow =
                new Overflow(lane.jira(), lane.followUps(), fetcher.fields().needs());
        Fetched fetched = fetch.apply(claim.ids());
        fetcher.learnFrom(fetched);
        Batch batch = new Batch(overflow);
        batch.takeCurrent(claim.ids(), fetched);
        List<Long> incomplete = FoundIssue.ids(batch.incomplete);
        Claim rest = claim.splitOff(incomplete);
        unreadable.note(without(claim.ids(), incomplete), batch.failed);
        send(claim, batch.families, readAt);
        for (List<FoundIssue> some : Batches.weighing(batch.incomplete, overflow::listEntries, ENTRIES_AT_ONCE)) {
            complete(rest.splitOff(FoundIssue.ids(some)), some, overflow, readAt);
            completeHistories(false);
        }
    }

    private void complete(Claim claim, List<FoundIssue> issues, Overflow overflow, Instant readAt) {
        Fetched completed = overflow.completeLists(issues);
        Map<Boolean, List<FoundIssue>> byLack =
                completed.issues().stream().collect(partitioningBy(overflow::lacksHistory));
        List<FoundIssue> lacking = byLack.getOrDefault(true, List.of());
        unreadable.note(without(claim.ids(), FoundIssue.ids(lacking)), completed.unreadable());
        lacking.forEach(issue -> park(new Waiting(claim.splitOff(List.of(issue.id())), issue, readAt)));
        send(claim, render(byLack.getOrDefault(false, List.of())), readAt);
    }

    private static List<Long> without(List<Long> ids, List<Long> others) {
        List<Long> rest = new ArrayList<>(ids);
        rest.removeAll(Set.copyOf(others));
        return rest;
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
        for (List<Waiting> group : unpark(all)) {
            List<FoundIssue> issues = group.stream().map(Waiting::issue).toList();
            Map<Long, String> failed = new Histories(lane.jira()).complete(issues);
            unreadable.note(FoundIssue.ids(issues), failed);
            for (Waiting waiting : group) {
                List<FoundIssue> readable =
                        Fetched.except(List.of(waiting.issue()), failed).issues();
                send(waiting.claim(), render(readable), waiting.readAt());
            }
        }
    }

    private List<Family> render(List<FoundIssue> issues) {
        return fetcher.render(issues.stream());
    }

    private void send(Claim claim, List<Family> families, Instant readAt) {
        writer.send(claim, families, readAt, lane.live());
        claim.release();
    }

    /** What one batch has brought. Each issue is rendered before the next is parsed, while it is in the cache. */
    private final class Batch {
        private final Overflow overflow;
        private final List<Family> families = new ArrayList<>();
        private final List<FoundIssue> incomplete = new ArrayList<>();
        private final Map<Long, String> failed = new HashMap<>();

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
            failed.putAll(fetched.unreadable());
            families.addAll(fetcher.render(fetched.issues().stream().mapMulti((issue, whole) -> {
                if (!trusted.test(issue) || !scope.admits(issue.updated())) {
                    issue.discard();
                } else if (overflow.isWhole(issue)) {
                    whole.accept(issue);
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
