package io.headrace.mirror.ledger;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.offsets.OffsetFormat;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of one stream whose keys hash alike. Each is an entry of its own, stored with the parents under which it
 * was listed: that tells a row that went from one whose parent could not be read. Rows have places, in key order.
 */
public final class Bucket implements Page {
    private static final String STAMP = "stamp";
    private static final String SCOPE = "scope";

    private final String stream;
    private final long number;
    private final PageStamp stamp;
    private final BucketRows rows;
    private final OptionalLong scope;
    private final boolean hasUnstoredMarks;

    private Bucket(
            String stream,
            long number,
            PageStamp stamp,
            BucketRows rows,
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
        boolean hasRows = BucketRows.areIn(offset);
        PageStamp.Transition transition = stampIn(offset, stream, stamp).to(stamp, hasRows ? Set.of(stream) : Set.of());
        RowMark owed = transition.markFor(stream, Instant.EPOCH);
        BucketRows rows = BucketRows.read(offset, hash -> {
            int found = inherited ? RowMark.inherited(hash) : hash;
            return owed == null ? found : owed.over(found);
        });
        OptionalLong scope =
                offset.get(SCOPE) instanceof Number stored ? OptionalLong.of(stored.longValue()) : OptionalLong.empty();
        return new Bucket(stream, number, transition.next(), rows, scope, hasRows && owed != null);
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

    public int size() {
        return rows.hashes().length;
    }

    /** Negative if the bucket lacks the key. */
    public int placeOf(RowKey key) {
        return rows.keys().search(key);
    }

    public boolean isAt(int place, RowKey key) {
        return rows.keys().isAt(place, key);
    }

    /** The places here of the rows at some places of an earlier state of this bucket. */
    public BitSet placesOf(Bucket earlier, BitSet places) {
        return rows.keys().placesOf(earlier.rows.keys(), places);
    }

    /** Whether a row with this hash need not be sent. */
    public boolean holds(int place, int rowHash, Rules rules) {
        return rules.isCurrent(rows.hashes()[place], rowHash);
    }

    public List<Long> parentsAt(int place) {
        return rows.parentsAt(place);
    }

    public boolean hasParents() {
        return !rows.parents().isEmpty();
    }

    /** The places of the rows that are held or excused. */
    public BitSet suspected() {
        BitSet places = (BitSet) rows.held().clone();
        places.or(rows.excused());
        return places;
    }

    public Entry entryAt(int place) {
        RowKey key = rows.keys().get(place);
        return new Entry(
                new EntryId(number, key),
                Version.listedUnder(parentsAt(place)),
                rows.held().get(place)
                        ? Set.of(Mark.HELD)
                        : rows.excused().get(place) ? Set.of(Mark.EXCUSED) : Set.of(),
                Map.of(stream, new SentRows(Map.of(key, rows.hashes()[place]))),
                Optional.empty());
    }

    @Override
    public Optional<Entry> find(EntryId id) {
        int place = placeOf(id.key());
        return place < 0 ? Optional.empty() : Optional.of(entryAt(place));
    }

    @Override
    public Stream<Entry> entries() {
        return IntStream.range(0, size()).mapToObj(this::entryAt);
    }

    @Override
    public Bucket with(Collection<Entry> changed) {
        return new Bucket(stream, number, stamp, rows.with(changed, stream), scope, hasUnstoredMarks);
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
        if (size() == 0) {
            return Map.of();
        }
        Packer packer = new Packer();
        stamp.pack(Set.of(stream), packer);
        Map<String, Object> offset = new HashMap<>(Map.of(STAMP, packer.toBase64()));
        scope.ifPresent(value -> offset.put(SCOPE, value));
        rows.writeTo(offset);
        return OffsetFormat.versioned(offset);
    }
}
