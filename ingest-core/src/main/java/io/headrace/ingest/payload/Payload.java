package io.headrace.ingest.payload;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Content too large for a Kafka record. It is opened again if reading it fails with an {@link IOException}. */
public record Payload(String contentType, Source source) {
    @FunctionalInterface
    public interface Source {
        InputStream open() throws IOException, InterruptedException;
    }

    public static Payload of(String contentType, byte[] content) {
        return new Payload(contentType, () -> new ByteArrayInputStream(content));
    }
}
