package io.headrace.mirror;

import io.headrace.mirror.row.Fingerprint;

/**
 * A stream, its topic, and what is sent to it.
 *
 * @param updates whether a row is sent again when it changes
 * @param tombstones whether a row that went is removed
 * @param selected false for a stream that only takes what spills from another
 * @param format a hash of how the {@link Mirror.RecordMaker} reshapes its rows; 0 if it does not
 */
public record Output(
        KeyedStream stream, String topic, boolean updates, boolean tombstones, boolean selected, int format) {
    public Output(KeyedStream stream, String topic, boolean updates, boolean tombstones, boolean selected) {
        this(stream, topic, updates, tombstones, selected, 0);
    }

    /** Sends every change and deletion. */
    public static Output of(KeyedStream stream, String topic) {
        return new Output(stream, topic, true, true, true);
    }

    /** A hash of everything that shapes its records. */
    public int shape() {
        return format == 0 ? stream.shape() : Fingerprint.of(stream.shape(), format);
    }

    public String name() {
        return stream.name();
    }

    /** Privacy removes rows whatever else is set, but for events. */
    boolean mayRemove() {
        return !stream.appends() && (tombstones || !stream.restrictions().isEmpty());
    }
}
