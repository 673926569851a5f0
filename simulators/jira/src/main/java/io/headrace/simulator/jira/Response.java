package io.headrace.simulator.jira;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** An HTTP response, which a fault may have left unfinished. */
public final class Response {
    /** How the body ends: whole, with a closed connection, or never. */
    public enum Ending {
        COMPLETE,
        CUT_SHORT,
        STALLED
    }

    private final int status;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final long length;
    private Supplier<InputStream> content;
    private Ending ending = Ending.COMPLETE;

    Response(int status, String contentType, long length, Supplier<InputStream> content) {
        this.status = status;
        this.length = length;
        this.content = content;
        headers.put("Content-Type", contentType);
    }

    static Response of(int status, String contentType, byte[] body) {
        return new Response(status, contentType, body.length, () -> new ByteArrayInputStream(body));
    }

    static Response ofJson(int status, Object value) {
        return of(status, "application/json;charset=UTF-8", Json.bytes(value));
    }

    static Response ofHtml(int status, String title) {
        String page = "<!DOCTYPE html><html><head><title>" + title + "</title></head><body><h1>" + title
                + "</h1></body></html>";
        return of(status, "text/html;charset=UTF-8", page.getBytes(UTF_8));
    }

    Response with(String header, Object value) {
        headers.put(header, value.toString());
        return this;
    }

    Response unfinished(Ending how) {
        byte[] half = read((int) Math.min(length / 2, 1 << 24));
        content = () -> new ByteArrayInputStream(half);
        ending = how;
        return this;
    }

    public int status() {
        return status;
    }

    public Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    /** The header's value, or empty text. */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    /** The announced length, which an unfinished body does not reach. */
    public long length() {
        return length;
    }

    public Ending ending() {
        return ending;
    }

    /** The bytes that arrive. */
    public byte[] body() {
        return read(Integer.MAX_VALUE);
    }

    private byte[] read(int most) {
        try (InputStream in = content.get()) {
            return in.readNBytes(most);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String text() {
        return new String(body(), UTF_8);
    }

    public JsonNode json() {
        return Json.parse(text());
    }

    /** The body as a client reads it: an unfinished one ends in the exception that a socket would give. */
    public InputStream stream() {
        return ending == Ending.COMPLETE ? content.get() : new SequenceInputStream(content.get(), new Failure());
    }

    InputStream content() {
        return content.get();
    }

    private final class Failure extends InputStream {
        @Override
        public int read() throws IOException {
            throw ending == Ending.STALLED
                    ? new SocketTimeoutException("timeout")
                    : new EOFException("unexpected end of stream");
        }

        @Override
        public int read(byte[] buffer, int offset, int count) throws IOException {
            return read();
        }
    }
}
