package io.headrace.jira.catalogue;

import io.headrace.jira.lists.ListedStream;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.Operation;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.Slot;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Removes one stream's rows of issues that have departed, without waiting for a round. Thread-safe. */
final class IssueRows {
    private final ListedStream stream;
    private final MirrorWriter writer;
    private final DeletionGuard guard;

    /** The issues that were removed here since the latest round began. */
    private final Set<Long> removed = ConcurrentHashMap.newKeySet();

    private volatile IssueIndex index = IssueIndex.EMPTY;

    IssueRows(ListedStream stream, MirrorWriter writer, DeletionGuard guard) {
        this.stream = stream;
        this.writer = writer;
        this.guard = guard;
    }

    /** A round that begins after a removal has newer lists, and may bring the issue back. */
    void beginRound() {
        removed.clear();
    }

    /** False for a row that the present round may have listed before its issue departed. */
    boolean isCurrent(EntryId row) {
        return stream.issueOf(row.key()).filter(removed::contains).isEmpty();
    }

    void use(IssueIndex latest) {
        index = latest;
    }

    /** Empty if the last round did not meet the issue. */
    Optional<String> projectOf(long issue) {
        return index.projectOf(issue);
    }

    boolean followsFilter() {
        return stream.followsFilter();
    }

    void removeGone(Set<Long> issues) {
        List<Entry> rows = takeRowsOf(issues);
        List<EntryId> passing = guard.pass(writer, rows, index.size(), () -> DeletionGuard.Others.NONE);
        writer.remove(passing, Operation.GONE, id -> true);
        if (passing.size() < rows.size()) {
            guard.report(
                    stream.name(),
                    writer.ledger().entries().filter(row -> row.is(Mark.HELD)).count());
        }
    }

    void removeFiltered(Set<Long> issues) {
        writer.remove(takeRowsOf(issues).stream().map(Entry::id).toList(), Operation.FILTERED, id -> true);
    }

    /** Held rows are left to the rounds. */
    private List<Entry> takeRowsOf(Set<Long> issues) {
        removed.addAll(issues);
        return issues.stream()
                .flatMapToLong(index::bucketsOf)
                .distinct()
                .boxed()
                .flatMap(bucket -> writer.ledger().page(new Slot(bucket, false)).entries())
                .filter(row ->
                        stream.issueOf(row.id().key()).filter(issues::contains).isPresent())
                .filter(row -> !row.is(Mark.HELD) && !writer.isLeaving(row.id()))
                .toList();
    }
}
