package io.headrace.mirror.ledger;

import static io.headrace.mirror.ledger.StoredPage.ENTRIES;

import io.headrace.mirror.offsets.OffsetFormat;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The entries of up to 32 neighbouring ids. */
record IdPage(PageStamp stamp, SortedMap<Long, Entry> byId, boolean hasUnstoredMarks) implements Page {
    /** @param inherited whether an earlier task stored it, and {@code doubted} whether that one may have sent more */
    static IdPage read(Map<String, Object> offset, Stamp stamp, boolean inherited, boolean doubted) {
        IdPage stored = offset.get(ENTRIES) instanceof String text
                ? IdPageCodec.decode(text, OffsetFormat.isFirst(offset), stamp)
                : new IdPage(PageStamp.NONE, new TreeMap<>(), false);
        PageStamp.Transition transition = stored.stamp.to(stamp, stored.blanks().keySet());
        stored.byId.replaceAll((id, entry) -> {
            Map<String, Sent> rows = new HashMap<>(entry.rows());
            rows.replaceAll((stream, sent) -> {
                Sent found = inherited && sent.has(RowMark.NEW) ? sent.map(RowMark::inherited) : sent;
                RowMark owed = transition.markFor(stream, entry.updated());
                return owed == null ? found : found.map(owed::over);
            });
            return entry.withRows(rows)
                    .with(Mark.STALE, entry.is(Mark.STALE) || transition.stale() || transition.resends(entry.updated()))
                    .with(Mark.DOUBTED, entry.is(Mark.DOUBTED) || doubted);
        });
        return new IdPage(transition.next(), stored.byId, !stored.byId.isEmpty() && transition.marksRows());
    }

    @Override
    public Optional<Entry> find(EntryId id) {
        return Optional.ofNullable(byId.get(id.number()));
    }

    @Override
    public Stream<Entry> entries() {
        return byId.values().stream();
    }

    @Override
    public IdPage with(Collection<Entry> changed) {
        SortedMap<Long, Entry> next = new TreeMap<>(byId);
        changed.forEach(entry -> next.compute(entry.id().number(), (id, old) -> entry.isVoid() ? null : entry));
        return new IdPage(stamp, next, hasUnstoredMarks);
    }

    IdPage only(long id) {
        return new IdPage(stamp, byId.subMap(id, id + 1), hasUnstoredMarks);
    }

    /** An empty set of the right kind for each stream that has rows here. */
    SortedMap<String, Sent> blanks() {
        SortedMap<String, Sent> blanks = new TreeMap<>();
        entries()
                .forEach(entry -> entry.rows()
                        .forEach((stream, sent) -> blanks.put(
                                stream,
                                Sent.nothing(sent instanceof SentSeries || blanks.get(stream) instanceof SentSeries))));
        return blanks;
    }

    @Override
    public Map<String, Object> toOffset() {
        return byId.isEmpty() ? Map.of() : OffsetFormat.versioned(Map.of(ENTRIES, IdPageCodec.encode(this)));
    }
}
