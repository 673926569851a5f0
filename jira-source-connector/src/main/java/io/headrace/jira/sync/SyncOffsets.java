package io.headrace.jira.sync;

import static java.util.Comparator.comparing;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.mirror.ledger.IdPages;
import io.headrace.mirror.offsets.OffsetFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The small offsets beside the ledger: the cursor, and each share's last complete reconciliation. */
final class SyncOffsets {
    static final Duration READ_INTERVAL = Duration.ofSeconds(1);
    private static final int MOST_FORMER_SHARES = 16;
    private static final String FILTER = "filter";
    private static final String SETTINGS = "settings";
    private static final String AT = "at";

    private final JobContext context;
    private final IdPages share;

    /**
     * A reconciliation that finished.
     *
     * @param filter a hash of the filter
     * @param settings a hash of all that decides what a load sends
     */
    record Reconciled(Instant at, long filter, long settings) {
        static Reconciled of(Map<String, Object> offset) {
            OffsetFormat.readable(offset);
            return new Reconciled(
                    Instant.parse(offset.get(AT) + ""),
                    Long.parseLong(offset.get(FILTER) + ""),
                    Long.parseLong(offset.get(SETTINGS) + ""));
        }

        Map<String, Object> toOffset() {
            return OffsetFormat.versioned(Map.of(AT, at.toString(), FILTER, filter, SETTINGS, settings));
        }
    }

    SyncOffsets(JobContext context, IdPages share) {
        this.context = context;
        this.share = share;
    }

    /** The first task alone takes up a cursor set by hand, so that all act on the same request, once. */
    Cursor openCursor(Instant now) throws InterruptedException {
        Map<String, Object> stored = context.storedOffset(OffsetKeys.CURSOR);
        while (Cursor.isSetByHand(stored) && share.task() > 0) {
            context.pause(READ_INTERVAL);
            stored = context.storedOffset(OffsetKeys.CURSOR);
        }
        if (!stored.isEmpty() && !Cursor.isSetByHand(stored)) {
            return Cursor.of(stored);
        }
        Cursor cursor =
                stored.isEmpty() ? new Cursor(now, Optional.empty()) : Cursor.rewoundTo(Cursor.dateIn(stored), now);
        save(cursor);
        return cursor;
    }

    void save(Cursor cursor) {
        if (share.task() == 0) {
            Cancellation.during(
                    () -> context.emit(IngestionResult.under(OffsetKeys.CURSOR).reaching(cursor.toOffset())));
        }
    }

    /** The latest one that covered this share: its own, or those of all the shares of another task count. */
    Optional<Reconciled> lastReconciled() {
        List<List<Map<String, String>>> covers = IntStream.rangeClosed(1, Math.max(share.tasks(), MOST_FORMER_SHARES))
                .mapToObj(tasks -> IntStream.range(0, tasks)
                        .filter(task -> tasks != share.tasks() || task == share.task())
                        .mapToObj(task -> OffsetKeys.reconciled(task, tasks))
                        .toList())
                .toList();
        var stored = context.storedOffsets(covers.stream().flatMap(List::stream).toList());
        return covers.stream()
                .filter(stored.keySet()::containsAll)
                .flatMap(cover -> cover.stream()
                        .map(key -> Reconciled.of(stored.getOrDefault(key, Map.of())))
                        .min(comparing(Reconciled::at))
                        .stream())
                .max(comparing(Reconciled::at));
    }

    void save(Reconciled reconciled) {
        Cancellation.during(() -> context.emit(IngestionResult.under(OffsetKeys.reconciled(share.task(), share.tasks()))
                .reaching(reconciled.toOffset())));
    }
}
