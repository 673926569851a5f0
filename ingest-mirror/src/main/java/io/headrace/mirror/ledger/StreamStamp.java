package io.headrace.mirror.ledger;

import static java.util.stream.Collectors.toSet;

import io.headrace.mirror.codec.Packer;
import io.headrace.mirror.codec.Unpacker;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings under which a stream's rows were sent.
 *
 * @param shape a hash of everything that shapes the records
 * @param topic a hash of the topic's name, and of how often it was made anew
 * @param restrictions a hash for each privacy setting in force
 * @param selected false for a stream that is switched off, or only takes what spills from another
 */
public record StreamStamp(
        int shape, int topic, Set<Integer> restrictions, boolean selected, boolean updates, boolean tombstones) {
    /** What is owed to rows that were sent under an earlier stamp; null if nothing. */
    @Nullable
    RowMark owedAfter(StreamStamp earlier) {
        if (!earlier.restrictions.containsAll(restrictions)) {
            return RowMark.EXPOSED;
        }
        return topic != earlier.topic || (updates && shape != earlier.shape) ? RowMark.RESEND : null;
    }

    StreamStamp withShape(int other) {
        return new StreamStamp(other, topic, restrictions, selected, updates, tombstones);
    }

    /** For a page of format 1, whose privacy settings are known only if its shape is the present one. */
    StreamStamp ofAnotherShape(int other) {
        return new StreamStamp(other, topic, Set.of(), selected, updates, tombstones);
    }

    StreamStamp withRules(boolean isSelected, boolean sendsUpdates, boolean sendsTombstones) {
        return new StreamStamp(shape, topic, restrictions, isSelected, sendsUpdates, sendsTombstones);
    }

    /** All that format 1 stored of a stamp. */
    int rulesHash() {
        return Objects.hash(shape, updates, tombstones);
    }

    void pack(Packer packer) {
        packer.hash(shape);
        packer.hash(topic);
        packer.unsigned(
                (long) restrictions.size() << 3 | (selected ? 4 : 0) | (updates ? 2 : 0) | (tombstones ? 1 : 0));
        restrictions.stream().sorted().forEach(packer::hash);
    }

    static StreamStamp unpack(Unpacker unpacker) {
        int shape = unpacker.hash();
        int topic = unpacker.hash();
        long flags = unpacker.unsigned();
        Set<Integer> restrictions =
                Stream.generate(unpacker::hash).limit(flags >>> 3).collect(toSet());
        return new StreamStamp(shape, topic, restrictions, (flags & 4) != 0, (flags & 2) != 0, (flags & 1) != 0);
    }
}
