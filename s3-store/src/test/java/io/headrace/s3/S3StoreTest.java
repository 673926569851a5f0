package io.headrace.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.payload.PayloadStore;
import io.headrace.ingest.settings.Problems;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.testing.Reference;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.errors.ConnectException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class S3StoreTest {
    private static final String SECRET = "the-secret-key";

    private record Upload(String method, String path, Headers headers, String body) {}

    private final List<Upload> uploads = new CopyOnWriteArrayList<>();
    private final Map<String, String> settings = new HashMap<>();
    private volatile int status = 200;
    private volatile String errorCode = "";
    private HttpServer server;
    private byte[] content = "hello".getBytes(UTF_8);

    @BeforeEach
    void serve() throws IOException {

        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        settings.putAll(Map.of(
                "topic.prefix", "test",
                "payload.store", "s3://bucket",
                "payload.s3.endpoint", "HTTP://127.0.0.1:" + server.getAddress().getPort() + "/",
                "payload.s3.region", " EU-West-1 ",
                "payload.s3.access.key.id", "the-id\n",
                "payload.s3.secret.access.key", SECRET));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            uploads.add(new Upload(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders(),
                    body));
            byte[] error = ("<Error><Code>" + errorCode + "</Code><Message>No</Message></Error>").getBytes(UTF_8);
            exchange.sendResponseHeaders(status, status == 200 ? -1 : error.length);
            if (status != 200) {
                exchange.getResponseBody().write(error);
            }
        }
    }

    private Map<String, String> mistakes() {
        Problems problems = new Problems();
        JobSettings.read(settings, problems);
        return problems.byKey();
    }

    private AbstractConfig config() {
        return new AbstractConfig(PayloadSettings.define(new ConfigDef()), settings, false);
    }

    private URI put() throws IOException {
        try (PayloadStore store = PayloadSettings.from(config()).openStore().orElseThrow()) {
            return store.put(
                    "ab/abc",
                    new PayloadStore.Content() {
                        @Override
                        public long size() {
                            return content.length;
                        }

                        @Override
                        public InputStream open() {
                            return new ByteArrayInputStream(content);
                        }
                    },
                    "application/gzip");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "s3://bucket,           /bucket/ab/abc,          s3://bucket/ab/abc",
        "S3://bucket/,          /bucket/ab/abc,          s3://bucket/ab/abc",
        "s3://my_bucket/a/b/,   /my_bucket/a/b/ab/abc,   s3://my_bucket/a/b/ab/abc",
        "s3://bucket//my files, /bucket/my files/ab/abc, s3://bucket/my%20files/ab/abc"
    })
    void aPayloadGoesUnderThePrefixAsOnePlainSignedRequest(String store, String path, URI pointer) throws IOException {
        settings.put("payload.store", store);

        assertThat(put()).isEqualTo(pointer);

        assertThat(uploads).singleElement().satisfies(upload -> {
            assertThat(upload.path()).isEqualTo(path);
            assertThat(upload.body()).isEqualTo("hello");
            // Object Lock insists on it.
            assertThat(upload.headers().getFirst("Content-MD5")).isEqualTo("XUFAKrxLKna5cZ2REBfFkg==");
            assertThat(upload.headers().getFirst("Content-Type")).isEqualTo("application/gzip");
            assertThat(upload.headers().getFirst("Authorization")).contains("Credential=the-id/", "/eu-west-1/s3/");
        });
    }

    @ParameterizedTest
    @CsvSource({"503, SlowDown", "500, InternalError", "429, TooManyRequests", "400, RequestTimeout"})
    void aPassingFaultIsLeftForTheCallerToRetry(int httpStatus, String code) {
        status = httpStatus;
        errorCode = code;

        assertThatIOException().isThrownBy(this::put);
        assertThat(uploads).hasSize(1);
    }

    @Test
    void soIsAnExpiredTokenOnALargeUpload() {
        content = new byte[3 << 20];
        status = 400;
        errorCode = "ExpiredToken";

        assertThatIOException().isThrownBy(this::put).withMessageContaining("Status Code: 400");
        assertThat(uploads)
                .singleElement()
                .satisfies(upload ->
                        assertThat(upload.headers().getFirst("Expect")).isNull());
    }

    @Test
    void soIsAConnectionThatBreaks() {
        server.removeContext("/");
        server.createContext("/", HttpExchange::close);

        assertThatIOException().isThrownBy(this::put);
        assertThat(PayloadSettings.from(config()).tryStore().get("payload.store"))
                .contains("not available");
    }

    @ParameterizedTest
    @CsvSource({
        "403, AccessDenied, s3:PutObject",
        "404, NoSuchBucket, Create the bucket",
        "400, AuthorizationHeaderMalformed, payload.s3.region"
    })
    void aRefusalNamesItsRemedy(int httpStatus, String code, String remedy) {
        status = httpStatus;
        errorCode = code;

        assertThatThrownBy(this::put)
                .isInstanceOf(ConnectException.class)
                .hasMessageContaining(remedy)
                .hasMessageNotContaining(SECRET);
        assertThat(PayloadSettings.from(config()).tryStore().get("payload.store"))
                .contains(remedy);
    }

    @Test
    void aStoreIsTriedWithOneUploadThatItCannotKeep() {
        status = 400;
        errorCode = "BadDigest";
        settings.put("payload.store", "s3://bucket/prefix");

        assertThat(PayloadSettings.from(config()).tryStore()).isEmpty();

        assertThat(uploads).singleElement().satisfies(upload -> {
            assertThat(upload.path()).startsWith("/bucket/prefix/");
            assertThat(upload.headers().get("Content-MD5")).containsExactly("AAAAAAAAAAAAAAAAAAAAAA==");
        });
    }

    @Test
    void aServerThatIgnoresChecksumsIsAskedToDeleteTheTrial() {
        assertThat(PayloadSettings.from(config()).tryStore()).isEmpty();

        assertThat(uploads)
                .extracting(upload -> upload.method() + " " + upload.path())
                .containsExactly("PUT /bucket/.headrace-check", "DELETE /bucket/.headrace-check");
    }

    @ParameterizedTest
    @CsvSource({
        "payload.store, s3:///prefix, s3://bucket/prefix",
        "payload.store, s3://127.0.0.1:9000/bucket, payload.s3.endpoint",
        "payload.s3.endpoint, ftp://127.0.0.1, server's address",
        "payload.s3.region, EU (Ireland), eu-west-1",
        "payload.s3.secret.access.key, ' ', or neither"
    })
    void validationFindsMistakesWithoutARequest(String key, String value, String remedy) {
        assertThat(mistakes()).isEmpty();
        settings.put(key, value);

        assertThat(mistakes().values()).singleElement().asString().contains(remedy);
        assertThat(uploads).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "payload.store, s3://id:hush@bucket/prefix",
        "payload.store, s3://id:hush/more@bucket",
        "payload.store, s3://id:hush^@bucket",
        "payload.store, s3://bucket?secret=hush",
        "payload.store, gs://id:hush@bucket",
        "payload.store, file://id:hush/more@host",
        "payload.s3.endpoint, http://id:hush@127.0.0.1",
        "payload.s3.endpoint, id:hush/more@127.0.0.1"
    })
    void credentialsInAnAddressAreRefusedAndNotRepeated(String key, String value) {
        settings.put(key, value);

        assertThat(mistakes().get(key)).contains(key).doesNotContain("hush");
    }

    @Test
    void theManualEndsWithTheSettings() throws IOException {
        SettingGroup group = SettingGroup.in(new ConfigDef(), "S3 settings");
        new S3Provider().define(group);
        Path page = Path.of(System.getProperty("headrace.root"), "docs", "payloads.md");
        String text = Files.readString(page);

        Reference.check(
                page, text.substring(0, text.indexOf("\n## S3 settings")) + Reference.markdown(group.definition()));
    }
}
