package io.headrace.s3;

import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.payload.PayloadStore;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Passwords;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.types.Password;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Opens {@code s3://bucket/prefix}, on Amazon S3 or any server that speaks its protocol. */
public final class S3Provider implements PayloadStore.Provider {
    static final String REGION = "payload.s3.region";
    static final String ENDPOINT = "payload.s3.endpoint";
    static final String ACCESS_KEY = "payload.s3.access.key.id";
    static final String SECRET_KEY = "payload.s3.secret.access.key";

    private static final Syntax<URI> SERVER = Syntax.address(
                    "URL", text -> text.contains("://") ? text : "https://" + text)
            .map(S3Provider::server);
    private static final Syntax<String> REGION_NAME = Syntax.TEXT
            .map(name -> name.toLowerCase(Locale.ROOT))
            .where(name -> name.matches("[a-z0-9-]+"), "Write the region's code, such as eu-west-1.");

    @Override
    public String scheme() {
        return "s3";
    }

    @Override
    public void define(SettingGroup settings) {
        settings.defaulted(REGION, REGION_NAME, "us-east-1", "S3 region", "The bucket's region.")
                .optional(
                        ENDPOINT,
                        SERVER,
                        "S3 endpoint",
                        "A server other than Amazon's, such as `https://storage.googleapis.com` with an HMAC key. The bucket then goes in the path.")
                .secret(
                        ACCESS_KEY,
                        "S3 access key id",
                        "Without it, the worker's own AWS credentials are used: environment, profile, web identity or instance role.")
                .secret(SECRET_KEY, "S3 secret access key", "The secret of that access key.");
    }

    @Override
    public void validate(URI location, AbstractConfig config) {
        String bucket = location.getAuthority();
        if (bucket == null || !bucket.matches("[\\w.-]{3,255}")) {
            throw new InvalidSetting(
                    PayloadSettings.STORE, "Write s3://bucket/prefix. A server's address goes in " + ENDPOINT + ".");
        }
        boolean hasId = Passwords.find(config, ACCESS_KEY).isPresent();
        if (hasId != Passwords.find(config, SECRET_KEY).isPresent()) {
            throw new InvalidSetting(
                    hasId ? SECRET_KEY : ACCESS_KEY, "Set both " + ACCESS_KEY + " and " + SECRET_KEY + ", or neither.");
        }
    }

    @Override
    public PayloadStore open(URI location, AbstractConfig config) {
        S3ClientBuilder client = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .region(Region.of(REGION_NAME.get(config, REGION)))
                .credentialsProvider(credentials(config))
                // Other servers than Amazon's refuse trailing checksums and chunked signatures.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                // Under "Expect: 100-continue" the JDK drops the body of a refusal, and with it the error's code.
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                // The caller retries, for as long as the user has allowed.
                .overrideConfiguration(calls -> calls.retryStrategy(AwsRetryStrategy.doNotRetry()));
        SERVER.find(config, ENDPOINT)
                .ifPresent(server -> client.endpointOverride(server).forcePathStyle(true));
        return new S3Store(client.build(), location.getAuthority(), location.getPath());
    }

    private static AwsCredentialsProvider credentials(AbstractConfig config) {
        Optional<String> id = Passwords.find(config, ACCESS_KEY).map(Password::value);
        Optional<String> secret = Passwords.find(config, SECRET_KEY).map(Password::value);

        return id.isPresent()
                ? StaticCredentialsProvider.create(AwsBasicCredentials.create(id.get(), secret.orElseThrow()))
                : DefaultCredentialsProvider.builder().build();
    }

    private static URI server(URI server) {
        String scheme = String.valueOf(server.getScheme()).toLowerCase(Locale.ROOT);
        if (!scheme.matches("https?") || server.getHost() == null) {
            throw new IllegalArgumentException("Write only the server's address, such as https://s3.example.com:9000.");
        }
        return URI.create(scheme + ":" + server.getRawSchemeSpecificPart());
    }
}
