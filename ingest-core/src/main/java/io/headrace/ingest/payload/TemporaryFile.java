package io.headrace.ingest.payload;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that only this user can read, deleted on closing. */
record TemporaryFile(Path path) implements Closeable {
    TemporaryFile() throws IOException {
        this(Files.createTempFile("headrace-", ".payload"));
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
