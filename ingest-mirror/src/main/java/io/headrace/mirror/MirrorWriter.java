package io.headrace.mirror;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.ledger.Change;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Layout;
import io.headrace.mirror.ledger.Ledger;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.Page;
import io.headrace.mirror.ledger.RowMark;
import io.headrace.mirror.ledger.Sent;
import io.headrace.mirror.ledger.SentRows;
import io.headrace.mirror.ledger.Slot;
import io.headrace.mirror.ledger.Stamp;
import io.headrace.mirror.ledger.Version;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one writer of a ledger and its topics. Records and their page are one result, so that they commit together where
 * the worker can. Thread-safe: writers take turns, one page at a time.
 */
public final class MirrorWriter {
    private static final Logger LOG = LoggerFactory.getLogger(MirrorWriter.class);

    private final Mirror mirror;
    private final Checkpoints checkpoints;
    private final Layout layout;
    private final List<Output> outputs;
    private final Supplier<Stamp> stamp;
    private final Ledger ledger;
    private final WaitingRows waiting;
    private final boolean writesAhead;
    private final Lock turn = new ReentrantLock(true);

    /** For each page with marks that are not stored yet, the checkpoint that will cover them. */
    private final Map<Slot, Long> markedBy = new ConcurrentHashMap<>();

    private volatile long released;

    /** Decides, in the writer's turn, what becomes of one entry; null to leave it alone. */
    private interface Decision<T> {
        @Nullable
        Plan on(T item, Entry entry, Page page);
    }

    MirrorWriter(Mirror mirror, Layout layout, List<Output> outputs, Supplier<Stamp> stamp) {
        this.mirror = mirror;
        this.checkpoints = mirror.checkpoints();
        this.layout = layout;
        this.outputs = List.copyOf(outputs);
        this.stamp = stamp;
        this.ledger = new Ledger(
                mirror.context(),
                layout,
                stamp,
                mirror.context().isExactlyOnce() ? () -> Send.NOW : checkpoints::request);
        this.waiting = new WaitingRows(this.outputs, checkpoints);
        this.writesAhead = !mirror.context().isExactlyOnce() && outputs.stream().anyMatch(Output::mayRemove);
    }

    public Ledger ledger() {
        return ledger;
    }

    /** The settings in force, which change while the task runs if a topic is made anew. */
    public Stamp stamp() {
        return stamp.get();
    }

    /** Whether the topics will hold the entry's version without another read. */
    public boolean isSettled(Entry entry) {
        if (entry.is(Mark.UNSETTLED) || entry.is(Mark.GONE)) {
            return false;
        }
        return entry.is(Mark.WAITING)
                ? waiting.find(entry.id())
                        .filter(rows -> rows.stamp().equals(stamp()))
                        .isPresent()
                : !entry.is(Mark.STALE) && !entry.is(Mark.NEW);
    }

    /** Whether any of the entry's records wait in this task. */
    public boolean isWaiting(EntryId id) {
        return waiting.find(id).isPresent();
    }

    /** Whether all that waits of the entry are tombstones, and some do. */
    public boolean isLeaving(EntryId id) {
        return waiting.find(id).filter(WaitingRows.Packed::onlyTombstones).isPresent();
    }

    /** Whether any of the entry's rows were sent under looser privacy settings, and not since. */
    public boolean isExposed(Entry entry) {
        return outputs.stream()
                .map(output -> entry.rows().get(output.name()))
                .anyMatch(sent -> sent != null && sent.has(RowMark.EXPOSED));
    }

    /**
     * Announces objects that a listing shows and that are about to be read, so that their records need not wait then.
     *
     * @param single the outputs in which each has exactly one row, with an empty key
     */
    public void expect(List<EntryId> ids, List<Output> single) {
        List<Change> first = List.of(new Change(RowKey.EMPTY, null, 0, false, null, 0));
        Map<String, Sent> marked = single.stream()
                .filter(Output::mayRemove)
                .collect(toMap(Output::name, output -> SentRows.NONE.marking(first, RowMark.NEW)));
        ledger.register(ids.stream().map(ledger::homeOf).distinct().toList());
        if (writesAhead) {
            decide(ids, id -> id, (id, entry, page) -> {
                boolean isNew = !marked.isEmpty() && page.find(id).isEmpty();
                return isNew || (page.hasUnstoredMarks() && page.find(id).isPresent())
                        ? Plan.toStore(isNew ? entry.withRows(marked) : entry, true)
                        : null;
            });
        }
    }

    /** The rows that writing this group would send and that do not wait already, for content that is costly to fetch. */
    public List<Row> unsent(RowGroup group) {
        return inTurn(() -> {
            Page page = ledger.page(ledger.slotOf(group.id()));
            Plan plan = plan(group, page.find(group.id()).orElse(Entry.blank(group.id())), page, Operation.GONE);
            List<Row> given =
                    group.rows().values().stream().flatMap(List::stream).toList();
            return plan.sends()
                    .map(send -> send.change().row())
                    .filter(row -> row != null && given.contains(row))
                    .toList();
        });
    }

    /**
     * Sends what differs. If too many records wait already, it first waits until they are sent.
     *
     * @param urgent whether these are live changes, which have room of their own
     * @param isCurrent asked in the writer's turn, so that a slow read cannot undo a later one
     * @return the entries that had any record to send
     */
    public Set<EntryId> write(List<RowGroup> groups, boolean urgent, Predicate<EntryId> isCurrent) {
        while (checkpoints.isFull(urgent)) {
            mirror.awaitSent();
        }
        ledger.register(groups.stream()
                .map(group -> ledger.homeOf(group.id()))
                .distinct()
                .toList());
        return decide(
                groups,
                RowGroup::id,
                (group, entry, page) -> isCurrent.test(group.id()) ? plan(group, entry, page, Operation.GONE) : null);
    }

    /** Removes objects. Rows that get no tombstone are remembered, in case they come to be owed one. */
    public void remove(List<EntryId> ids, Operation reason, Predicate<EntryId> isCurrent) {
        remove(ids, reason, isCurrent, entry -> Map.of());
    }

    /** Likewise, and sends the events that tell of each removal along with it. */
    public void remove(
            List<EntryId> ids,
            Operation reason,
            Predicate<EntryId> isCurrent,
            Function<Entry, Map<Output, List<Row>>> events) {
        remove(ids, reason, isCurrent, events, UnaryOperator.identity());
    }

    /** Removes objects that privacy settings keep back, also from outputs that send no tombstones. */
    public void withhold(List<EntryId> ids) {
        remove(
                ids,
                Operation.GONE,
                id -> true,
                entry -> Map.of(),
                version -> new Version(version.updated(), version.folder(), version.parents(), version.withheld() + 1));
    }

    private void remove(
            List<EntryId> ids,
            Operation reason,
            Predicate<EntryId> isCurrent,
            Function<Entry, Map<Output, List<Row>>> events,
            UnaryOperator<Version> version) {
        decide(ids, id -> id, (id, entry, page) -> {
            if (page.find(id).isEmpty() || !isCurrent.test(id)) {
                return null;
            }
            Map<Output, List<Row>> none = new LinkedHashMap<>();
            outputs.stream()
                    .filter(output -> output.selected() || entry.is(Mark.SPILLED))
                    .forEach(output -> none.put(output, List.of()));
            none.putAll(events.apply(entry));
            Set<Mark> marks = entry.is(Mark.SPILLED) ? Set.of(Mark.GONE, Mark.SPILLED) : Set.of(Mark.GONE);
            return plan(
                    new RowGroup(id, version.apply(entry.version()), marks, none, (output, row) -> reason, Map.of()),
                    entry,
                    page,
                    reason);
        });
    }

    /** Changes entries and sends nothing. */
    public void amend(List<EntryId> ids, UnaryOperator<Entry> change) {
        decide(
                ids,
                id -> id,
                (id, entry, page) -> page.find(id).isEmpty() ? null : Plan.toStore(change.apply(entry), false));
    }

    /** Changes a page and sends nothing. */
    void amend(Slot slot, UnaryOperator<Page> change) {
        inTurn(() -> {
            Page page = ledger.page(slot);
            ledger.write(slot, change.apply(page), result -> {});
            if (writesAhead && page.hasUnstoredMarks()) {
                markedBy.put(slot, checkpoints.request());
            }
            return true;
        });
    }

    /** Sends the records whose checkpoint has been stored. */
    void release() {
        long stored = checkpoints.stored();
        if (stored > released) {
            decide(
                    inTurn(() -> waiting.due(stored)),
                    id -> id,
                    (id, entry, page) -> waiting.find(id)
                            .map(rows -> Plan.toRelease(
                                    entry,
                                    waiting.unpack(rows),
                                    rows.headers(),
                                    stored,
                                    rows.stamp().equals(stamp())))
                            .orElse(null));
            markedBy.values().removeIf(checkpoint -> checkpoint <= stored);
            released = stored;
        }
        if (ledger.hasSnapshotsDue(stored)) {
            inTurn(() -> {
                ledger.moveSnapshots(stored);
                return true;
            });
        }
    }

    private Plan plan(RowGroup group, Entry entry, Page page, Operation removal) {
        long marked = page.hasUnstoredMarks()
                ? Send.AFTER_MARKING
                : markedBy.getOrDefault(ledger.homeOf(group.id()), Send.NOW);
        List<Send> earlier = waiting.find(group.id()).map(waiting::unpack).orElse(List.of());
        return new Comparison(
                        entry,
                        group,
                        removal,
                        new Comparison.Situation(layout, writesAhead, checkpoints.stored(), marked, earlier))
                .plan();
    }

    private <T> Set<EntryId> decide(List<T> items, Function<T, EntryId> idOf, Decision<T> decision) {
        Set<EntryId> changed = new HashSet<>();
        grouped(items, idOf.andThen(ledger::homeOf))
                .forEach((home, own) -> inTurn(() -> {
                    // If the page is split, its entries get slots of their own, and the decisions are made again.
                    while (!grouped(own, idOf.andThen(ledger::slotOf)).entrySet().stream()
                            .allMatch(slot -> carryOut(slot.getKey(), slot.getValue(), idOf, decision, changed))) {
                        LOG.info("The ledger's page of {} has outgrown an offset, and is split", home.number());
                    }
                    return true;
                }));
        return changed;
    }

    private static <T> Map<Slot, List<T>> grouped(List<T> items, Function<T, Slot> slotOf) {
        return items.stream().collect(groupingBy(slotOf, TreeMap::new, toList()));
    }

    /** False if the page was split instead. */
    private <T> boolean carryOut(
            Slot slot, List<T> items, Function<T, EntryId> idOf, Decision<T> decision, Set<EntryId> changed) {
        Stamp settings = stamp();
        Page page = ledger.page(slot);
        List<Plan> plans = new ArrayList<>();
        for (T item : items) {
            EntryId id = idOf.apply(item);
            Optional.ofNullable(decision.on(item, page.find(id).orElse(Entry.blank(id)), page))
                    .ifPresent(plans::add);
        }
        boolean news = plans.stream()
                .anyMatch(plan -> page.hasUnstoredMarks()
                        || !plan.now().isEmpty()
                        || !page.find(plan.id()).equals(Optional.of(plan.entry())));
        if (news
                && !ledger.write(
                        slot,
                        page.with(plans.stream().map(Plan::entry).toList()),
                        result -> addRecords(plans, result))) {
            return false;
        }
        boolean marks = news
                && writesAhead
                && (page.hasUnstoredMarks() || plans.stream().anyMatch(Plan::marksKeys));
        long checkpoint = marks ? checkpoints.request() : Send.NOW;
        for (Plan plan : plans) {
            if (marks) {
                markedBy.put(ledger.homeOf(plan.id()), checkpoint);
            }
            plan.waiting()
                    .ifPresent(sends -> waiting.put(
                            plan.id(),
                            sends.stream()
                                    .map(send ->
                                            send.checkpoint() == Send.AFTER_MARKING ? send.after(checkpoint) : send)
                                    .toList(),
                            settings,
                            plan.headers()));
            if (plan.sends().findAny().isPresent()) {
                changed.add(plan.id());
            }
        }
        return true;
    }

    private void addRecords(Collection<Plan> plans, IngestionResult.Builder result) {
        result.onWritten(mirror.topics().listener());
        for (Plan plan : plans) {
            mirror.records().of(plan.id().number(), plan.now(), plan.headers()).forEach(result::add);
        }
    }

    private <T> T inTurn(Supplier<T> step) {
        Cancellation.during(turn::lockInterruptibly);
        try {
            return step.get();
        } finally {
            turn.unlock();
        }
    }
}
