package io.headrace.jira.ledger;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Receipt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * Says where the ledger's pages are, since offsets cannot be listed. It is a tree of markers: one at the lowest level
 * stands for 256 pages, and one above for 256 markers. A marker never changes, so any task may write it.
 */
final class Directory {
    private static final int LEVELS = 4;
    private static final int FAN_OUT_BITS = 8;
    private static final long PAGES = 1L << (FAN_OUT_BITS * (LEVELS + 1));

    private final JobContext context;
    private final Set<Map<String, String>> marked = new HashSet<>();

    Directory(JobContext context) {
        this.context = context;
    }

    /** Every page that may have been stored. */
    List<Long> readPages() {
        List<Long> candidates = below(List.of(0L));
        for (int level = LEVELS; level > 0; level--) {
            candidates = below(stored(level, candidates));
        }
        return candidates;
    }

    /** Call before a page is first written. It waits for new markers, since the page must not overtake them. */
    void register(long page) throws InterruptedException {
        if (page < 0 || page >= PAGES) {
            throw new ConnectException(
                    "Jira sent an issue id outside the supported range, 0 to " + ((PAGES << Share.PAGE_BITS) - 1));
        }
        List<Receipt> markers = new ArrayList<>();
        for (int level = LEVELS; level > 0; level--) {
            Map<String, String> key = key(level, page >> (FAN_OUT_BITS * level));
            if (marked.add(key)) {
                markers.add(context.emit(
                        IngestionResult.under(key).after(Map.of()).reaching(OffsetFormat.versioned(Map.of()))));
            }
        }
        for (Receipt marker : markers) {
            marker.awaitAcknowledged();
        }
    }

    private List<Long> stored(int level, List<Long> blocks) {
        marked.addAll(context.storedOffsets(
                        blocks.stream().map(block -> key(level, block)).toList())
                .keySet());
        return blocks.stream()
                .filter(block -> marked.contains(key(level, block)))
                .toList();
    }

    private static List<Long> below(List<Long> blocks) {
        return blocks.stream()
                .flatMap(block -> LongStream.range(block << FAN_OUT_BITS, (block + 1) << FAN_OUT_BITS)
                        .boxed())
                .toList();
    }

    private static Map<String, String> key(int level, long block) {
        return Map.of("state", "directory", "block", level + "/" + block);
    }
}
