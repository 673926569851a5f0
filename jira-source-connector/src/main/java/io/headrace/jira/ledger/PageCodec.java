package io.headrace.jira.ledger;

import io.headrace.jira.ledger.Entry.Mark;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A page as text: its stamp, the streams that its entries have rows in, then the entries. Each id and date is a
 * distance from the one before.
 */
final class PageCodec {
    private static final int KEYED = 0;
    private static final int ORDINAL = 1;
    /** The flag after those of the marks. */
    private static final int UNSEARCHABLE = 32;

    private PageCodec() {}

    static String encode(Page page) {
        Packer packer = new Packer();
        packHashes(page.streams(), packer);
        packHashes(page.resends(), packer);

        SortedMap<String, Sent> blanks = new TreeMap<>();
        for (Entry entry : page.entries().values()) {
            entry.rows().forEach((stream, sent) -> blanks.put(stream, Sent.nothing(sent instanceof SentSeries)));
        }
        packer.unsigned(blanks.size());
        blanks.forEach((stream, blank) -> {
            packer.name(stream);
            packer.unsigned(blank instanceof SentSeries ? ORDINAL : KEYED);
        });

        packer.unsigned(page.entries().size());
        long id = 0;
        long updated = 0;
        for (Entry entry : page.entries().values()) {
            int flags = entry.marks().stream().mapToInt(PageCodec::bitOf).sum()
                    + (entry.unsearchableSince().isPresent() ? UNSEARCHABLE : 0);
            packer.unsigned((entry.id() - id) << 1 | (flags == 0 ? 0 : 1));
            if (flags != 0) {
                packer.unsigned(flags);
            }
            entry.unsearchableSince().ifPresent(time -> packer.signed(time.toEpochMilli()));
            packer.signed(entry.updated().toEpochMilli() - updated);
            packer.unsigned(entry.keyHash());
            blanks.forEach((stream, blank) -> pack(entry.rows().getOrDefault(stream, blank), packer));
            id = entry.id();
            updated = entry.updated().toEpochMilli();
        }
        return packer.toBase64();
    }

    /** Reads what {@link #encode} wrote, and throws {@link IllegalArgumentException} for anything else. */
    static Page decode(String text) {
        return Unpacker.readWhole(text, PageCodec::unpack);
    }

    private static Page unpack(Unpacker unpacker) {
        Map<String, Integer> streams = unpackHashes(unpacker);
        Map<String, Integer> resends = unpackHashes(unpacker);

        Map<String, Boolean> ordinal = new LinkedHashMap<>();
        for (int left = unpacker.count(); left > 0; left--) {
            ordinal.put(unpacker.name(), unpacker.unsigned() == ORDINAL);
        }

        SortedMap<Long, Entry> entries = new TreeMap<>();
        long id = 0;
        long updated = 0;
        for (int left = unpacker.count(); left > 0; left--) {
            long head = unpacker.unsigned();
            id += head >>> 1;
            long flags = (head & 1) == 0 ? 0 : unpacker.unsigned();
            Optional<Instant> unsearchableSince = (flags & UNSEARCHABLE) == 0
                    ? Optional.empty()
                    : Optional.of(Instant.ofEpochMilli(unpacker.signed()));
            updated += unpacker.signed();
            int keyHash = (int) unpacker.unsigned();
            Map<String, Sent> rows = new HashMap<>();
            ordinal.forEach((stream, series) ->
                    rows.put(stream, series ? SentSeries.unpack(unpacker) : SentRows.unpack(unpacker)));
            entries.put(
                    id, new Entry(id, Instant.ofEpochMilli(updated), keyHash, marksOf(flags), rows, unsearchableSince));
        }
        return new Page(streams, resends, entries);
    }

    private static void pack(Sent sent, Packer packer) {
        if (sent instanceof SentSeries series) {
            series.pack(packer);
        } else {
            ((SentRows) sent).pack(packer);
        }
    }

    private static void packHashes(Map<String, Integer> hashes, Packer packer) {
        packer.unsigned(hashes.size());
        new TreeMap<>(hashes).forEach((name, hash) -> {
            packer.name(name);
            packer.hash(hash);
        });
    }

    private static Map<String, Integer> unpackHashes(Unpacker unpacker) {
        Map<String, Integer> hashes = new HashMap<>();
        for (int left = unpacker.count(); left > 0; left--) {
            hashes.put(unpacker.name(), unpacker.hash());
        }
        return hashes;
    }

    private static Set<Mark> marksOf(long bits) {
        Set<Mark> marks = EnumSet.allOf(Mark.class);
        marks.removeIf(mark -> (bits & bitOf(mark)) == 0);
        return marks;
    }

    private static int bitOf(Mark mark) {
        return switch (mark) {
            case STALE -> 1;
            case RESEND -> 2;
            case UNSETTLED -> 4;
            case SPILLED -> 8;
            case GONE -> 16;
        };
    }
}
