package io.headrace.jira.ledger;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * The ledger in Connect's offsets, one for each page of 32 ids. Pages stay encoded in memory, where they are
 * smallest. A page that outgrows an offset is split for good into an offset for each issue.
 */
final class OffsetLedger implements Ledger {
    private static final int SPLIT_ABOVE_CHARACTERS = 256_000;
    private static final int MOST_CHARACTERS_OF_AN_ISSUE = 880_000;
    private static final String ENTRIES = "entries";
    private static final String SPLIT = "split";
    private static final Comparator<Slot> BY_ID =
            Comparator.comparingLong(Slot::firstId).thenComparing(Slot::single);

    private final JobContext context;
    private final Stamp stamp;
    private final Directory directory;
    private final NavigableMap<Slot, String> texts = new ConcurrentSkipListMap<>(BY_ID);
    private final Set<Long> splitPages = ConcurrentHashMap.newKeySet();
    private final AtomicLong bytes = new AtomicLong();
    /** Ids are mostly looked up in order. */
    private volatile Decoded lastDecoded = new Decoded("", Page.EMPTY);

    private record Decoded(String text, Page page) {}

    private record Slot(long firstId, boolean single) {
        static Slot ofPage(long page) {
            return new Slot(page << Share.PAGE_BITS, false);
        }

        Map<String, String> key() {
            return Map.of("state", single ? "issue" : "page", "id", Long.toString(firstId));
        }
    }

    OffsetLedger(JobContext context, Share share, Stamp stamp) {
        this.context = context;
        this.stamp = stamp;
        this.directory = new Directory(context);
        load(directory.readPages().stream().map(Slot::ofPage).filter(slot -> share.owns(slot.firstId())));
        load(splitPages.stream()
                .flatMapToLong(page -> LongStream.range(page << Share.PAGE_BITS, (page + 1) << Share.PAGE_BITS))
                .mapToObj(id -> new Slot(id, true)));
    }

    @Override
    public Optional<Entry> find(long id) {
        return Optional.ofNullable(texts.get(slotOf(id)))
                .map(text -> decode(text).entries().get(id));
    }

    @Override
    public Stream<Entry> entries() {
        return texts.values().stream().flatMap(text -> decode(text).entries().values().stream());
    }

    @Override
    public void record(List<Update> updates) {
        Cancellation.during(() -> write(updates));
    }

    @Override
    public long bytes() {
        return bytes.get();
    }

    private void load(Stream<Slot> candidates) {
        List<Slot> slots = candidates.toList();
        Map<Map<String, String>, Map<String, Object>> stored =
                context.storedOffsets(slots.stream().map(Slot::key).toList());
        for (Slot slot : slots) {
            Map<String, Object> offset = OffsetFormat.readable(stored.getOrDefault(slot.key(), Map.of()));
            if (offset.containsKey(SPLIT)) {
                splitPages.add(Share.pageOf(slot.firstId()));
            } else if (offset.get(ENTRIES) instanceof String text) {
                remember(slot, text);
            }
        }
    }

    private void write(List<Update> updates) throws InterruptedException {
        Map<Slot, List<Update>> bySlot = updates.stream()
                .collect(groupingBy(update -> slotOf(update.id()), () -> new TreeMap<>(BY_ID), toList()));
        for (Map.Entry<Slot, List<Update>> group : bySlot.entrySet()) {
            Slot slot = group.getKey();
            Page before = decode(texts.getOrDefault(slot, ""));
            String text = encode(before.after(group.getValue()));
            if (!slot.single() && text.length() > SPLIT_ABOVE_CHARACTERS) {
                split(slot, before);
                write(group.getValue());
            } else {
                emit(slot, text, group.getValue());
            }
        }
    }

    /** The page stays whole until its parts are stored before it, so a crash at any point loses nothing. */
    private void split(Slot slot, Page page) throws InterruptedException {
        for (long id : page.entries().keySet()) {
            emit(new Slot(id, true), encode(page.only(id)), List.of());
        }
        directory.register(Share.pageOf(slot.firstId()));
        context.emit(resultFor(slot).reaching(OffsetFormat.versioned(Map.of(SPLIT, true))))
                .awaitAcknowledged();
        splitPages.add(Share.pageOf(slot.firstId()));
        remember(slot, "");
    }

    private void emit(Slot slot, String text, List<Update> updates) throws InterruptedException {
        if (text.length() > MOST_CHARACTERS_OF_AN_ISSUE) {
            throw new ConnectException("Issue " + slot.firstId() + " has more rows than an offset can keep track of"
                    + " (about 100,000). Leave it out with the filter, or drop the stream that has so many.");
        }
        directory.register(Share.pageOf(slot.firstId()));
        IngestionResult.Builder result = resultFor(slot);
        updates.forEach(update -> result.addAll(update.records()));
        context.emit(result.reaching(offsetOf(text)));
        remember(slot, text);
    }

    private IngestionResult.Builder resultFor(Slot slot) {
        return IngestionResult.under(slot.key()).after(offsetOf(texts.getOrDefault(slot, "")));
    }

    private void remember(Slot slot, String text) {
        String old = text.isEmpty() ? texts.remove(slot) : texts.put(slot, text);
        bytes.addAndGet(text.length() - (old == null ? 0L : old.length()));
    }

    private Slot slotOf(long id) {
        return splitPages.contains(Share.pageOf(id)) ? new Slot(id, true) : Slot.ofPage(Share.pageOf(id));
    }

    private Page decode(String text) {
        Decoded last = lastDecoded;
        if (text.isEmpty() || !last.text().equals(text)) {
            last = new Decoded(text, (text.isEmpty() ? Page.EMPTY : PageCodec.decode(text)).under(stamp));
            lastDecoded = last;
        }
        return last.page();
    }

    private static String encode(Page page) {
        return page.entries().isEmpty() ? "" : PageCodec.encode(page);
    }

    private static Map<String, Object> offsetOf(String text) {
        return text.isEmpty() ? Map.of() : OffsetFormat.versioned(Map.of(ENTRIES, text));
    }
}
