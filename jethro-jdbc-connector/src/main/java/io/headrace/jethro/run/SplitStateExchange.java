package io.headrace.jethro.run;

import io.headrace.ingest.JobContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * How a task learns what the others have reached. Stored offsets are enough, but an at-least-once worker stores them up
 * to a minute late, so tasks of one worker also show each other what Kafka has acknowledged. On an exactly-once worker
 * that is what is stored; on the other kind a crash can undo it, which repeats rows and loses none.
 */
final class SplitStateExchange implements AutoCloseable {
    private static final Duration STORE_POLL = Duration.ofMillis(500);

    private record Place(String connector, Map<String, String> stateKey) {}

    private record Notice(SplitStateExchange owner, Record state) {}

    private record Reading(long nanoTime, Map<String, Object> offset) {}

    /** Guarded by itself, as is the count of its changes. */
    private static final Map<Place, Notice> NOTICES = new HashMap<>();

    private static long changes;

    private final String connector;
    private final JobContext context;
    private final Map<Map<String, String>, Reading> readings = new HashMap<>();
    private boolean closed;

    SplitStateExchange(String connector, JobContext context) {
        this.connector = connector;
        this.context = context;
    }

    /** Shows state that Kafka has acknowledged, until this task stops. */
    void post(Map<String, String> stateKey, Record state) {
        synchronized (NOTICES) {
            if (!closed) {
                NOTICES.put(new Place(connector, stateKey), new Notice(this, state));
                changes++;
                NOTICES.notifyAll();
            }
        }
    }

    <T extends Record> Optional<T> read(Map<String, String> stateKey, Class<T> type, OffsetCodec<T> codec) {
        Notice notice;
        synchronized (NOTICES) {
            notice = NOTICES.get(new Place(connector, stateKey));
        }
        return notice == null ? codec.decode(stored(stateKey)) : Optional.of(type.cast(notice.state()));
    }

    /** Looks whenever something is posted, and now and then for what other workers have stored. */
    <T> T await(Supplier<Optional<T>> look) throws InterruptedException {
        while (true) {
            long seen;
            synchronized (NOTICES) {
                seen = changes;
            }
            Optional<T> found = look.get();
            if (found.isPresent()) {
                return found.get();
            }
            synchronized (NOTICES) {
                if (changes == seen) {
                    TimeUnit.MILLISECONDS.timedWait(NOTICES, STORE_POLL.toMillis());
                }
            }
        }
    }

    @Override
    public void close() {
        synchronized (NOTICES) {
            closed = true;
            NOTICES.values().removeIf(notice -> notice.owner().equals(this));
        }
    }

    /** A task's readers share each reading, however many they are. */
    private synchronized Map<String, Object> stored(Map<String, String> stateKey) {
        Reading reading = readings.get(stateKey);
        if (reading == null || System.nanoTime() - reading.nanoTime() >= STORE_POLL.toNanos()) {
            reading = new Reading(System.nanoTime(), context.storedOffset(stateKey));
            readings.put(stateKey, reading);
        }
        return reading.offset();
    }
}
