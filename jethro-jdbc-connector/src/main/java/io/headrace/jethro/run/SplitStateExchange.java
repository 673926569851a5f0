package io.headrace.jethro.run;

import io.headrace.ingest.JobContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Passes the run from the coordinator to the split readers, and their states back. Tasks on different workers read each
 * other's offsets. An at-least-once worker stores those up to a minute late, so tasks on one worker also share, in
 * memory, the states that Kafka has acknowledged. A crash can undo such a state, which repeats rows and loses none.
 */
final class SplitStateExchange implements AutoCloseable {
    private record Address(String connector, Map<String, String> stateKey) {}

    private record Published(SplitStateExchange owner, Record state) {}

    /** Shared by all tasks of the worker. Its lock also guards {@link #changes}. */
    private static final Map<Address, Published> PUBLISHED = new HashMap<>();

    private static long changes;

    private final String connector;
    private final JobContext context;
    private final RunPoller storedRun;
    private boolean closed;

    SplitStateExchange(RunSettings settings, JobContext context) {
        this.connector = settings.connector();
        this.context = context;
        storedRun = new RunPoller(
                () -> RunOffset.CODEC.decode(context.storedOffset(RunOffset.KEY)),
                settings.shared().schedules(),
                context.clock(),
                context.steadyClock());
    }

    /** Call it only once Kafka has acknowledged the state. It is withdrawn when this task stops. */
    void publishRun(Run run) {
        publish(RunOffset.KEY, run);
    }

    /** As {@link #publishRun}. */
    void publishSplit(String split, SplitState state) {
        publish(SplitOffset.key(split), state);
    }

    Optional<Run> latestRun() {
        return published(RunOffset.KEY, Run.class).or(storedRun::latest);
    }

    Run awaitRun(Predicate<Run> wanted) throws InterruptedException {
        return await(() -> latestRun().filter(wanted));
    }

    SplitState awaitSplit(String split, Predicate<SplitState> wanted) throws InterruptedException {
        Map<String, String> key = SplitOffset.key(split);
        return await(() -> published(key, SplitState.class)
                .or(() -> SplitOffset.CODEC.decode(context.storedOffset(key)))
                .filter(wanted));
    }

    @Override
    public void close() {
        synchronized (PUBLISHED) {
            closed = true;
            PUBLISHED.values().removeIf(entry -> entry.owner().equals(this));
        }
    }

    private void publish(Map<String, String> stateKey, Record state) {
        synchronized (PUBLISHED) {
            if (!closed) {
                PUBLISHED.put(new Address(connector, stateKey), new Published(this, state));
                changes++;
                PUBLISHED.notifyAll();
            }
        }
    }

    private <T extends Record> Optional<T> published(Map<String, String> stateKey, Class<T> type) {
        synchronized (PUBLISHED) {
            return Optional.ofNullable(PUBLISHED.get(new Address(connector, stateKey)))
                    .map(entry -> type.cast(entry.state()));
        }
    }

    /** Looks again whenever something is published, and after a short wait in case another worker has stored it. */
    private static <T> T await(Supplier<Optional<T>> look) throws InterruptedException {
        while (true) {
            long seen;
            synchronized (PUBLISHED) {
                seen = changes;
            }
            Optional<T> found = look.get();
            if (found.isPresent()) {
                return found.get();
            }
            synchronized (PUBLISHED) {
                if (changes == seen) {
                    TimeUnit.MILLISECONDS.timedWait(PUBLISHED, RunPoller.SHORTEST_INTERVAL.toMillis());
                }
            }
        }
    }
}
