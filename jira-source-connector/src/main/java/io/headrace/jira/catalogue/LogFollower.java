package io.headrace.jira.catalogue;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Batches;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.lists.Item;
import io.headrace.jira.lists.LogReader;
import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.objects.Endpoint.Request;
import io.headrace.jira.objects.LogObjects;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.mirror.Appender;
import io.headrace.mirror.Operation;
import io.headrace.mirror.ledger.SentRows;
import io.headrace.mirror.offsets.OffsetFormat;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Appends a log's new events, oldest first. Events can show late, so each round starts a little before the latest one
 * sent, and the offset lists those sent since then.
 */
final class LogFollower implements Follower {
    private static final Logger LOG = LoggerFactory.getLogger(LogFollower.class);
    private static final Duration OVERLAP = Duration.ofMinutes(15);
    private static final int BATCH = 1000;
    private static final int MOST_REMEMBERED = 10_000;
    private static final String FROM = "from";
    private static final String SHAPE = "shape";
    private static final String TOPIC = "topic";
    private static final String RESEND = "resend";
    private static final String ROWS = "rows";

    private final ObjectStream stream;
    private final Appender appender;
    private final boolean updates;
    private final Instant start;
    private final Optional<String> resend;
    private final JobContext context;

    /** The last offset, emitted or stored. */
    private Map<String, Object> position;

    LogFollower(
            ObjectStream stream,
            Appender appender,
            boolean updates,
            Optional<Instant> begin,
            Optional<String> resend,
            JobContext context) {
        this.stream = stream;
        this.appender = appender;
        this.updates = updates;
        this.start = begin.filter(Instant.EPOCH::isBefore).orElse(Instant.EPOCH);
        this.resend = resend;
        this.context = context;
        this.position = OffsetFormat.readable(context.storedOffset(OffsetKeys.log(stream.name())));
    }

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
        return Fingerprint.of(appender.shape(), start.toEpochMilli());
    }

    @Override
    public int topicMoved() {
        return appender.topicMoved();
    }

    @Override
    public void catchUp(StreamRead pass, LongFunction<Operation> ifNew) throws InterruptedException {
        Map<String, Object> stored = position;
        String served = String.valueOf(stored.getOrDefault(RESEND, ""));
        String resendId = resend.orElse(served);
        long topic = topicMoved();
        boolean resumes = stored.get(SHAPE) instanceof Long shape
                && (shape == shape() || (!updates && stream.restrictions().isEmpty()))
                && stored.getOrDefault(TOPIC, 0L).equals(topic)
                && resendId.equals(served);
        if (!resumes && !stored.isEmpty() && !stream.restrictions().isEmpty()) {
            LOG.warn(
                    "Sending {} again under the present privacy settings. Entries that Jira no longer has cannot be replaced: delete the topic to be rid of them.",
                    stream.name());
        }
        Instant from = resumes ? Instant.parse(String.valueOf(stored.get(FROM))) : start;
        NavigableSet<Event> sent = new TreeSet<>(Event.ORDER);
        if (resumes) {
            SentRows.decode(String.valueOf(stored.get(ROWS)))
                    .hashes()
                    .keySet()
                    .forEach(event -> sent.add(Event.of(event)));
        }

        Request request =
                (Request) stream.object().source().on(pass.jira().site()).orElseThrow();
        AtomicReference<Instant> reached = new AtomicReference<>(from);
        new LogReader(pass.jira(), request).read(from, part -> {
            for (List<Row> batch : Batches.of(unsent(part, requireNonNull(reached.get()), sent), BATCH)) {
                IngestionResult.Builder result = IngestionResult.under(OffsetKeys.log(stream.name()));
                for (Row row : batch) {
                    if (sent.add(Event.of(row))) {
                        appender.add(result, 0, row, ifNew.apply(Item.NO_PARENT));
                    }
                }
                Instant since = forgetOld(
                        sent, requireNonNull(reached.get()), pass.jira().now());
                Map<String, Object> offset = offset(resendId, topic, since, sent);
                Cancellation.during(() -> context.emit(result.reaching(offset)));
                reached.set(since);
                position = offset;
            }
        });
    }

    /** Oldest first. */
    private List<Row> unsent(List<JsonNode> entries, Instant from, Set<Event> sent) {
        return entries.stream()
                .flatMap(json -> stream.row(Item.TOP.holding(json)).stream())
                .filter(row -> Event.of(row).time() >= from.toEpochMilli() && !sent.contains(Event.of(row)))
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

    private Map<String, Object> offset(String resendId, long topic, Instant from, NavigableSet<Event> sent) {
        SentRows rows = new SentRows(sent.stream()
                .collect(Collectors.toMap(event -> RowKey.of(event.time(), event.keyHash()), event -> 0)));
        return OffsetFormat.versioned(Map.of(
                RESEND, resendId, TOPIC, topic, SHAPE, (long) shape(), FROM, from.toString(), ROWS, rows.encode()));
    }
}
