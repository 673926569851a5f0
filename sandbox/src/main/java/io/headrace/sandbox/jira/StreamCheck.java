package io.headrace.sandbox.jira;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Topic;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the topic of one stream, and counts how it differs from the site. */
public final class StreamCheck implements AutoCloseable {
    private final CheckedStream stream;
    private final Topic topic;
    private final Map<List<Long>, Latest> latest = new HashMap<>();
    private long records;
    private long repeated;

    /**
     * What a topic holds.
     *
     * @param lost rows that it lacks, or holds in an older state
     * @param leftBehind rows that the site no longer has
     * @param repeated records that are the same as the one before under their key
     */
    public record Count(String stream, long records, long lost, long leftBehind, long repeated) {
        public boolean isExact() {
            return lost == 0 && leftBehind == 0;
        }
    }

    /** @param facts null after a tombstone */
    private record Latest(@Nullable Object facts, int valueHash) {}

    StreamCheck(CheckedStream stream, Broker broker, String prefix) {
        this.stream = stream;
        this.topic = broker.topic(prefix + "." + stream.streamName());
    }

    boolean holds(long id) {
        topic.drain(this::note);
        return factsOf(List.of(id)) != null;
    }

    Count against(Map<List<Long>, Object> truth) {
        topic.drain(this::note);
        long lost = truth.entrySet().stream()
                .filter(row -> !row.getValue().equals(factsOf(row.getKey())))
                .count();
        long leftBehind = latest.keySet().stream()
                .filter(key -> factsOf(key) != null && !truth.containsKey(key))
                .count();
        return new Count(stream.streamName(), records, lost, leftBehind, repeated);
    }

    private @Nullable Object factsOf(List<Long> key) {
        Latest row = latest.get(key);
        return row == null ? null : row.facts();
    }

    private void note(Message message) {
        Latest row = new Latest(
                message.isTombstone() ? null : stream.factsOf(message.value()),
                Arrays.hashCode(message.raw().value()));
        records++;
        if (row.equals(
                latest.put(message.key().valueStream().map(JsonNode::asLong).toList(), row))) {
            repeated++;
        }
    }

    @Override
    public void close() {
        topic.close();
    }
}
