package io.headrace.mirror;

import static java.util.stream.Collectors.toSet;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import io.headrace.mirror.offsets.MirrorKeys;
import io.headrace.mirror.offsets.OffsetFormat;
import io.headrace.mirror.offsets.TaskLists;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The highest position that Kafka is known to have used in each partition of the watched topics. */
final class TopicPositions {
    private static final String POSITIONS = "positions";

    private final JobContext context;
    private final int task;
    private final Map<Place, Long> stored = new HashMap<>();
    private final Map<String, Long> watched = new ConcurrentHashMap<>();
    private final Map<Place, Long> latest = new ConcurrentHashMap<>();
    private final Set<Place> reused = ConcurrentHashMap.newKeySet();
    private volatile IngestionResult.WriteListener listener = (topic, position) -> {};
    private Map<Place, Long> known = Map.of();

    /**
     * A partition of one incarnation of a topic.
     *
     * @param actual the topic's name after any transform
     */
    private record Place(String topic, long remade, String actual, int partition) {}

    TopicPositions(JobContext context, int task) {
        this.context = context;
        this.task = task;
        read(TaskLists.MOST_TASKS);
    }

    /** Learns the positions that the first so many tasks have stored. */
    synchronized void read(int tasks) {
        context.storedOffsets(IntStream.range(0, tasks)
                        .mapToObj(MirrorKeys::positions)
                        .toList())
                .values()
                .forEach(offset -> decode(
                                String.valueOf(OffsetFormat.readable(offset).get(POSITIONS)))
                        .forEach((place, position) -> stored.merge(place, position, Math::max)));
        takeInStored();
    }

    private void takeInStored() {
        stored.forEach((place, position) -> {
            if (isWatched(place)) {
                latest.merge(place, position, Math::max);
            }
        });
        freeze();
    }

    /** @param remade how often the topic was made anew. The positions of its other incarnations are forgotten */
    synchronized void watch(String topic, long remade) {
        watched.put(topic, remade);
        takeInStored();
    }

    /** Compares acknowledgements with the positions that are known now, and so before their records are sent. */
    IngestionResult.WriteListener listener() {
        return listener;
    }

    /** Takes in the acknowledgements so far, and gives the topics in which a position was used twice. */
    synchronized Set<String> update() {
        latest.keySet().removeIf(place -> !isWatched(place));
        if (!latest.equals(known)) {
            freeze();
        }
        // A new topic starts at 0, so an old position reveals it as well as the latest. They are stored only once
        // they have grown by a quarter, to spare the offsets topic.
        if (known.entrySet().stream()
                .anyMatch(now -> now.getValue() > stored.getOrDefault(now.getKey(), -1L) * 5 / 4)) {
            // Those of other topics stay, since the task that now writes them may not have read them yet.
            stored.keySet().removeIf(place -> watched.containsKey(place.topic));
            stored.putAll(known);
            Cancellation.during(() -> context.emit(IngestionResult.under(MirrorKeys.positions(task))
                    .independent()
                    .reaching(OffsetFormat.versioned(Map.of(POSITIONS, encode(stored))))));
        }
        return reused.stream().filter(this::isWatched).map(Place::topic).collect(toSet());
    }

    private boolean isWatched(Place place) {
        return Long.valueOf(place.remade).equals(watched.get(place.topic));
    }

    private void freeze() {
        Map<Place, Long> before = Map.copyOf(latest);
        Map<String, Long> incarnations = Map.copyOf(watched);
        known = before;
        listener = (topic, written) -> {
            Place place = new Place(topic, incarnations.getOrDefault(topic, 0L), written.topic(), written.partition());
            if (written.offset() <= before.getOrDefault(place, -1L)) {
                reused.add(place);
            }
            if (!latest.containsKey(place)) {
                // A transform that names topics by date must not make this grow for ever.
                latest.keySet().removeIf(other -> other.topic.equals(topic) && !other.actual.equals(place.actual));
            }
            latest.merge(place, written.offset(), Math::max);
        };
    }

    private static String encode(Map<Place, Long> positions) {
        Packer packer = new Packer();
        packer.unsigned(positions.size());
        positions.forEach((place, position) -> {
            packer.name(place.topic);
            packer.unsigned(place.remade);
            packer.name(place.actual);
            packer.unsigned(place.partition);
            packer.unsigned(position);
        });
        return packer.toBase64();
    }

    private static Map<Place, Long> decode(String text) {
        return Unpacker.readWhole(text, unpacker -> {
            Map<Place, Long> positions = new HashMap<>();
            for (int left = unpacker.count(); left > 0; left--) {
                positions.put(
                        new Place(unpacker.name(), unpacker.unsigned(), unpacker.name(), (int) unpacker.unsigned()),
                        unpacker.unsigned());
            }
            return positions;
        });
    }
}
