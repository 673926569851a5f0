package io.headrace.jethro.split;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What incremental runs have read of one query, with one set of parameters, in one database.
 *
 * @param fingerprint of all that it holds for
 * @param highest the SQL literal of the highest value read; null if there is none, or it has no literal
 * @param ties how many rows had that value; only release 0.1.0 counted them
 * @param seen null in a watermark of release 0.1.0
 * @param others the watermarks of other parameters, queries and databases, the most recently used first
 */
public record Watermark(
        String fingerprint,
        @Nullable String highest,
        long ties,
        @Nullable SeenRows seen,
        List<Watermark> others) {
    private static final int MOST_OTHERS = 255;

    /** All watermarks share one offset, which must fit in a Kafka record. */
    private static final int MOST_CHARACTERS = 400_000;

    /** This watermark in the place of its forerunner, with as many of the other stored ones as fit. */
    public Watermark replacingIn(@Nullable Watermark stored) {
        List<Watermark> kept = new ArrayList<>();
        int characters = 0;
        for (Watermark other : all(stored)) {
            if (other.seen != null && !other.fingerprint.equals(fingerprint)) {
                characters += other.seen.storedSize();
                if (characters <= MOST_CHARACTERS && kept.size() < MOST_OTHERS) {
                    kept.add(new Watermark(other.fingerprint, other.highest, other.ties, other.seen, List.of()));
                }
            }
        }
        return new Watermark(fingerprint, highest, ties, seen, kept);
    }

    static Optional<Watermark> find(@Nullable Watermark stored, String fingerprint) {
        return all(stored).stream()
                .filter(one -> one.fingerprint.equals(fingerprint))
                .findFirst();
    }

    private static List<Watermark> all(@Nullable Watermark stored) {
        return stored == null
                ? List.of()
                : Stream.concat(Stream.of(stored), stored.others.stream()).toList();
    }
}
