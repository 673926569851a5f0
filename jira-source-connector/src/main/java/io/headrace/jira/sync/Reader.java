package io.headrace.jira.sync;

import static java.util.stream.Collectors.partitioningBy;

import io.headrace.jira.issue.Family;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Histories;
import io.headrace.jira.search.Overflow;
import io.headrace.jira.search.Selection;
import io.headrace.jira.sync.Claims.Claim;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads batches of issues whole and hands them to the mirror. Thread-safe; call {@link #finish} at the end. */
final class Reader {
    /** Long histories are few, so their issues wait for company and share one request. */
    private static final int HISTORIES_A_REQUEST = 200;

    private final SyncState state;
    private final Lane lane;
    private final List<Waiting> waitingForHistory = new ArrayList<>();

    private record Waiting(Claim claim, List<FoundIssue> issues, Instant readAt) {}

    Reader(SyncState state, Lane lane) {
        this.state = state;
        this.lane = lane;
    }

    Selection selection() {
        return state.fields().selection();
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
        completeHistories(1);
    }

    private void read(List<Long> ids, Function<List<Long>, Fetched> fetch) {
        Claim claim =
                lane.overtakes() ? state.claims().claim(ids) : state.claims().claimFree(ids);
        Instant readAt = lane.jira().now();
        Overflow overflow =
                new Overflow(lane.jira(), lane.followUps(), state.fields().needs());
        Fetched fetched = fetch.apply(claim.ids());
        state.batchSize().learnFrom(fetched.issues());
        Fetched current = corrected(claim.ids(), fetched);
        Map<Boolean, List<FoundIssue>> byWholeness =
                current.issues().stream().collect(partitioningBy(overflow::isWhole));
        List<Family> families = new ArrayList<>(render(byWholeness.getOrDefault(true, List.of())));

        Fetched completed = overflow.completeLists(byWholeness.getOrDefault(false, List.of()));
        Map<Boolean, List<FoundIssue>> byLack =
                completed.issues().stream().collect(partitioningBy(overflow::lacksHistory));
        families.addAll(render(byLack.getOrDefault(false, List.of())));
        List<FoundIssue> lacking = byLack.getOrDefault(true, List.of());
        List<Long> finished = new ArrayList<>(claim.ids());
        finished.removeAll(FoundIssue.ids(lacking));
        state.setAside().note(finished, current.and(completed).unreadable());
        park(claim, lacking, readAt);
        send(claim, families, readAt);
        completeHistories(HISTORIES_A_REQUEST);
    }

    /**
     * Asks Jira's database about what its index may have got wrong: an issue that was listed and then not found, or a
     * version older than the one sent, which is true only after a restore.
     */
    private Fetched corrected(List<Long> ids, Fetched fetched) {
        List<FoundIssue> current = new ArrayList<>(fetched.issues());
        current.removeIf(issue -> state.ledger()
                .find(issue.id())
                .filter(sent -> sent.updated().isAfter(issue.updated()))
                .isPresent());
        Set<Long> settled = new HashSet<>(FoundIssue.ids(current));
        settled.addAll(fetched.unreadable().keySet());
        Fetched all = ids.stream()
                .filter(id -> !settled.contains(id))
                .map(id -> lane.search().fetchStored(id, selection()))
                .reduce(new Fetched(current, fetched.unreadable()), Fetched::and);
        return new Fetched(
                all.issues().stream()
                        .filter(issue -> state.scope().admits(issue.updated()))
                        .toList(),
                all.unreadable());
    }

    private synchronized void park(Claim claim, List<FoundIssue> issues, Instant readAt) {
        if (!issues.isEmpty()) {
            waitingForHistory.add(new Waiting(claim.splitOff(FoundIssue.ids(issues)), issues, readAt));
        }
    }

    private synchronized List<Waiting> unpark(int least) {
        if (waitingForHistory.stream().mapToInt(part -> part.issues().size()).sum() < least) {
            return List.of();
        }
        List<Waiting> all = List.copyOf(waitingForHistory);
        waitingForHistory.clear();
        return all;
    }

    private void completeHistories(int least) {
        List<Waiting> parts = unpark(least);
        List<FoundIssue> issues =
                parts.stream().flatMap(part -> part.issues().stream()).toList();
        Map<Long, String> unreadable = new Histories(lane.jira()).complete(issues);
        state.setAside().note(FoundIssue.ids(issues), unreadable);
        for (Waiting part : parts) {
            send(part.claim(), render(Fetched.except(part.issues(), unreadable).issues()), part.readAt());
        }
    }

    private List<Family> render(List<FoundIssue> issues) {
        FieldCatalog catalog = state.fields().covering(issues);
        List<Family> families = new ArrayList<>();
        for (FoundIssue issue : issues) {
            Family family = state.families().render(issue.json(), catalog);
            issue.discard();
            families.add(state.files().prepare(family, state.ledger().find(family.id())));
        }
        return families;
    }

    private void send(Claim claim, List<Family> families, Instant readAt) {
        state.mirror()
                .send(
                        claim,
                        families.stream()
                                .sorted(Comparator.comparingLong(Family::id))
                                .toList(),
                        readAt);
        claim.release();
    }
}
