package io.headrace.jira.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.headrace.jira.client.Jira;
import io.headrace.jira.count.IdSet;
import io.headrace.jira.issue.Families;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.search.DeletionEvidence;
import io.headrace.jira.search.DeletionEvidence.Suspects;
import io.headrace.jira.sync.Claims.Claim;
import io.headrace.jira.sync.SyncSettings.DeleteMode;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.Operation;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.IdPages;
import io.headrace.mirror.ledger.Ledger;
import io.headrace.mirror.ledger.Mark;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers evidence on the issues that a complete listing lacks, and sends the tombstones that the guard lets pass. */
final class Deletions {
    /** Jira has no sign for an archived issue but that it opens and search lacks it, as during a long reindex. */
    private static final Duration ARCHIVED_AFTER = Duration.ofDays(1);

    /** A project vanishes whole while someone edits its permissions. */
    private static final Duration PROJECT_GONE_AFTER = Duration.ofHours(1);

    /** Entries of format 1 name no project. More of them than this are taken for one. */
    private static final int FEW = 20;

    private final IssueWriter writer;
    private final Jira jira;
    private final IdPages share;
    private final DeleteMode mode;
    private final DeletionEvidence evidence;
    private final DeletionGuard guard;

    /**
     * What search says of some unlisted issues.
     *
     * @param left edited out of the filter, or left out by a new one
     * @param unexplained those whose absence a lost permission would explain
     * @param filtered those of both kinds that search finds by id
     */
    private record Verdicts(List<Long> left, List<Entry> unexplained, Set<Long> filtered) {}

    private record Outcome(int held, Set<Long> busy) {}

    Deletions(IssueWriter writer, Lane lane, IdPages share, DeleteMode mode, DeletionGuard guard) {
        this.writer = writer;
        this.jira = lane.jira();
        this.share = share;
        this.mode = mode;
        this.evidence = new DeletionEvidence(lane.search(), lane.batches());
        this.guard = guard;
    }

    /** @param filterChanged whether the user has just changed the filter, and so means issues to leave it */
    void follow(IdSet listed, IssueFilter filter, boolean filterChanged) {
        MirrorWriter mirror = writer.mirror();
        MissingIssues own =
                MissingIssues.among(mirror.ledger().entries().filter(entry -> !mirror.isLeaving(entry.id())), listed);
        Outcome outcome = follow(own, own.issues(), () -> others(listed, filter, filterChanged), filter, filterChanged);
        guard.report(Families.ISSUES, outcome.held);
    }

    /**
     * Follows a few issues that search has stopped showing, without a pass over the ledger.
     *
     * @param issues how many search showed, in all shares
     * @return those that were being read, and so were left alone
     */
    Set<Long> followSome(List<Long> ids, long issues, IssueFilter filter) {
        MissingIssues own = MissingIssues.among(
                entries(ids).stream().filter(entry -> !writer.mirror().isLeaving(entry.id())), new IdSet());
        return follow(own, issues, () -> DeletionGuard.Others.NONE, filter, false).busy;
    }

    private Outcome follow(
            MissingIssues own,
            long issues,
            Supplier<DeletionGuard.Others> others,
            IssueFilter filter,
            boolean filterChanged) {
        Verdicts verdicts = examine(entries(own.unlisted()), filter, filterChanged);
        List<Entry> unexplained = verdicts.unexplained();
        List<Long> left = verdicts.left();
        Set<Long> missing = unexplained.stream().map(Deletions::idOf).collect(toSet());
        writer.amend(
                own.suspected().stream().filter(id -> !missing.contains(id)).toList(), Entry::found);
        if (!unexplained.isEmpty()) {
            // An expired token looks just like a mass deletion, and deserves its own message.
            jira.verifySignIn();
            // So does a filter that names something the account has lost sight of.
            filter.requireStillValid();
        }
        List<Long> unsearchable = new ArrayList<>();
        for (EntryId id : guard.pass(writer.mirror(), unexplained, issues, others)) {
            (verdicts.filtered().contains(id.number()) ? left : unsearchable).add(id.number());
            missing.remove(id.number());
        }
        return new Outcome(missing.size(), remove(unsearchable, left, own.unlisted(), filter));
    }

    private Verdicts examine(List<Entry> unlisted, IssueFilter filter, boolean filterChanged) {
        Suspects suspects = evidence.examine(
                writer.outputs().followsDeletions()
                        ? unlisted.stream().map(Deletions::idOf).toList()
                        : List.of(),
                filter,
                mode == DeleteMode.MIRROR);
        Set<Long> unsearchable = Set.copyOf(suspects.unsearchable());
        Verdicts verdicts = new Verdicts(
                new ArrayList<>(), new ArrayList<>(), suspects.filtered().keySet());
        for (Entry sent : unlisted) {
            // An index that is behind the version we sent says nothing about that version.
            Instant indexed = suspects.filtered().getOrDefault(idOf(sent), Instant.MIN);
            if (indexed.isAfter(sent.updated()) || (indexed.equals(sent.updated()) && filterChanged)) {
                verdicts.left.add(idOf(sent));
            } else if (indexed.equals(sent.updated()) || unsearchable.contains(idOf(sent))) {
                verdicts.unexplained.add(sent);
            }
        }
        return verdicts;
    }

    private DeletionGuard.Others others(IdSet listed, IssueFilter filter, boolean filterChanged) {
        if (share.tasks() == 1) {
            return DeletionGuard.Others.NONE;
        }
        Ledger all = Ledger.stored(guard.context(), IdPages.all());
        MissingIssues others = MissingIssues.among(all.entries().filter(entry -> !share.owns(idOf(entry))), listed);
        return new DeletionGuard.Others(others.issues(), others.held().size(), () -> {
            List<Entry> unlisted = others.unlisted().stream()
                    .filter(id -> !others.held().contains(id))
                    .flatMap(id -> all.find(EntryId.of(id)).stream())
                    .toList();
            return examine(unlisted, filter, filterChanged).unexplained.size();
        });
    }

    /** Returns those that another lane is reading. */
    private Set<Long> remove(List<Long> unsearchable, List<Long> left, List<Long> unlisted, IssueFilter filter) {
        List<Long> exposed = entries(unlisted).stream()
                .filter(writer.mirror()::isExposed)
                .map(Deletions::idOf)
                .toList();
        Set<Long> busy =
                Stream.of(unsearchable, left, exposed).flatMap(List::stream).collect(toSet());
        Claim claim = writer.claims().claimFree(busy);
        if (claim.ids().isEmpty()) {
            return busy;
        }
        try {
            List<Long> gone = confirmedGone(unsearchable, filter);
            jira.verifySignIn();
            Set<Long> withdrawn = new TreeSet<>(exposed);
            left.forEach(withdrawn::remove);
            gone.forEach(withdrawn::remove);
            writer.remove(claim, gone.stream().sorted().toList(), Operation.GONE);
            writer.withdraw(claim, List.copyOf(withdrawn));
            writer.remove(claim, left, Operation.FILTERED);
            busy.removeIf(claim::holds);
            return busy;
        } finally {
            claim.release();
        }
    }

    private List<Long> confirmedGone(List<Long> unsearchable, IssueFilter filter) {
        Map<String, List<Long>> byProject = entries(unsearchable).stream()
                .filter(entry -> !entry.is(Mark.EXCUSED))
                .filter(entry ->
                        !entry.is(Mark.NEW) || !entry.version().folder().isEmpty())
                .collect(groupingBy(entry -> entry.version().folder(), Collectors.mapping(Deletions::idOf, toList())));
        // A project may go or return while its issues are opened, so it is asked for before and after.
        Set<Long> withProject = vanishedProjects(byProject, filter);
        DeletionEvidence.Opened opened = evidence.open(unsearchable);
        withProject.addAll(opened.gone().isEmpty() ? Set.of() : vanishedProjects(byProject, filter));
        Map<Boolean, List<Long>> refused = opened.gone().stream().collect(partitioningBy(withProject::contains));
        List<Long> gone = new ArrayList<>(refused.get(false));
        gone.addAll(missingFor(PROJECT_GONE_AFTER, requireNonNull(refused.get(true))));
        gone.addAll(missingFor(ARCHIVED_AFTER, opened.existing()));
        return gone;
    }

    private static Set<Long> vanishedProjects(Map<String, List<Long>> byProject, IssueFilter filter) {
        return byProject.entrySet().stream()
                .filter(project -> project.getKey().isEmpty()
                        ? project.getValue().size() > FEW
                        : !filter.isProjectVisible(project.getKey()))
                .flatMap(project -> project.getValue().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Starts the wait of those that are newly missing, and returns those whose wait is over. */
    private List<Long> missingFor(Duration wait, List<Long> ids) {
        Instant now = guard.context().steadyClock().instant().truncatedTo(ChronoUnit.MILLIS);
        writer.amend(ids, entry -> entry.missingSince(now));
        return entries(ids).stream()
                .filter(entry -> !now.isBefore(entry.missingSince().orElse(now).plus(wait)))
                .map(Deletions::idOf)
                .toList();
    }

    private List<Entry> entries(Collection<Long> ids) {
        return ids.stream().sorted().flatMap(id -> writer.entry(id).stream()).toList();
    }

    private static long idOf(Entry entry) {
        return entry.id().number();
    }
}
