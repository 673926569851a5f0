package io.headrace.s3;

import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.payload.PayloadStore;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.utils.Md5Utils;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Writes each payload with one request, so that an object is there whole or not at all. */
final class S3Store implements PayloadStore {
    private static final Logger LOG = LoggerFactory.getLogger(S3Store.class);
    private static final long LARGEST_OBJECT_BYTES = 5L << 30;
    private static final long SLOWEST_BYTES_PER_SECOND = 100_000;
    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 409, 429, 500, 502, 503, 504);
    private static final Set<String> PASSING_CODES =
            Set.of("RequestTimeout", "ExpiredToken", "TokenRefreshRequired", "BadDigest", "IncompleteBody");
    private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(10);
    private static final String NO_CONTENTS_MD5 = Base64.getEncoder().encodeToString(new byte[16]);

    private final S3Client client;
    private final String bucket;
    private final String prefix;

    S3Store(S3Client client, String bucket, String path) {
        this.client = client;
        this.bucket = bucket;
        this.prefix = (path + "/").replaceAll("/+", "/").substring(1);
    }

    @Override
    public URI put(String name, Content content, String contentType) throws IOException {
        long size = content.size();
        if (size > LARGEST_OBJECT_BYTES) {
            throw new ConnectException("A payload of " + size + " bytes is over the S3 store's limit of 5 GiB."
                    + " Make payloads smaller, or use a file:// store.");
        }
        // A socket has no timeout for writing, so a server that stops reading would hold the job for ever.
        Duration limit = Duration.ofMinutes(1).plusSeconds(size / SLOWEST_BYTES_PER_SECOND);
        String key = prefix + name;
        // A bucket with Object Lock takes no upload without a checksum.
        String md5 = Md5Utils.md5AsBase64(content.open());
        try {
            upload(
                    key,
                    limit,
                    request -> request.contentType(contentType).contentMD5(md5),
                    RequestBody.fromContentProvider(content::open, size, contentType));
        } catch (S3Exception e) {
            throw unlessPassing(e);
        }
        return URI.create("s3://" + bucket + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(key));
    }

    /** Uploads under a wrong checksum. A server that would have taken the object refuses only that, and keeps nothing. */
    @Override
    public void check() throws IOException {
        String key = prefix + ".headrace-check";
        try {
            upload(key, CHECK_TIMEOUT, request -> request.contentMD5(NO_CONTENTS_MD5), RequestBody.fromString("check"));
        } catch (S3Exception e) {
            if (code(e).matches("BadDigest|InvalidDigest")) {
                return;
            }
            throw unlessPassing(e);
        }
        discard(key);
    }

    private void upload(String key, Duration limit, Consumer<PutObjectRequest.Builder> details, RequestBody content)
            throws IOException {
        try {
            client.putObject(
                    request -> details.accept(request.bucket(bucket)
                            .key(key)
                            .overrideConfiguration(call -> call.apiCallAttemptTimeout(limit))),
                    content);
        } catch (SdkClientException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** For a server that ignores checksums. The account need not be allowed to delete. */
    private void discard(String key) {
        try {
            client.deleteObject(request -> request.bucket(bucket)
                    .key(key)
                    .overrideConfiguration(call -> call.apiCallAttemptTimeout(CHECK_TIMEOUT)));
        } catch (SdkException e) {
            LOG.warn("Could not delete {}, which was written to check the bucket {}: {}", key, bucket, e.getMessage());
        }
    }

    /** The exception for a refusal that will last. One that may pass is thrown for the caller to retry. */
    private ConnectException unlessPassing(S3Exception refusal) throws IOException {
        if (PASSING_STATUSES.contains(refusal.statusCode()) || PASSING_CODES.contains(code(refusal))) {
            throw new IOException(refusal.getMessage(), refusal);
        }
        return new ConnectException(
                "The bucket '" + bucket + "' refused a payload: " + refusal.getMessage() + ". " + remedy(refusal),
                refusal);
    }

    private static String code(S3Exception refusal) {
        return String.valueOf(refusal.awsErrorDetails().errorCode());
    }

    private static String remedy(S3Exception refusal) {
        return switch (refusal.statusCode()) {
            case 401, 403 ->
                "Check " + S3Provider.ACCESS_KEY + " and its secret, or the worker's role: it needs s3:PutObject.";
            case 404 -> "Create the bucket, or correct " + PayloadSettings.STORE + ".";
            default -> "Check " + S3Provider.REGION + " and " + S3Provider.ENDPOINT + ".";
        };
    }

    @Override
    public void close() {
        client.close();
    }
}
