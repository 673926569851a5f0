package io.headrace.s3;

import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.payload.PayloadStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.apache.kafka.connect.errors.ConnectException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Writes each payload with one request, so that an object is there whole or not at all. */
final class S3Store implements PayloadStore {
    private static final long LARGEST_OBJECT_BYTES = 5L << 30;
    private static final long SLOWEST_BYTES_PER_SECOND = 100_000;
    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 409, 429, 500, 502, 503, 504);
    private static final Set<String> PASSING_CODES = Set.of("RequestTimeout", "ExpiredToken", "IncompleteBody");

    private final S3Client client;
    private final String bucket;
    private final String prefix;

    S3Store(S3Client client, String bucket, String path) {
        this.client = client;
        this.bucket = bucket;
        this.prefix = (path + "/").replaceAll("/+", "/").substring(1);
    }

    @Override
    public URI put(String name, Path content, String contentType) throws IOException {
        long size = Files.size(content);
        if (size > LARGEST_OBJECT_BYTES) {
            throw new ConnectException("A payload of " + size + " bytes is over the S3 store's limit of 5 GiB."
                    + " Make payloads smaller, or use a file:// store.");
        }
        // A socket has no timeout for writing, so a server that stops reading would hold the job for ever.
        Duration limit = Duration.ofMinutes(1).plusSeconds(size / SLOWEST_BYTES_PER_SECOND);
        String key = prefix + name;
        try {
            client.putObject(
                    request -> request.bucket(bucket)
                            .key(key)
                            .contentType(contentType)
                            .overrideConfiguration(call -> call.apiCallAttemptTimeout(limit)),
                    RequestBody.fromFile(content));
        } catch (S3Exception e) {
            if (PASSING_STATUSES.contains(e.statusCode())
                    || PASSING_CODES.contains(String.valueOf(e.awsErrorDetails().errorCode()))) {
                throw new IOException(e.getMessage(), e);
            }
            throw new ConnectException(
                    "The bucket '" + bucket + "' refused a payload: " + e.getMessage() + ". " + remedy(e), e);
        } catch (SdkClientException e) {
            throw new IOException(e.getMessage(), e);
        }
        return URI.create("s3://" + bucket + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(key));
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
