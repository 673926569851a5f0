package io.headrace.mirror;

/**
 * A stream, its topic, and what is sent to it.
 *
 * @param updates whether a row is sent again when it changes
 * @param tombstones whether a row that went is removed
 * @param selected false for a stream that only takes what spills from another
 */
public record Output(KeyedStream stream, String topic, boolean updates, boolean tombstones, boolean selected) {
    /** Sends every change and deletion. */
    public static Output of(KeyedStream stream, String topic) {
        return new Output(stream, topic, true, true, true);
    }

    public String name() {
        return stream.name();
    }

    /** Privacy removes rows whatever else is set, but for events. */
    boolean mayRemove() {
        return !stream.appends() && (tombstones || !stream.restrictions().isEmpty());
    }
}
