package io.headrace.sandbox.jobs;

import io.headrace.sandbox.cluster.Jvm;
import io.headrace.sandbox.cluster.Loopback;
import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** S3Proxy in a JVM of its own, with one bucket that outlasts a restart. */
public final class S3Server implements AutoCloseable {
    private static final String BUCKET = "payloads";
    private static final String KEY = "local-key";
    private static final String SECRET = "local-secret";

    private final int port = Loopback.freePort();
    private final String endpoint = "http://127.0.0.1:" + port;
    private final Path directory;
    private final S3Client client;
    private Jvm jvm;

    public S3Server(Path directory) throws IOException {
        this.directory = directory.toAbsolutePath();
        Files.createDirectories(directory.resolve("data").resolve(BUCKET));
        client = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .endpointOverride(URI.create(endpoint))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
                .build();
        start();
    }

    void start() throws IOException {
        String properties = Jvm.propertiesFile(
                directory.resolve("s3proxy.properties"),
                Map.of(
                        "s3proxy.endpoint",
                        endpoint,
                        "s3proxy.authorization",
                        "aws-v4",
                        "s3proxy.identity",
                        KEY,
                        "s3proxy.credential",
                        SECRET,
                        "s3proxy.v4-max-non-chunked-request-size",
                        "300000000",
                        "jclouds.provider",
                        "filesystem",
                        "jclouds.filesystem.basedir",
                        directory.resolve("data").toString()));
        jvm = Jvm.start(
                directory,
                Project.classPath("s3proxy"),
                Jvm.QUICK_START,
                "org.gaul.s3proxy.Main",
                "--properties",
                properties);
        jvm.awaitListening(port);
    }

    void kill() {
        jvm.close();
    }

    public Map<String, String> settings() {
        return Map.of(
                "payload.store", "s3://" + BUCKET + "/jira",
                "payload.s3.endpoint", endpoint,
                "payload.s3.access.key.id", KEY,
                "payload.s3.secret.access.key", SECRET);
    }

    InputStream read(String pointer) {
        URI uri = URI.create(pointer);
        return client.getObject(
                request -> request.bucket(uri.getHost()).key(uri.getPath().substring(1)));
    }

    @Override
    public void close() {
        client.close();
        kill();
    }
}
