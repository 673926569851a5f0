package io.headrace.jira.count;

import static java.util.stream.Collectors.joining;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.offsets.OffsetFormat;
import io.headrace.mirror.row.Fingerprint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Keeps a large site's listed issues in offsets, so that counting need not wait for a restart's first listing, which
 * can take hours under OAuth. It is only a head start: one that is stale is corrected, and one that is torn is ignored.
 */
public final class StoredListing {
    /** Fewer are listed again within seconds. */
    private static final int WORTH_STORING = 2500;

    private static final int PART_CHARACTERS = 500_000;
    private static final Duration REST_FOR_A_PART = Duration.ofMinutes(10);
    private static final String IDS = "ids";
    private static final String PARTS = "parts";
    private static final String CHECK = "check";

    private final JobContext context;
    private final boolean writes;
    private int parts;
    private int check;
    private Instant nextSave = Instant.MIN;

    /** @param writes whether this is the task that stores it for all */
    public StoredListing(JobContext context, boolean writes) {
        this.context = context;
        this.writes = writes;
    }

    /** Empty unless it was stored for this query. */
    Optional<ListedIssues> read(String query) {
        Map<String, Object> first = OffsetFormat.readable(context.storedOffset(OffsetKeys.listed(0)));
        parts = Integer.parseInt(first.getOrDefault(PARTS, 0).toString());
        String text = IntStream.range(0, parts)
                .mapToObj(part -> context.storedOffset(OffsetKeys.listed(part))
                        .getOrDefault(IDS, "")
                        .toString())
                .collect(joining());
        check = Integer.parseInt(first.getOrDefault(CHECK, 0).toString());
        nextSave = context.steadyClock().instant().plus(REST_FOR_A_PART.multipliedBy(parts));
        return parts > 0 && check == Fingerprint.of(query, text)
                ? Optional.of(new ListedIssues(decode(text)))
                : Optional.empty();
    }

    void saveIfDue(ListedIssues issues, String query) {
        Instant now = context.steadyClock().instant();
        if (!writes || now.isBefore(nextSave) || (parts == 0 && issues.all().size() < WORTH_STORING)) {
            return;
        }
        String text = encode(issues.byCreation());
        int count = (text.length() + PART_CHARACTERS - 1) / PART_CHARACTERS;
        int hash = Fingerprint.of(query, text);
        for (int part = 0; hash != check && part < Math.max(count, parts); part++) {
            int from = part * PART_CHARACTERS;
            Map<String, Object> offset = part >= count
                    ? Map.of()
                    : OffsetFormat.versioned(Map.of(
                            IDS,
                            text.substring(from, Math.min(text.length(), from + PART_CHARACTERS)),
                            PARTS,
                            count,
                            CHECK,
                            hash));
            IngestionResult result =
                    IngestionResult.under(OffsetKeys.listed(part)).independent().reaching(offset);
            Cancellation.during(() -> context.emit(result));
        }
        parts = count;
        check = hash;
        nextSave = now.plus(REST_FOR_A_PART.multipliedBy(count));
    }

    /** Each range's first minute, then its runs of neighbouring ids as a gap and a length. */
    static String encode(NavigableMap<Instant, IdSet> ranges) {
        Packer packer = new Packer();
        packer.unsigned(ranges.size());
        ranges.forEach((from, range) -> {
            List<Long> ids = range.toList();
            packer.signed(from.getEpochSecond());
            packer.unsigned(ids.size());
            for (int start = 0, end = 1; start < ids.size(); start = end++) {
                while (end < ids.size() && ids.get(end) == ids.get(end - 1) + 1) {
                    end++;
                }
                packer.unsigned(ids.get(start) - (start == 0 ? 0 : ids.get(start - 1)));
                packer.unsigned(end - start);
            }
        });
        return packer.toBase64();
    }

    static NavigableMap<Instant, IdSet> decode(String text) {
        return Unpacker.readWhole(text, unpacker -> {
            NavigableMap<Instant, IdSet> ranges = new TreeMap<>();
            for (int left = unpacker.count(); left > 0; left--) {
                IdSet ids = new IdSet();
                ranges.put(Instant.ofEpochSecond(unpacker.signed()), ids);
                for (long size = unpacker.unsigned(), last = 0; ids.size() < size; ) {
                    long first = last + unpacker.unsigned();
                    last = first + unpacker.unsigned() - 1;
                    LongStream.rangeClosed(first, last).forEach(ids::add);
                }
            }
            return ranges;
        });
    }
}
