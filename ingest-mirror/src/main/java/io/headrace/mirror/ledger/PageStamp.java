package io.headrace.mirror.ledger;

import static java.util.Objects.requireNonNull;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a page was stored under.
 *
 * @param resends the hashes of the ids of the re-send requests that its rows already reflect
 */
record PageStamp(Map<String, StreamStamp> streams, Map<String, Integer> resends) {
    static final PageStamp NONE = new PageStamp(Map.of(), Map.of());

    /**
     * How a page comes to reflect the settings in force.
     *
     * @param stale whether its objects must be read again
     */
    record Transition(PageStamp next, boolean stale, Map<String, RowMark> owed, List<Resend> unserved) {
        /** What a stream's rows are owed, given their object's date; null if nothing. */
        @Nullable
        RowMark markFor(String stream, Instant updated) {
            boolean asked = unserved.stream().anyMatch(request -> request.concerns(stream) && request.covers(updated));
            return owed.getOrDefault(stream, asked ? RowMark.RESEND : null);
        }

        boolean resends(Instant updated) {
            return unserved.stream().anyMatch(request -> request.covers(updated));
        }

        boolean marksRows() {
            return !owed.isEmpty() || !unserved.isEmpty();
        }
    }

    /** @param withRows the streams of which the page has rows */
    Transition to(Stamp stamp, Set<String> withRows) {
        Map<String, StreamStamp> next = new HashMap<>();
        streams.forEach((name, stored) -> next.put(name, stored.withRules(false, false, false)));
        Map<String, RowMark> owed = new HashMap<>();
        boolean stale = false;
        for (String name : stamp.streams().keySet()) {
            StreamStamp present = requireNonNull(stamp.streams().get(name));
            StreamStamp stored = streams.get(name);
            StreamStamp earlier =
                    stored == null ? requireNonNull(stamp.originals().get(name)) : stored;
            RowMark mark = withRows.contains(name) ? present.owedAfter(earlier) : null;
            if (mark != null) {
                owed.put(name, mark);
            }
            // Rows that are not sent again keep their old shape, and are owed the new one once updates are on.
            boolean keepsShape = mark == null && withRows.contains(name);
            next.put(name, keepsShape ? present.withShape(earlier.shape()) : present);
            stale |= mark != null
                    || (present.selected() && !requireNonNull(next.get(name)).equals(stored));
        }
        Map<String, Integer> served = new HashMap<>(resends);
        List<Resend> unserved = new ArrayList<>();
        stamp.resends().forEach((origin, request) -> {
            if (!Objects.equals(
                    served.put(origin, request.id().hashCode()), request.id().hashCode())) {
                unserved.add(request);
            }
        });
        return new Transition(new PageStamp(next, served), stale, owed, unserved);
    }

    /** Leaves out the streams that say nothing about the page. */
    void pack(Set<String> withRows, Packer packer) {
        Map<String, StreamStamp> needed = new HashMap<>(streams);
        needed.entrySet().removeIf(stream -> !stream.getValue().selected() && !withRows.contains(stream.getKey()));
        packByName(needed, packer, stream -> stream.pack(packer));
        packByName(resends, packer, packer::hash);
    }

    static PageStamp unpack(Unpacker unpacker) {
        return new PageStamp(unpackByName(unpacker, StreamStamp::unpack), unpackByName(unpacker, Unpacker::hash));
    }

    /** Format 1 stored only {@link StreamStamp#rulesHash}. If any setting of the two switches gives it, the shape is the same. */
    static PageStamp unpackFormat1(Unpacker unpacker, Stamp stamp) {
        Map<String, StreamStamp> streams = new HashMap<>();
        unpackByName(unpacker, Unpacker::hash).forEach((name, hash) -> {
            StreamStamp original = stamp.originals().get(name);
            if (original != null) {
                streams.put(
                        name,
                        IntStream.range(0, 4)
                                .mapToObj(switches -> original.withRules(true, switches > 1, switches % 2 == 1))
                                .filter(guess -> guess.rulesHash() == hash)
                                .findAny()
                                .orElse(original.ofAnotherShape(hash)));
            }
        });
        return new PageStamp(streams, unpackByName(unpacker, Unpacker::hash));
    }

    static <T> void packByName(Map<String, T> values, Packer packer, Consumer<T> value) {
        packer.unsigned(values.size());
        new TreeMap<>(values).forEach((name, each) -> {
            packer.name(name);
            value.accept(each);
        });
    }

    static <T> Map<String, T> unpackByName(Unpacker unpacker, Function<Unpacker, T> value) {
        Map<String, T> values = new LinkedHashMap<>();
        for (int left = unpacker.count(); left > 0; left--) {
            values.put(unpacker.name(), value.apply(unpacker));
        }
        return values;
    }
}
