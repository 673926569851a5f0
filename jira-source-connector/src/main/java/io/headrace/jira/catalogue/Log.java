package io.headrace.jira.catalogue;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.ledger.SentRows;
import io.headrace.jira.lists.Item;
import io.headrace.jira.lists.Pages;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.objects.Endpoint.Request;
import io.headrace.jira.objects.LogObjects;
import io.headrace.jira.stream.Operation;
import io.headrace.jira.stream.StreamRecords;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/**
 * Appends a log's new events, oldest first. Events can show late, so each round starts a little before the latest one
 * sent, and the offset lists those sent since then.
 */
record Log(ObjectStream stream, Assignment assignment, StreamRecords records) implements Follower {
    private static final Duration OVERLAP = Duration.ofMinutes(15);
    private static final int MOST_REMEMBERED = 10_000;
    private static final String FROM = "from";
    private static final String SHAPE = "shape";

    private record Event(long time, long keyHash) {
        static final Comparator<Event> ORDER =
                Comparator.comparingLong(Event::time).thenComparingLong(Event::keyHash);

        static Event of(Row row) {
            Date time = (Date) row.value().get(LogObjects.TIME);
            return new Event(time.toInstant().toEpochMilli(), row.key().parts().hashCode());
        }

        static Event of(RowKey stored) {
            return new Event((Long) stored.parts().get(0), (Long) stored.parts().get(1));
        }
    }

    @Override
    public int shape() {
        return Fingerprint.of(stream.shape(), start().toEpochMilli());
    }

    @Override
    public List<Map<String, String>> stateKeys() {
        return List.of(key());
    }

    @Override
    public void catchUp(StreamRead pass, Ledger ledger, LongFunction<Operation> ifNew) throws InterruptedException {
        Map<String, Object> stored = ledger.offset(key());
        String resendId = assignment.rules().resendId().orElse(Offsets.resendId(stored));
        boolean resumes = stored.get(SHAPE) instanceof Long shape
                && (shape == shape() || !assignment.rules().updates())
                && resendId.equals(Offsets.resendId(stored));
        Instant from = resumes ? Instant.parse(String.valueOf(stored.get(FROM))) : start();
        NavigableSet<Event> sent = new TreeSet<>(Event.ORDER);
        if (resumes) {
            Offsets.rows(stored).hashes().keySet().forEach(event -> sent.add(Event.of(event)));
        }

        Set<Event> handled = new HashSet<>(sent);
        long earliest = from.toEpochMilli();
        Request request =
                (Request) stream.object().source().on(pass.jira().site()).orElseThrow();
        Pages pages = pass.pages(LogObjects.since(request, from));
        for (int page : oldestFirst(pages)) {
            List<IngestionRecord> fresh = new ArrayList<>();
            for (Row row : rows(pages, page)) {
                Event event = Event.of(row);
                if (event.time() >= earliest && handled.add(event)) {
                    sent.add(event);
                    fresh.add(records.row(stream, row, ifNew.apply(Item.NO_PARENT)));
                }
            }
            if (!fresh.isEmpty()) {
                from = forgetOld(sent, from, pass.jira().now());
                ledger.send(fresh, key(), offset(resendId, from, sent));
            }
        }
    }

    /** One log lists the newest first, and the other the oldest. */
    private List<Integer> oldestFirst(Pages pages) {
        Map<Long, List<Integer>> byTime = new TreeMap<>();
        for (int page = 0; page < pages.count(); page++) {
            List<Row> rows = rows(pages, page);
            if (!rows.isEmpty()) {
                long middle = (Event.of(rows.get(0)).time()
                                + Event.of(rows.get(rows.size() - 1)).time())
                        / 2;
                byTime.computeIfAbsent(middle, time -> new ArrayList<>()).add(page);
            }
        }
        return byTime.values().stream().flatMap(List::stream).toList();
    }

    private List<Row> rows(Pages pages, int page) {
        return pages.page(page).stream()
                .flatMap(json -> stream.row(Item.TOP.holding(json)).stream())
                .sorted(Comparator.comparing(Event::of, Event.ORDER))
                .toList();
    }

    /** Gives the time from which all events sent are still remembered. */
    private static Instant forgetOld(NavigableSet<Event> sent, Instant from, Instant now) {
        // An event from a node whose clock is ahead must not carry the position past others.
        long latest = Math.min(sent.last().time(), now.toEpochMilli());
        long since = Math.max(from.toEpochMilli(), latest - OVERLAP.toMillis());
        for (Event oldest : List.copyOf(sent)) {
            if (oldest.time() < since || (sent.size() > MOST_REMEMBERED && oldest.time() < latest)) {
                since = Math.max(since, oldest.time() + 1);
                sent.remove(oldest);
            }
        }
        return Instant.ofEpochMilli(since);
    }

    private Map<String, Object> offset(String resendId, Instant from, NavigableSet<Event> sent) {
        SentRows rows = new SentRows(sent.stream()
                .collect(Collectors.toMap(event -> RowKey.of(event.time(), event.keyHash()), event -> 0)));
        return Offsets.of(resendId, Map.of(SHAPE, (long) shape(), FROM, from.toString(), Offsets.ROWS, rows.encode()));
    }

    private Instant start() {
        return assignment.selected().start().filter(Instant.EPOCH::isBefore).orElse(Instant.EPOCH);
    }

    private Map<String, String> key() {
        return Offsets.logKey(stream.name());
    }
}
