package io.headrace.jira.sync;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.ledger.OffsetFormat;
import io.headrace.jira.ledger.Share;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** The small offsets beside the ledger: the cursor, and each share's last complete reconciliation. */
final class Bookmarks {
    static final Duration GLANCE = Duration.ofSeconds(1);
    private static final int MOST_FORMER_SHARES = 16;
    private static final String FILTER = "filter";
    private static final String SETTINGS = "settings";
    private static final String AT = "at";

    private final JobContext context;
    private final Share share;

    /**
     * A reconciliation that finished.
     *
     * @param filter a hash of the last filter whose deletions were all sent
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

    Bookmarks(JobContext context, Share share) {
        this.context = context;
        this.share = share;
    }

    /** The first task alone takes up a cursor set by hand, so that all act on the same request, once. */
    Cursor openCursor(Instant now) throws InterruptedException {
        Map<String, Object> stored = context.storedOffset(Cursor.KEY);
        while (Cursor.isSetByHand(stored) && !share.isFirst()) {
            context.pause(GLANCE);
            stored = context.storedOffset(Cursor.KEY);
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
        if (share.isFirst()) {
            Cancellation.during(
                    () -> context.emit(IngestionResult.under(Cursor.KEY).reaching(cursor.toOffset())));
        }
    }

    /** The latest one that covered this share: its own, or those of all the shares of another task count. */
    Optional<Reconciled> lastReconciled() {
        List<Share> all = IntStream.rangeClosed(1, Math.max(share.count(), MOST_FORMER_SHARES))
                .boxed()
                .flatMap(count -> IntStream.range(0, count).mapToObj(index -> new Share(index, count)))
                .toList();
        Map<Map<String, String>, Map<String, Object>> stored =
                context.storedOffsets(all.stream().map(Bookmarks::keyOf).toList());
        return all.stream()
                .filter(other -> other.count() != share.count() || other.equals(share))
                .collect(groupingBy(Share::count))
                .values()
                .stream()
                .filter(cover -> cover.stream().map(Bookmarks::keyOf).allMatch(stored::containsKey))
                .map(cover -> cover.stream()
                        .map(part -> Reconciled.of(stored.getOrDefault(keyOf(part), Map.of())))
                        .min(comparing(Reconciled::at))
                        .orElseThrow())
                .max(comparing(Reconciled::at));
    }

    void save(Reconciled reconciled) {
        Cancellation.during(
                () -> context.emit(IngestionResult.under(keyOf(share)).reaching(reconciled.toOffset())));
    }

    /** Returns once a restart would find all that this task has emitted so far. */
    void awaitStored() {
        Map<String, String> key = Map.of("state", "barrier", "share", Integer.toString(share.index()));
        Map<String, Object> offset =
                OffsetFormat.versioned(Map.of("nonce", UUID.randomUUID().toString()));
        Cancellation.during(
                () -> context.emit(IngestionResult.under(key).reaching(offset)).awaitStored());
    }

    private static Map<String, String> keyOf(Share share) {
        return Map.of("state", "reconciled", "share", share.index() + "/" + share.count());
    }
}
