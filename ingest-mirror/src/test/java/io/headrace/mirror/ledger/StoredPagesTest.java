package io.headrace.mirror.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pages and buckets as they are stored. The fixed values are in users' offsets, so they must never change. */
class StoredPagesTest {
    private static final Map<String, StreamStamp> STREAMS = Map.of(
            "notes", new StreamStamp(11, 12, Set.of(13, -14), true, true, false),
            "history", new StreamStamp(-21, 22, Set.of(), true, false, true));
    private static final Stamp STAMP =
            new Stamp(STREAMS, STREAMS, Map.of(Stamp.SETTING, new Resend("again", Instant.MIN, Instant.MAX)));

    @Property(seed = "1", tries = 300)
    void aPageComesBack(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long first = IdPages.firstIdOf(random.nextLong(1L << 40));
        List<Entry> entries = new ArrayList<>();
        for (int place = random.nextInt(9); place < 32; place += 1 + random.nextInt(9)) {
            Set<Mark> marks = EnumSet.allOf(Mark.class);
            marks.removeIf(mark -> random.nextInt(5) > 0);
            Map<RowKey, Integer> notes = new HashMap<>();
            for (int left = random.nextInt(marks.contains(Mark.GONE) ? 1 : 0, 4); left > 0; left--) {
                notes.put(key(random), hash(random));
            }
            int extent = random.nextInt(300);
            entries.add(new Entry(
                    EntryId.of(first + place),
                    new Version(time(random), "é".repeat(random.nextInt(3)), List.of(), hash(random)),
                    marks,
                    Map.of(
                            "notes",
                            new SentRows(notes),
                            "history",
                            new SentSeries(Math.min(extent, random.nextInt(400)), extent, hash(random))),
                    Optional.of(time(random)).filter(time -> random.nextBoolean())));
        }

        IdPage read = page(page(Map.of()).with(entries).toOffset());

        assertThat(read.entries()).containsExactlyElementsOf(entries);
        assertThat(read.hasUnstoredMarks()).isFalse();
    }

    @Property(seed = "1", tries = 300)
    void aBucketComesBack(@ForAll long seed, @ForAll long scope) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Set<Mark>> marks = List.of(Set.of(), Set.of(Mark.HELD), Set.of(Mark.EXCUSED));
        Map<RowKey, Entry> entries = new HashMap<>();
        for (int left = random.nextInt(1, 30); left > 0; left--) {
            RowKey key = key(random);
            List<Long> parents = random.longs(random.nextInt(1, 4), -1, 9)
                    .distinct()
                    .sorted()
                    .boxed()
                    .toList();
            entries.put(key, row(key, hash(random), parents, marks.get(random.nextInt(3))));
        }

        Bucket read =
                bucket(bucket(Map.of()).with(entries.values()).withScope(scope).toOffset());

        assertThat(read.entries()).containsExactlyInAnyOrderElementsOf(entries.values());
        assertThat(read.scope()).hasValue(scope);
    }

    @Test
    void aPageOfFormat2() {
        List<Entry> entries = List.of(
                new Entry(
                        EntryId.of(10_016),
                        new Version(Instant.parse("2026-03-01T10:00:00Z"), "OPS", List.of(), 0),
                        Set.of(),
                        Map.of(
                                "notes", new SentRows(Map.of(RowKey.EMPTY, 1000)),
                                "history", new SentSeries(3, 3, -2000)),
                        Optional.empty()),
                new Entry(
                        EntryId.of(10_020),
                        new Version(Instant.parse("2026-02-01T10:00:00Z"), "OPS", List.of(), 99),
                        EnumSet.allOf(Mark.class),
                        Map.of(
                                "notes",
                                new SentRows(Map.of(
                                        RowKey.of(1L), RowMark.RESEND.code,
                                        RowKey.of(2L), RowMark.NEW.code,
                                        RowKey.of(3L), RowMark.MAYBE_SENT.code,
                                        RowKey.of(-4L), RowMark.CHANGING.code,
                                        RowKey.of("a", 5L), RowMark.EXPOSED.code)),
                                "history",
                                new SentSeries(1, 4, 3000)),
                        Optional.of(Instant.parse("2026-03-02T00:00:00Z"))));
        Map<String, Object> offset = Map.of(
                "version",
                2L,
                "entries",
                "AgAHaGlzdG9yef///+sAAAAWBQAFbm90ZXMAAAALAAAADBb////yAAAADQEAB3NldHRpbmcFhzNgAgEBAgACwJwBgLS5jZVnAANPUFMG///4MAEAAAPoCf8PgODBvZVn/7+QgxIEAAAAYwkBAAALuAoCAAcAAAAEAwAAAAADAAAAAgMAAAADBAEBYQAKAAAABQ");

        assertThat(page(Map.of()).with(entries).toOffset()).isEqualTo(offset);
        assertThat(page(offset).entries()).containsExactlyElementsOf(entries);
    }

    @Test
    void aBucketOfFormat2() {
        List<Entry> entries = List.of(
                row(RowKey.of(1L), 1000, List.of(0L), Set.of()),
                row(RowKey.of(2L), RowMark.CHANGING.code, List.of(4L, 5L), Set.of(Mark.HELD)),
                row(RowKey.of("a"), -3000, List.of(-1L), Set.of(Mark.EXCUSED)));
        Map<String, Object> offset = Map.of(
                "version",
                2L,
                "stamp",
                "AgAHaGlzdG9yef///+sAAAAWBQAFbm90ZXMAAAALAAAADBb////yAAAADQEAB3NldHRpbmcFhzNg",
                "entries",
                "CAQAAgAAAAAD6AQABAAIAAAABAQABAAKAAAABAQBAWEAAf//9Eg",
                "scope",
                42L,
                "held",
                "Ag==",
                "excused",
                "BA==");

        assertThat(bucket(Map.of()).with(entries).withScope(42).toOffset()).isEqualTo(offset);
        assertThat(bucket(offset).entries()).containsExactlyInAnyOrderElementsOf(entries);
    }

    /** Release 0.1.0 computed these, for the keys of the number, of its text, and of both. */
    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, 2, 226, 167",
        "1, 10000, 5, 92, 128, 110",
        "10100, 10100, 2, 36, 19, 74",
        "10200, 10200, 15, 241, 1, 32",
        "-7, -1, 6, 109, 39, 224",
        "5000000000, 12345, 10, 160, 104, 172",
        "9223372036854775807, 987654321012, 1, 22, 132, 138",
    })
    void rowsStayInTheirBuckets(long number, long parent, int shard, long divided, long ofText, long ofBoth) {
        HashedBuckets byParent = HashedBuckets.byParent("notes", 0, 1);
        HashedBuckets undivided = HashedBuckets.undivided("notes", 0, 1);

        assertThat(byParent.shardOf(parent)).isEqualTo(shard);
        assertThat(byParent.idOf(RowKey.of(number), parent).number()).isEqualTo(divided);
        assertThat(undivided.idOf(RowKey.of("é" + number), parent).number()).isEqualTo(ofText);
        assertThat(undivided.idOf(RowKey.of(number, "é" + number), parent).number())
                .isEqualTo(ofBoth);
    }

    private static IdPage page(Map<String, Object> offset) {
        return IdPage.read(offset, STAMP, false, false);
    }

    private static Bucket bucket(Map<String, Object> offset) {
        return Bucket.read("notes", 7, offset, STAMP, false);
    }

    private static Entry row(RowKey key, int hash, List<Long> parents, Set<Mark> marks) {
        return new Entry(
                new EntryId(7, key),
                Version.listedUnder(parents),
                marks,
                Map.of("notes", new SentRows(Map.of(key, hash))),
                Optional.empty());
    }

    private static RowKey key(SplittableRandom random) {
        long number = random.nextBoolean() ? random.nextInt(5) : random.nextLong();
        return List.of(RowKey.EMPTY, RowKey.of(number), RowKey.of("é" + number), RowKey.of(number, "a"))
                .get(random.nextInt(4));
    }

    /** Often the code of a mark. */
    private static int hash(SplittableRandom random) {
        return random.nextBoolean() ? random.nextInt(6) : random.nextInt();
    }

    private static Instant time(SplittableRandom random) {
        return Instant.ofEpochMilli(random.nextLong() >> 20);
    }
}
