package io.headrace.sandbox.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A record written by JsonConverter, with or without schemas. It is parsed on demand. */
public record Message(ConsumerRecord<byte[], byte[]> raw) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public JsonNode key() {
        return payload(parse(raw.key()));
    }

    /** A null node for a tombstone. */
    public JsonNode value() {
        return payload(parse(raw.value()));
    }

    /** A missing node unless the converter has {@code schemas.enable=true}. */
    public JsonNode valueSchema() {
        return parse(raw.value()).path("schema");
    }

    public boolean isTombstone() {
        return raw.value() == null;
    }

    public Map<String, String> headers() {
        Map<String, String> headers = new LinkedHashMap<>();
        for (Header header : raw.headers()) {
            headers.put(header.key(), text(header.value()));
        }
        return headers;
    }

    @Override
    public String toString() {
        return text(raw.key()) + " " + headers() + " " + text(raw.value());
    }

    private static String text(byte @Nullable [] bytes) {
        return bytes == null ? "null" : new String(bytes, StandardCharsets.UTF_8);
    }

    private static JsonNode payload(JsonNode json) {
        return json.size() == 2 && json.has("schema") && json.has("payload") ? json.get("payload") : json;
    }

    private static JsonNode parse(byte @Nullable [] bytes) {
        try {
            return bytes == null ? NullNode.getInstance() : JSON.readTree(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
