package io.headrace.jira.catalogue;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.sync.SyncSettings.DeleteMode;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.Operation;
import io.headrace.mirror.Output;
import io.headrace.mirror.TableRead;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.ledger.Ledger;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps a topic equal to a stream's rows. A row is removed only if two complete reads lack it, the second made sure
 * that no page moved under it, the account is still signed in afterwards, and the guard lets it pass.
 */
final class TableFollower implements Follower {
    /** Longer than an issue stays out of the search index while it is indexed anew. */
    private static final Duration FLICKER = Duration.ofSeconds(10);

    private final ListedStream stream;
    private final Output output;
    private final HashedBuckets layout;
    private final MirrorWriter writer;
    private final DeleteMode mode;
    private final DeletionGuard guard;
    private final IssueRows issueRows;
    private final FilterLeavers leavers;
    private final Set<RowKey> mentionsSeen = new HashSet<>();
    private boolean mayBeExposed;

    TableFollower(
            ListedStream stream,
            Output output,
            HashedBuckets layout,
            MirrorWriter writer,
            DeleteMode mode,
            DeletionGuard guard,
            Departures departures) {
        this.stream = stream;
        this.output = output;
        this.layout = layout;
        this.writer = writer;
        this.mode = mode;
        this.guard = guard;
        this.issueRows = new IssueRows(stream, writer, guard);
        this.leavers = new FilterLeavers(guard.context().steadyClock());
        this.mayBeExposed = !stream.restrictions().isEmpty();
        if (stream.namesIssues() && output.tombstones()) {
            departures.add(issueRows);
        }
    }

    @Override
    public int shape() {
        return output.shape();
    }

    @Override
    public int topicMoved() {
        return writer.stamp().topicsMoved();
    }

    @Override
    public boolean holdsRows() {
        return output.tombstones() && writer.ledger().entries().anyMatch(entry -> entry.is(Mark.HELD));
    }

    @Override
    public boolean hasNewMentions() {
        Set<RowKey> fresh =
                stream.mentioned().stream().filter(mentionsSeen::add).collect(toSet());
        return !fresh.isEmpty()
                && !writer.ledger()
                        .entries()
                        .filter(row -> !row.hasMarkedRows() || writer.isWaiting(row.id()))
                        .map(row -> row.id().key())
                        .collect(toSet())
                        .containsAll(fresh);
    }

    @Override
    public void beginRound() {
        issueRows.beginRound();
    }

    @Override
    public void catchUp(StreamRead read, LongFunction<Operation> ifNew) throws InterruptedException {
        TableRead table = new TableRead(writer, layout, output, issueRows::isCurrent);
        List<Entry> missing = compare(table, read, ifNew);
        if (!missing.isEmpty()) {
            if (read.searched()) {
                guard.context().pause(FLICKER);
            }
            read.doubt(missing.stream()
                    .flatMap(row -> row.version().parents().stream())
                    .collect(toSet()));
            table = new TableRead(writer, layout, output, issueRows::isCurrent);
            remove(compare(table, read, ifNew), table.rowsBefore(), read);
        }
        boolean anyHeld = output.tombstones() && (!missing.isEmpty() || table.sawHolds());
        if (anyHeld && guard.isReleased()) {
            // The guard releases only missing rows. A held row under an unreadable parent is not among them.
            writer.amend(held().map(Entry::id).toList(), entry -> entry.without(Mark.HELD));
        }
        guard.report(stream.name(), anyHeld ? held().count() : 0);
    }

    private Stream<Entry> held() {
        return writer.ledger().entries().filter(entry -> entry.is(Mark.HELD));
    }

    /** Sends the rows that are new or changed, and gives those that seem to need a tombstone. */
    private List<Entry> compare(TableRead table, StreamRead read, LongFunction<Operation> ifNew) {
        IssueIndex.Builder index = new IssueIndex.Builder();
        if (stream.namesIssues()) {
            read.onIssue(index::addIssue);
        }
        stream.read(
                read,
                () -> table.sentBefore()
                        .collect(toMap(
                                row -> row.id().key(), row -> row.version().parents())),
                new ListedStream.Rows() {
                    @Override
                    public void add(Row row, long parentId) {
                        stream.issueOf(row.key())
                                .ifPresent(issue -> index.addRow(
                                        issue, layout.idOf(row.key(), parentId).number()));
                        table.see(row, parentId, ifNew.apply(parentId));
                    }

                    @Override
                    public boolean keep(RowKey key, int hash, long parentId) {
                        return table.seeUnchanged(key, hash, parentId);
                    }

                    @Override
                    public void assumeSent(Row row, long parentId) {
                        if (topicMoved() == 0) {
                            table.assumeSent(row, parentId);
                        }
                    }
                });
        read.onIssue((project, issue) -> {});
        issueRows.use(index.build());
        List<Entry> missing = table.finish(read::sawAllOf, read.scope(stream.keying()));
        Predicate<Entry> isKept = output.tombstones() ? keptOutsideFilter(missing, read) : row -> true;
        return missing.stream()
                .filter(row -> isWithheld(row, read) || !isKept.test(row))
                .toList();
    }

    /** Unless deletions are mirrored, a row that only the filter leaves out stays for as long as its parent does. */
    private Predicate<Entry> keptOutsideFilter(List<Entry> missing, StreamRead read) {
        if (mode == DeleteMode.MIRROR) {
            return row -> false;
        }
        Set<Long> outside = leavers.among(filteredIssuesOf(missing), read);
        return row -> isFilteredOut(row, read)
                || (isOfAny(outside, row) && row.version().parents().stream().anyMatch(read::exists));
    }

    /** The issues of those rows that can be missing because of the filter. */
    private Set<Long> filteredIssuesOf(List<Entry> missing) {
        return stream.followsFilter()
                ? missing.stream()
                        .flatMap(row -> stream.issueOf(row.id().key()).stream())
                        .collect(toSet())
                : Set.of();
    }

    private boolean isOfAny(Set<Long> issues, Entry row) {
        return stream.issueOf(row.id().key()).filter(issues::contains).isPresent();
    }

    private void remove(List<Entry> missing, long rowsBefore, StreamRead read) {
        Predicate<RowKey> superseded = stream.superseded(read);
        Set<Long> leftTheFilter =
                mode == DeleteMode.MIRROR ? read.outsideFilter(List.copyOf(filteredIssuesOf(missing))) : Set.of();
        read.jira().verifySignIn();
        List<EntryId> withheld = new ArrayList<>();
        List<EntryId> filtered = new ArrayList<>();
        List<EntryId> gone = new ArrayList<>();
        List<Entry> unexplained = new ArrayList<>();
        for (Entry row : missing) {
            if (isWithheld(row, read)) {
                withheld.add(row.id());
            } else if (isFilteredOut(row, read) || isOfAny(leftTheFilter, row)) {
                filtered.add(row.id());
            } else if (superseded.test(row.id().key())) {
                gone.add(row.id());
            } else {
                unexplained.add(row);
            }
        }
        gone.addAll(guard.pass(writer, unexplained, rowsBefore, () -> others(read.ofOtherProjects())));
        writer.withhold(withheld);
        writer.remove(filtered, Operation.FILTERED, id -> true);
        writer.remove(gone, Operation.GONE, id -> true);
    }

    @Override
    public void removeExposed() {
        if (mayBeExposed) {
            writer.remove(
                    writer.ledger()
                            .entries()
                            .filter(row -> writer.isExposed(row) && !writer.isWaiting(row.id()))
                            .map(Entry::id)
                            .toList(),
                    Operation.GONE,
                    id -> true);
            mayBeExposed = false;
        }
    }

    private boolean isWithheld(Entry row, StreamRead read) {
        return stream.issueOf(row.id().key()).filter(read::isWithheld).isPresent();
    }

    private boolean isFilteredOut(Entry row, StreamRead read) {
        return layout.isDivided() && read.isFilteredOut(row.version().parents().get(0));
    }

    /** Reads the other tasks' lists once only. If that misses a row, the guard merely becomes more careful. */
    private DeletionGuard.Others others(StreamRead read) {
        List<Entry> rows =
                Ledger.stored(guard.context(), layout.others()).entries().toList();
        return new DeletionGuard.Others(
                rows.size(), rows.stream().filter(row -> row.is(Mark.HELD)).count(), () -> {
                    Set<RowKey> listed = new HashSet<>();
                    stream.read(read, Map::of, (row, project) -> listed.add(row.key()));
                    return rows.stream()
                            .filter(row -> !row.is(Mark.HELD)
                                    && !listed.contains(row.id().key())
                                    && !isFilteredOut(row, read))
                            .filter(row -> row.version().parents().stream().allMatch(read::sawAllOf))
                            .count();
                });
    }
}
