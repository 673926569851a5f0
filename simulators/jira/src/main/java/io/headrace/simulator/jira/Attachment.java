package io.headrace.simulator.jira;

import java.io.InputStream;
import java.time.Instant;

/** A file, whose bytes follow from its id and size. */
public record Attachment(long id, long author, String filename, long size, Instant created) {
    public String mimeType() {
        return filename.endsWith(".txt") ? "text/plain" : "application/octet-stream";
    }

    public InputStream content() {
        return new SeededContent(id, size);
    }
}
