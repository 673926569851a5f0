package io.headrace.ingest.payload;

import java.io.IOException;
import java.io.OutputStream;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Gzip, for the kinds of content that it shrinks. */
final class Compression {
    private static final Pattern TEXTUAL = Pattern.compile(
            "(text/[^;]*|[^;]*[/+-](json|ndjson|xml|yaml|sql|javascript|tar))\\s*(;.*)?", Pattern.CASE_INSENSITIVE);
    private static final int BUFFER_BYTES = 64 * 1024;

    private Compression() {}

    static boolean helps(String contentType) {
        return TEXTUAL.matcher(contentType).matches();
    }

    static OutputStream gzip(OutputStream out) throws IOException {
        return new GZIPOutputStream(out, BUFFER_BYTES);
    }
}
