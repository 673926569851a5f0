package io.headrace.jira.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.headrace.jira.ledger.Entry.Mark;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LedgerCodecTest {
    @Property(seed = "1", tries = 300)
    void rowsOfAnyKeysSurvive(@ForAll("rows") SentRows rows) {
        assertThat(SentRows.decode(rows.encode())).isEqualTo(rows);
    }

    @Property(seed = "2", tries = 150)
    void aPageSurvives(@ForAll("pages") Page page) {
        assertThat(PageCodec.decode(PageCodec.encode(page))).isEqualTo(page);
    }

    @Property(seed = "3", tries = 100)
    void aPageCutShortIsRefused(@ForAll("pages") Page page, @ForAll double where) {
        String text = PageCodec.encode(page);
        String cut = text.substring(0, (int) (Math.abs(where) % text.length()) / 4 * 4);

        assertThatIllegalArgumentException().isThrownBy(() -> PageCodec.decode(cut));
    }

    /** Users' offsets hold such texts. If this fails, the format needs a new version and a migration. */
    @Test
    void formatOneStaysReadable() {
        Entry entry = new Entry(
                10_001,
                Instant.parse("2026-03-01T09:30:00.123Z"),
                7,
                Set.of(Mark.STALE, Mark.RESEND, Mark.UNSETTLED, Mark.SPILLED, Mark.GONE),
                Map.of(
                        "issues", new SentRows(Map.of(RowKey.EMPTY, -1)),
                        "votes", new SentRows(Map.of(RowKey.of(5L), 1, RowKey.of("é", -2L), 2)),
                        "issue_changelogs", new SentSeries(3, 4, 99)));
        Page page = new Page(Map.of("issues", 1), Map.of("cursor", 2), new TreeMap<>(Map.of(entry.id(), entry)));

        assertThat(PageCodec.encode(page))
                .isEqualTo(
                        "AQAGaXNzdWVzAAAAAQEABmN1cnNvcgAAAAIDABBpc3N1ZV9jaGFuZ2Vsb2dzAQEAAAV2b3RlcwABo5wBH/bY3YuVZwcJAwAAAGMB/////wQLAAAAAQQBAsOpAAMAAAAC");
    }

    @Provide
    Arbitrary<SentRows> rows() {
        Arbitrary<Object> part = Arbitraries.oneOf(
                Arbitraries.longs().map(number -> (Object) number),
                Arbitraries.longs().between(0, 99).map(number -> (Object) number),
                Arbitraries.strings().ofMaxLength(8).map(text -> (Object) text));
        return Arbitraries.maps(part.list().ofMaxSize(3).map(RowKey::new), Arbitraries.integers())
                .ofMaxSize(8)
                .map(SentRows::new);
    }

    @Provide
    Arbitrary<Page> pages() {
        Arbitrary<Map<String, Integer>> hashes = Arbitraries.maps(
                        Arbitraries.strings().alpha().ofMaxLength(9), Arbitraries.integers())
                .ofMaxSize(3);
        Arbitrary<Entry> entries = Combinators.combine(
                        Arbitraries.longs().between(0, 1L << 45),
                        Arbitraries.longs().between(-62_135_596_800_000L, 253_402_300_799_999L),
                        Arbitraries.of(Mark.class).set(),
                        rows(),
                        Arbitraries.integers().between(0, 100_000))
                .as((id, updated, marks, rows, length) -> new Entry(
                        id,
                        Instant.ofEpochMilli(updated),
                        Entry.hashOfKey("A-" + id),
                        marks,
                        Map.of("comments", rows, "history", new SentSeries(length / 2, length, id.hashCode())),
                        Optional.of(Instant.ofEpochMilli(id)).filter(time -> length % 2 == 0)));
        return Combinators.combine(hashes, hashes, entries.list().ofMaxSize(6))
                .as((streams, resends, list) -> new Page(streams, resends, byId(list)));
    }

    private static SortedMap<Long, Entry> byId(List<Entry> entries) {
        SortedMap<Long, Entry> byId = new TreeMap<>();
        entries.forEach(entry -> byId.put(entry.id(), entry));
        return byId;
    }
}
