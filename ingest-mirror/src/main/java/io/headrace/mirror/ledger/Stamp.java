package io.headrace.mirror.ledger;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * The settings in force. A page that was stored under others has its rows marked for what they are owed.
 *
 * @param streams by name
 * @param originals the same streams with the topic and privacy of their first start, which pages of format 1 lack
 * @param resends the latest request from each place that can make one
 */
public record Stamp(Map<String, StreamStamp> streams, Map<String, StreamStamp> originals, Map<String, Resend> resends) {
    /** The place of the re-send request that a connector's settings make. */
    public static final String SETTING = "setting";

    /** Marks nothing, for reading another task's pages. */
    public static final Stamp NONE = new Stamp(Map.of(), Map.of(), Map.of());

    /** Changes whenever rows come to be owed. The same in every JVM and release. */
    public int fingerprint() {
        int hash = topicsMoved();
        for (Map.Entry<String, StreamStamp> stream : streams.entrySet()) {
            hash += stream.getValue().selected()
                    ? stream.getKey().hashCode() ^ stream.getValue().rulesHash()
                    : 0;
        }
        return hash
                + resends.values().stream()
                        .mapToInt(request -> request.id().hashCode())
                        .sum();
    }

    /** A hash of the topics that are not the ones of the first start; 0 if there are none. */
    public int topicsMoved() {
        return streams.keySet().stream()
                .mapToInt(name -> requireNonNull(streams.get(name)).topic()
                        - requireNonNull(originals.get(name)).topic())
                .sum();
    }
}
