package io.headrace.ingest.payload;

import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Exchanges a payload for a pointer. The content passes through a temporary file, since its hash is its name. */
public final class ClaimCheck implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClaimCheck.class);
    private static final int GZIP_BUFFER_BYTES = 64 * 1024;
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(100);
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(15);

    private static final Duration BRIEF_TIMEOUT = Duration.ofSeconds(3);

    private final PayloadStore store;
    private final Duration timeout;
    private final Metrics metrics;
    private final Gate gate;

    /** Waits while the connector is paused. */
    @FunctionalInterface
    public interface Gate {
        void awaitRunning() throws InterruptedException;
    }

    private interface Attempt<T> {
        T make() throws IOException, InterruptedException;
    }

    private record Digest(long size, String sha256) {}

    /** The default level takes several times as long, for files that are only a little smaller. */
    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, GZIP_BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    ClaimCheck(PayloadStore store, Duration timeout, Metrics metrics, Gate gate) {
        this.gate = gate;
        this.store = store;
        this.timeout = timeout;
        this.metrics = metrics;
    }

    /** Empty if no store is configured. */
    public static Optional<ClaimCheck> open(PayloadSettings settings, Metrics metrics, Gate gate) {
        return settings.openStore().map(store -> new ClaimCheck(store, settings.retryTimeout(), metrics, gate));
    }

    /** Waits out a failing store for as long as the user allows. */
    public Pointer store(Payload payload) throws InterruptedException {
        return store(payload, timeout);
    }

    /** Gives up on a failing store within seconds, for a caller that has other work and can come back. */
    public Pointer storePromptly(Payload payload) throws InterruptedException {
        return store(payload, Collections.min(List.of(timeout, BRIEF_TIMEOUT)));
    }

    private Pointer store(Payload payload, Duration storeTimeout) throws InterruptedException {
        boolean gzip = payload.gzip();
        try (TemporaryFile file = new TemporaryFile()) {
            Digest digest = read(payload, file);
            String name = digest.sha256().substring(0, 2) + "/" + digest.sha256() + (gzip ? ".gz" : "");
            URI uri = write(name, file, gzip ? "application/gzip" : "application/octet-stream", storeTimeout);
            metrics.add(Metric.PAYLOAD_BYTES_TOTAL, (double) digest.size());
            return new Pointer(uri, digest.size(), digest.sha256(), payload.contentType(), gzip ? "gzip" : "identity");
        } catch (IOException e) {
            throw new PayloadStoreException("Cannot close a file in java.io.tmpdir: " + e, e);
        }
    }

    private Digest read(Payload payload, TemporaryFile file) throws InterruptedException {
        try {
            return retrying("read a payload", timeout, () -> spool(payload, file));
        } catch (IOException e) {
            throw new ConnectException(
                    "Could not read a payload within " + PayloadSettings.RETRY_TIMEOUT + ": " + e
                            + ". Nothing is lost: mend the cause and restart the task.",
                    e);
        }
    }

    private URI write(String name, TemporaryFile file, String type, Duration limit) throws InterruptedException {
        try {
            return retrying("write to payload.store", limit, () -> store.put(name, file, type));
        } catch (IOException | RuntimeException e) {
            throw new PayloadStoreException("Could not write to payload.store: " + e, e);
        }
    }

    private static Digest spool(Payload payload, TemporaryFile file) throws IOException, InterruptedException {
        MessageDigest sha256 = sha256();
        try (InputStream in = new DigestInputStream(payload.source().open(), sha256);
                OutputStream out = payload.gzip() ? new FastGzip(file.overwrite()) : file.overwrite()) {
            long size = new BufferedInputStream(in, GZIP_BUFFER_BYTES).transferTo(out);
            return new Digest(size, HexFormat.of().formatHex(sha256.digest()));
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Only the attempts and the waits between them count towards the limit, and a paused connector's time does not. */
    private <T> T retrying(String goal, Duration limit, Attempt<T> attempt) throws IOException, InterruptedException {
        Duration left = limit;
        Duration backOff = FIRST_BACK_OFF;
        while (true) {
            gate.awaitRunning();
            long began = System.nanoTime();
            try {
                return attempt.make();
            } catch (IOException e) {
                if (Thread.interrupted()) {
                    throw new InterruptedException("Stopped while trying to " + goal);
                }
                left = left.minusNanos(System.nanoTime() - began).minus(backOff);
                if (left.isNegative()) {
                    throw e;
                }
                metrics.add(Metric.PAYLOAD_RETRIES_TOTAL, 1);
                LOG.warn("Trying again to {}: {}", goal, e.toString());
            }
            Thread.sleep(backOff.toMillis());
            backOff = Collections.min(List.of(backOff.multipliedBy(2), LONGEST_BACK_OFF));
        }
    }

    @Override
    public void close() {
        store.close();
    }
}
