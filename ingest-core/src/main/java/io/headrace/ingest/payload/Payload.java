package io.headrace.ingest.payload;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/**
 * Content too large for a Kafka record. It is opened again if reading it fails with an {@link IOException}.
 *
 * @param gzip whether it is stored compressed
 */
public record Payload(String contentType, Source source, boolean gzip) {
    private static final Pattern TEXTUAL = Pattern.compile(
            "(text/[^;]*|[^;]*[/+-](json|ndjson|xml|yaml|sql|javascript|tar))\\s*(;.*)?", Pattern.CASE_INSENSITIVE);

    @FunctionalInterface
    public interface Source {
        InputStream open() throws IOException, InterruptedException;
    }

    /** A payload that is compressed if its type is one that shrinks. */
    public Payload(String contentType, Source source) {
        this(contentType, source, TEXTUAL.matcher(contentType).matches());
    }

    public static Payload of(String contentType, byte[] content) {
        return new Payload(contentType, () -> new ByteArrayInputStream(content));
    }

    /** This payload, compressed whatever its type. */
    public Payload compressed() {
        return new Payload(contentType, source, true);
    }
}
