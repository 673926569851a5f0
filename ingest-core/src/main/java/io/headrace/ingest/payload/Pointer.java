package io.headrace.ingest.payload;

import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/**
 * Where a payload was stored.
 *
 * @param size of the content, before compression
 * @param sha256 of the content, before compression, in hexadecimal
 * @param encoding {@code gzip} if the stored object is compressed, otherwise {@code identity}
 */
public record Pointer(URI uri, long size, String sha256, String contentType, String encoding) {
    /** Optional, so that a record's schema can have a pointer that is mostly null. */
    public static final Schema SCHEMA = SchemaBuilder.struct()
            .name("io.headrace.ingest.Pointer")
            .optional()
            .field("uri", Schema.STRING_SCHEMA)
            .field("size", Schema.INT64_SCHEMA)
            .field("sha256", Schema.STRING_SCHEMA)
            .field("contentType", Schema.STRING_SCHEMA)
            .field("encoding", Schema.STRING_SCHEMA)
            .build();

    public Struct toStruct() {
        return new Struct(SCHEMA)
                .put("uri", uri.toString())
                .put("size", size)
                .put("sha256", sha256)
                .put("contentType", contentType)
                .put("encoding", encoding);
    }

    public Map<String, String> toHeaders() {
        return new TreeMap<>(Map.of(
                "headrace.payload.uri", uri.toString(),
                "headrace.payload.size", Long.toString(size),
                "headrace.payload.sha256", sha256,
                "headrace.payload.content.type", contentType,
                "headrace.payload.encoding", encoding));
    }
}
