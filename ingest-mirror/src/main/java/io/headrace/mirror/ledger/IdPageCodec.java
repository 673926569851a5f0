package io.headrace.mirror.ledger;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A page as text: its stamp, the streams that its entries have rows in, then the entries. Each id and date is a
 * distance from the one before.
 */
final class IdPageCodec {
    private static final int KEYED = 0;
    private static final int ORDINAL = 1;

    // Flags beside the bits of the marks.
    private static final int MISSING = 32;
    private static final int WITHHELD = 1024;
    private static final int DUE = 2048;
    private static final int FORMAT_1_RESEND = 2;

    private IdPageCodec() {}

    static String encode(IdPage page) {
        Packer packer = new Packer();
        SortedMap<String, Sent> blanks = page.blanks();
        page.stamp().pack(blanks.keySet(), packer);
        PageStamp.packByName(blanks, packer, blank -> packer.unsigned(blank instanceof SentSeries ? ORDINAL : KEYED));
        packer.unsigned(page.byId().size());
        long id = 0;
        long updated = 0;
        for (Entry entry : page.byId().values()) {
            Version version = entry.version();
            int flags = (entry.missingSince().isPresent() ? MISSING : 0)
                    + (version.withheld() == 0 ? 0 : WITHHELD)
                    + (version.due().isPresent() ? DUE : 0);
            for (Mark mark : entry.marks()) {
                flags += mark.bit;
            }
            packer.unsigned((entry.id().number() - id) << 1 | (flags == 0 ? 0 : 1));
            if (flags != 0) {
                packer.unsigned(flags);
            }
            entry.missingSince().ifPresent(time -> packer.signed(time.toEpochMilli()));
            packer.signed(version.updated().toEpochMilli() - updated);
            packer.name(version.folder());
            if (version.withheld() != 0) {
                packer.hash(version.withheld());
            }
            version.due()
                    .ifPresent(due ->
                            packer.signed(due.toEpochMilli() - version.updated().toEpochMilli()));
            blanks.forEach((stream, blank) -> {
                Sent sent = entry.rows().getOrDefault(stream, blank);
                (blank instanceof SentSeries ? SentSeries.of(sent) : sent).pack(packer);
            });
            id = entry.id().number();
            updated = version.updated().toEpochMilli();
        }
        return packer.toBase64();
    }

    /** Throws {@link IllegalArgumentException} for a text that no release wrote. */
    static IdPage decode(String text, boolean format1, Stamp stamp) {
        return Unpacker.readWhole(text, unpacker -> {
            PageStamp stored = format1 ? PageStamp.unpackFormat1(unpacker, stamp) : PageStamp.unpack(unpacker);
            return new IdPage(stored, unpackEntries(unpacker, format1), false);
        });
    }

    private static SortedMap<Long, Entry> unpackEntries(Unpacker unpacker, boolean format1) {
        Map<String, Long> kinds = PageStamp.unpackByName(unpacker, Unpacker::unsigned);
        SortedMap<Long, Entry> entries = new TreeMap<>();
        long id = 0;
        long updated = 0;
        for (int left = unpacker.count(); left > 0; left--) {
            long head = unpacker.unsigned();
            id += head >>> 1;
            long flags = (head & 1) == 0 ? 0 : unpacker.unsigned();
            Optional<Instant> missingSince =
                    (flags & MISSING) == 0 ? Optional.empty() : Optional.of(Instant.ofEpochMilli(unpacker.signed()));
            updated += unpacker.signed();
            if (format1) {
                unpacker.unsigned(); // Format 1 has a hash of the object's name here, which is no longer needed.
            }
            String folder = format1 ? "" : unpacker.name();
            int withheld = (flags & WITHHELD) == 0 ? 0 : unpacker.hash();
            Optional<Instant> due = (flags & DUE) == 0
                    ? Optional.empty()
                    : Optional.of(Instant.ofEpochMilli(updated + unpacker.signed()));
            Map<String, Sent> rows = new HashMap<>();
            kinds.forEach((stream, kind) ->
                    rows.put(stream, kind == ORDINAL ? SentSeries.unpack(unpacker) : SentRows.unpack(unpacker)));
            if (format1 && (flags & FORMAT_1_RESEND) != 0) {
                rows.replaceAll((stream, sent) -> sent.map(RowMark.RESEND::over));
                flags = (flags & ~FORMAT_1_RESEND) | Mark.STALE.bit;
            }
            Version version = new Version(Instant.ofEpochMilli(updated), folder, List.of(), withheld, due);
            entries.put(id, new Entry(EntryId.of(id), version, marksOf(flags), rows, missingSince));
        }
        return entries;
    }

    private static Set<Mark> marksOf(long bits) {
        Set<Mark> marks = EnumSet.allOf(Mark.class);
        marks.removeIf(mark -> (bits & mark.bit) == 0);
        return marks;
    }
}
