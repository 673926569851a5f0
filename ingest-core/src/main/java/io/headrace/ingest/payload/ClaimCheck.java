package io.headrace.ingest.payload;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedSupplier;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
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

    private final PayloadStore store;
    private final Duration timeout;
    private final Metrics metrics;

    private record Digest(long size, String sha256) {}

    ClaimCheck(PayloadStore store, Duration timeout, Metrics metrics) {
        this.store = store;
        this.timeout = timeout;
        this.metrics = metrics;
    }

    /** Empty if no store is configured. */
    public static Optional<ClaimCheck> open(PayloadSettings settings, Metrics metrics) {
        return settings.openStore().map(store -> new ClaimCheck(store, settings.retryTimeout(), metrics));
    }

    public Pointer store(Payload payload) throws InterruptedException {
        boolean gzip = payload.gzip();
        try (TemporaryFile file = new TemporaryFile()) {
            Digest digest = retrying("read a payload", () -> spool(payload, file.path()));
            String name = digest.sha256().substring(0, 2) + "/" + digest.sha256() + (gzip ? ".gz" : "");
            String storedType = gzip ? "application/gzip" : "application/octet-stream";
            URI uri = retrying("write to payload.store", () -> store.put(name, file.path(), storedType));
            metrics.add(Metric.PAYLOAD_BYTES_TOTAL, (double) digest.size());
            return new Pointer(uri, digest.size(), digest.sha256(), payload.contentType(), gzip ? "gzip" : "identity");
        } catch (IOException e) {
            throw new ConnectException("Cannot keep a payload in java.io.tmpdir: " + e, e);
        }
    }

    private static Digest spool(Payload payload, Path file)
            throws IOException, InterruptedException, NoSuchAlgorithmException {
        MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
        try (InputStream in = new DigestInputStream(payload.source().open(), sha256);
                OutputStream plain = Files.newOutputStream(file);
                OutputStream out = payload.gzip() ? new GZIPOutputStream(plain, GZIP_BUFFER_BYTES) : plain) {
            long size = in.transferTo(out);
            return new Digest(size, HexFormat.of().formatHex(sha256.digest()));
        }
    }

    private <T> T retrying(String goal, CheckedSupplier<T> attempt) throws InterruptedException {
        RetryPolicy<T> policy = RetryPolicy.<T>builder()
                .handleIf(failure -> failure instanceof IOException
                        && !Thread.currentThread().isInterrupted())
                .withBackoff(FIRST_BACK_OFF, LONGEST_BACK_OFF)
                .withMaxRetries(-1)
                .withMaxDuration(timeout.plus(FIRST_BACK_OFF))
                .onRetry(event -> {
                    metrics.add(Metric.PAYLOAD_RETRIES_TOTAL, 1);
                    LOG.warn("Trying again to {}: {}", goal, String.valueOf(event.getLastException()));
                })
                .build();
        try {
            return Failsafe.with(policy).get(attempt);
        } catch (FailsafeException e) {
            if (Thread.interrupted() || e.getCause() instanceof InterruptedException) {
                throw new InterruptedException("Stopped while trying to " + goal);
            }
            throw new ConnectException(
                    "Could not " + goal + " within " + PayloadSettings.RETRY_TIMEOUT + ": " + e.getCause()
                            + ". Nothing is lost: mend the cause and restart the task.",
                    e);
        }
    }

    @Override
    public void close() {
        store.close();
    }
}
