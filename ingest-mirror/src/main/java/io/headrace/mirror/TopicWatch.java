package io.headrace.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.ledger.Resend;
import io.headrace.mirror.ledger.Stamp;
import io.headrace.mirror.ledger.StreamStamp;
import io.headrace.mirror.offsets.MirrorKeys;
import io.headrace.mirror.offsets.OffsetFormat;
import io.headrace.mirror.row.Fingerprint;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Knows which topic each stream's ledger describes. A topic was made anew if Kafka puts a record at a position that was
 * taken before the record was sent. The task that sees this counts it in the stream's offset, and every task that reads
 * the new count there owes the topic all of its rows.
 */
final class TopicWatch {
    private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);
    private static final Duration READ_INTERVAL = Duration.ofSeconds(15);
    private static final String FIRST_TOPIC = "firstTopic";
    private static final String FIRST_RESTRICTIONS = "firstRestrictions";
    private static final String REMADE = "remade";

    private final JobContext context;
    private final int tasks;
    private final TopicPositions positions;
    private final Map<String, Output> outputs = new ConcurrentHashMap<>();
    private final Map<String, Map<String, Object>> states = new ConcurrentHashMap<>();
    private final Set<String> announced = new HashSet<>();
    private final List<Runnable> restamps = new CopyOnWriteArrayList<>();
    private Instant nextRead = Instant.MIN;

    TopicWatch(JobContext context, int task, int tasks) {
        this.context = context;
        this.tasks = tasks;
        this.positions = new TopicPositions(context, task);
    }

    /** Starts watching these outputs, and gives the settings in force for them. */
    Supplier<Stamp> stamp(List<Output> watched, Map<String, Resend> resends) {
        var stored = context.storedOffsets(
                watched.stream().map(output -> MirrorKeys.stream(output.name())).toList());
        for (Output output : watched) {
            Map<String, Object> state = states.getOrDefault(
                    output.name(),
                    OffsetFormat.readable(stored.getOrDefault(MirrorKeys.stream(output.name()), Map.of())));
            if (state.isEmpty()) {
                String restrictions = output.stream().restrictions().stream()
                        .sorted()
                        .map(String::valueOf)
                        .collect(joining(","));
                state = store(
                        output.name(),
                        Map.of(FIRST_TOPIC, output.topic(), FIRST_RESTRICTIONS, restrictions, REMADE, 0L));
            }
            outputs.put(output.name(), output);
            states.put(output.name(), state);
            positions.watch(output.topic(), remade(state));
        }
        AtomicReference<Stamp> stamp = new AtomicReference<>(stampOf(watched, resends));
        restamps.add(() -> stamp.set(stampOf(watched, resends)));
        return () -> requireNonNull(stamp.get());
    }

    IngestionResult.WriteListener listener() {
        return positions.listener();
    }

    /** To be called often, from one thread. */
    void check() {
        Set<String> remadeTopics = positions.update();
        outputs.forEach((name, output) -> {
            if (remadeTopics.contains(output.topic()) && announced.add(name)) {
                LOG.warn("The topic {} was made anew, so the stream {} will be sent again", output.topic(), name);
                Map<String, Object> state = new HashMap<>(requireNonNull(states.get(name)));
                state.put(REMADE, remade(state) + 1);
                store(name, state);
            }
        });
        Instant now = context.steadyClock().instant();
        // Even the task that raised a count waits until it is stored. If it began at once and crashed, the new topic
        // could have passed the stored positions, and the restart would take it for the old one.
        if (!now.isBefore(nextRead) && (tasks > 1 || !announced.isEmpty())) {
            nextRead = now.plus(READ_INTERVAL);
            context.storedOffsets(
                            outputs.keySet().stream().map(MirrorKeys::stream).toList())
                    .forEach((key, state) -> adopt(requireNonNull(key.get("stream")), state));
            positions.read(tasks);
        }
    }

    private void adopt(String name, Map<String, Object> state) {
        if (remade(state) > remade(requireNonNull(states.get(name)))) {
            states.put(name, state);
            announced.remove(name);
            positions.watch(requireNonNull(outputs.get(name)).topic(), remade(state));
            restamps.forEach(Runnable::run);
        }
    }

    private Stamp stampOf(List<Output> watched, Map<String, Resend> resends) {
        Map<String, StreamStamp> present = new HashMap<>();
        Map<String, StreamStamp> originals = new HashMap<>();
        for (Output output : watched) {
            Map<String, Object> state = requireNonNull(states.get(output.name()));
            Set<Integer> firstRestrictions = Stream.of(
                            String.valueOf(state.get(FIRST_RESTRICTIONS)).split(",", -1))
                    .filter(hash -> !hash.isEmpty())
                    .map(Integer::valueOf)
                    .collect(toSet());
            present.put(
                    output.name(),
                    stampOf(
                            output,
                            Fingerprint.of(output.topic(), remade(state)),
                            output.stream().restrictions()));
            originals.put(
                    output.name(), stampOf(output, Fingerprint.of(state.get(FIRST_TOPIC), 0L), firstRestrictions));
        }
        return new Stamp(present, originals, resends);
    }

    private static StreamStamp stampOf(Output output, int topic, Set<Integer> restrictions) {
        return new StreamStamp(
                output.shape(), topic, restrictions, output.selected(), output.updates(), output.tombstones());
    }

    private Map<String, Object> store(String name, Map<String, Object> state) {
        Cancellation.during(() -> context.emit(
                IngestionResult.under(MirrorKeys.stream(name)).independent().reaching(OffsetFormat.versioned(state))));
        return state;
    }

    private static long remade(Map<String, Object> state) {
        return state.get(REMADE) instanceof Number count ? count.longValue() : 0;
    }
}
