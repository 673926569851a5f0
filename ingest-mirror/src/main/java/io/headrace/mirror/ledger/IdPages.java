package io.headrace.mirror.ledger;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.JobContext;
import io.headrace.mirror.offsets.MirrorKeys;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * The layout for objects with numeric ids that each own rows in several streams. One offset holds 32 neighbouring ids,
 * and each task has every so-manyth page. A connector can have one ledger of this layout.
 */
public final class IdPages extends Layout {
    /** Marks a page that has outgrown an offset. From then on each entry moves to its own at its next change. */
    static final String SPLIT = "split";

    /**
     * Ties entries to the split that moved them out. A crash can store an entry and not the split, and that stale entry
     * must not count once the page splits again.
     */
    static final String SPLIT_ID = "splitId";

    private static final int PAGE_BITS = 5;
    private static final long MOST_IDS = 1L << 45;

    private final int task;
    private final int tasks;
    private final boolean writes;
    private final PageDirectory directory;

    public IdPages(int task, int tasks) {
        this(task, tasks, true);
    }

    /** The pages of all tasks, for a ledger that is only looked at. */
    public static IdPages all() {
        return new IdPages(0, 1, false);
    }

    private IdPages(int task, int tasks, boolean writes) {
        this.writes = writes;
        this.task = task;
        this.tasks = tasks;
        this.directory = new PageDirectory(task);
    }

    public static long pageOf(long id) {
        return id >> PAGE_BITS;
    }

    public boolean owns(long id) {
        return pageOf(id) % tasks == task;
    }

    public int task() {
        return task;
    }

    public int tasks() {
        return tasks;
    }

    @Override
    Slot slotOf(EntryId id) {
        return slotOfPage(pageOf(id.number()));
    }

    private static Slot slotOfPage(long page) {
        return new Slot(firstIdOf(page), false);
    }

    static long firstIdOf(long page) {
        return page << PAGE_BITS;
    }

    @Override
    Map<String, String> keyOf(Slot slot) {
        return MirrorKeys.page(slot.number(), slot.single());
    }

    @Override
    Map<Slot, Map<String, Object>> load(JobContext context) {
        Map<Slot, Map<String, Object>> found = fetch(slots(directory.read(context)), context);
        found.putAll(fetch(slots(MarkerTree.unlistedPages(context, directory, task == 0 && writes)), context));
        List<Slot> singles = found.entrySet().stream()
                .filter(page -> page.getValue().containsKey(SPLIT))
                .flatMap(page -> LongStream.range(0, 1 << PAGE_BITS)
                        .mapToObj(place -> new Slot(page.getKey().number() + place, true)))
                .toList();
        fetch(singles, context).forEach((slot, offset) -> {
            Map<String, Object> page = requireNonNull(found.get(slotOfPage(pageOf(slot.number()))));
            if (Objects.equals(offset.get(SPLIT_ID), page.get(SPLIT_ID))) {
                found.put(slot, offset);
            }
        });
        return found;
    }

    private List<Slot> slots(Collection<Long> pages) {
        return pages.stream()
                .map(IdPages::slotOfPage)
                .filter(slot -> owns(slot.number()))
                .toList();
    }

    @Override
    void register(Collection<Slot> slots, JobContext context) {
        if (slots.stream().anyMatch(slot -> slot.number() < 0 || slot.number() >= MOST_IDS)) {
            throw new ConnectException("The source sent an id outside the supported range, 0 to " + (MOST_IDS - 1));
        }
        directory.add(slots.stream().map(slot -> pageOf(slot.number())).toList(), context);
    }

    @Override
    Page read(Slot slot, Map<String, Object> offset, Stamp stamp, boolean inherited, boolean doubted) {
        return IdPage.read(offset, stamp, inherited, doubted);
    }

    @Override
    public int salt(int shape) {
        return shape;
    }
}
