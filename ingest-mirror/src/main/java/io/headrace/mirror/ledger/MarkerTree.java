package io.headrace.mirror.ledger;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Batches;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.offsets.MirrorKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * The directory of format 1: a tree of markers, each of which stands for 256 pages or 256 markers that may exist. It is
 * slow to read for sparse ids, so its pages move to the {@link PageDirectory}.
 */
final class MarkerTree {
    private static final int LEVELS = 4;
    private static final int FAN_OUT_BITS = 8;
    private static final int BLOCKS_A_READ = 40;

    private MarkerTree() {}

    /**
     * The stored pages that only the tree leads to.
     *
     * @param moves whether to add them to the directory. Once a start finds them all there, it erases the tree's top
     */
    static List<Long> unlistedPages(JobContext context, PageDirectory directory, boolean moves) {
        List<Long> top = storedBelow(List.of(0L), block -> MirrorKeys.marker(LEVELS, block), context);
        List<Long> blocks = top;
        for (int next = LEVELS - 1; next > 0; next--) {
            int level = next;
            blocks = storedBelow(blocks, block -> MirrorKeys.marker(level, block), context);
        }
        List<Long> unlisted =
                storedBelow(blocks, page -> MirrorKeys.page(IdPages.firstIdOf(page), false), context).stream()
                        .filter(page -> !directory.lists(page))
                        .toList();
        if (moves) {
            directory.add(unlisted, context);
            for (long block : unlisted.isEmpty() ? top : List.<Long>of()) {
                Cancellation.during(() -> context.emit(
                        IngestionResult.under(MirrorKeys.marker(LEVELS, block)).reaching(Map.of())));
            }
        }
        return unlisted;
    }

    private static List<Long> storedBelow(
            List<Long> blocks, LongFunction<Map<String, String>> key, JobContext context) {
        List<Long> found = new ArrayList<>();
        for (List<Long> some : Batches.of(blocks, BLOCKS_A_READ)) {
            List<Long> children = some.stream()
                    .flatMap(block -> LongStream.range(block << FAN_OUT_BITS, (block + 1) << FAN_OUT_BITS)
                            .boxed())
                    .toList();
            var stored = context.storedOffsets(children.stream().map(key::apply).toList());
            children.stream()
                    .filter(child -> stored.containsKey(key.apply(child)))
                    .forEach(found::add);
        }
        return found;
    }
}
