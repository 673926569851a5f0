package io.headrace.mirror.ledger;

import static java.util.Objects.requireNonNull;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of one stream whose keys hash alike. Each is an entry of its own, stored with the parents under which it
 * was listed: that tells a row that went from one whose parent could not be read.
 */
public final class Bucket implements Page {
    private static final String ROWS = "rows";
    private static final String STAMP = "stamp";
    private static final String SCOPE = "scope";
    private static final Map<Mark, String> STORED_MARKS = Map.of(Mark.HELD, "held", Mark.EXCUSED, "excused");

    private final String stream;
    private final long number;
    private final PageStamp stamp;
    private final Map<RowKey, Stored> rows;
    private final OptionalLong scope;
    private final boolean hasUnstoredMarks;

    /** A fraction of the size of an {@link Entry}, since a comparison holds all of a stream's buckets. */
    private record Stored(int hash, List<Long> parents, Set<Mark> marks) {}

    private Bucket(
            String stream,
            long number,
            PageStamp stamp,
            Map<RowKey, Stored> rows,
            OptionalLong scope,
            boolean hasUnstoredMarks) {
        this.stream = stream;
        this.number = number;
        this.stamp = stamp;
        this.rows = rows;
        this.scope = scope;
        this.hasUnstoredMarks = hasUnstoredMarks;
    }

    static Bucket read(String stream, long number, Map<String, Object> offset, Stamp stamp, boolean inherited) {
        SentRows sent = offset.get(ROWS) instanceof String text ? SentRows.decode(text) : SentRows.NONE;
        PageStamp.Transition transition =
                stampIn(offset, stream, stamp).to(stamp, sent.isEmpty() ? Set.of() : Set.of(stream));
        RowMark owed = transition.markFor(stream, Instant.EPOCH);
        Map<RowKey, Stored> rows = new HashMap<>();
        // A row is stored once for each parent, which is the last part of its key.
        sent.hashes().forEach((stored, hash) -> {
            int last = stored.parts().size() - 1;
            int found = inherited ? RowMark.inherited(hash) : hash;
            rows.merge(
                    new RowKey(stored.parts().subList(0, last)),
                    new Stored(
                            owed == null ? found : owed.over(found),
                            List.of((Long) stored.parts().get(last)),
                            Set.of()),
                    (one, other) -> new Stored(
                            one.hash,
                            Stream.concat(one.parents.stream(), other.parents.stream())
                                    .sorted()
                                    .toList(),
                            Set.of()));
        });
        STORED_MARKS.forEach((mark, field) -> {
            if (offset.get(field) instanceof String bits) {
                List<RowKey> order = rows.keySet().stream().sorted().toList();
                BitSet.valueOf(Base64.getDecoder().decode(bits)).stream()
                        .forEach(place -> rows.computeIfPresent(
                                order.get(place), (key, row) -> new Stored(row.hash, row.parents, Set.of(mark))));
            }
        });
        OptionalLong scope =
                offset.get(SCOPE) instanceof Number stored ? OptionalLong.of(stored.longValue()) : OptionalLong.empty();
        return new Bucket(stream, number, transition.next(), rows, scope, !rows.isEmpty() && owed != null);
    }

    private static PageStamp stampIn(Map<String, Object> offset, String stream, Stamp stamp) {
        if (offset.get(STAMP) instanceof String text) {
            return Unpacker.readWhole(text, PageStamp::unpack);
        }
        // Format 1 has only the shape and the id of the last re-send.
        StreamStamp original = stamp.originals().get(stream);
        return new PageStamp(
                original != null && offset.get("shape") instanceof Number shape
                        ? Map.of(
                                stream,
                                shape.intValue() == original.shape()
                                        ? original
                                        : original.ofAnotherShape(shape.intValue()))
                        : Map.of(),
                offset.get("resend") instanceof String id ? Map.of(Stamp.SETTING, id.hashCode()) : Map.of());
    }

    @Override
    public Optional<Entry> find(EntryId id) {
        return Optional.ofNullable(rows.get(id.key())).map(row -> entry(id.key(), row));
    }

    @Override
    public Stream<Entry> entries() {
        return rows.entrySet().stream().map(row -> entry(row.getKey(), row.getValue()));
    }

    private Entry entry(RowKey key, Stored row) {
        return new Entry(
                new EntryId(number, key),
                Version.listedUnder(row.parents),
                row.marks,
                Map.of(stream, new SentRows(Map.of(key, row.hash))),
                Optional.empty());
    }

    @Override
    public Bucket with(Collection<Entry> changed) {
        Map<RowKey, Stored> next = new HashMap<>(rows);
        for (Entry entry : changed) {
            RowKey key = entry.id().key();
            if (entry.rows().get(stream) instanceof SentRows sent) {
                Set<Mark> marks = entry.is(Mark.HELD)
                        ? Set.of(Mark.HELD)
                        : entry.is(Mark.EXCUSED) ? Set.of(Mark.EXCUSED) : Set.of();
                next.put(
                        key,
                        new Stored(
                                requireNonNull(sent.hashes().get(key)),
                                entry.version().parents(),
                                marks));
            } else {
                next.remove(key);
            }
        }
        return new Bucket(stream, number, stamp, next, scope, hasUnstoredMarks);
    }

    /** A hash of the settings that selected the rows at the last complete read. */
    public OptionalLong scope() {
        return scope;
    }

    public Bucket withScope(long other) {
        return new Bucket(stream, number, stamp, rows, OptionalLong.of(other), hasUnstoredMarks);
    }

    @Override
    public boolean hasUnstoredMarks() {
        return hasUnstoredMarks;
    }

    @Override
    public Map<String, Object> toOffset() {
        if (rows.isEmpty()) {
            return Map.of();
        }
        Map<RowKey, Integer> hashes = new HashMap<>();
        rows.forEach((key, row) -> row.parents.forEach(parent -> {
            List<Object> parts = new ArrayList<>(key.parts());
            parts.add(parent);
            hashes.put(new RowKey(parts), row.hash);
        }));
        Packer packer = new Packer();
        stamp.pack(Set.of(stream), packer);
        Map<String, Object> offset =
                new HashMap<>(Map.of(STAMP, packer.toBase64(), ROWS, new SentRows(hashes).encode()));
        scope.ifPresent(value -> offset.put(SCOPE, value));
        STORED_MARKS.forEach((mark, field) -> bitsOf(mark).ifPresent(bits -> offset.put(field, bits)));
        return OffsetFormat.versioned(offset);
    }

    /** One bit for each row in the order of their keys, so that marking all of a full bucket still fits. */
    private Optional<String> bitsOf(Mark mark) {
        if (rows.values().stream().noneMatch(row -> row.marks.contains(mark))) {
            return Optional.empty();
        }
        List<Stored> order = List.copyOf(new TreeMap<>(rows).values());
        BitSet bits = new BitSet();
        IntStream.range(0, order.size())
                .filter(place -> order.get(place).marks.contains(mark))
                .forEach(bits::set);
        return Optional.of(Base64.getEncoder().encodeToString(bits.toByteArray()));
    }
}
