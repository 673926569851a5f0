package io.headrace.ingest.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.PayloadStoreException;
import io.headrace.ingest.payload.Pointer;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayloadTest extends Fixture {
    private static final String SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    private static final byte[] ABC = "abc".getBytes(UTF_8);

    @TempDir
    Path directory;

    @BeforeEach
    void configure() {
        settings.put("payload.store", "FILE://" + directory.resolve("my store"));
    }

    private static IngestionResult pointingTo(Payload payload) {
        return rows("a", 0)
                .add(IngestionRecord.pointingTo(payload, TOPIC, null, Pointer.SCHEMA, Pointer::toStruct))
                .reaching(at(1));
    }

    @ParameterizedTest
    @CsvSource({"image/png, identity", "application/json; charset=utf-8, gzip", "TEXT/plain, gzip"})
    void aPayloadIsStoredUnderItsHash(String type, String encoding) throws Exception {
        Started started = startIdle();
        started.context().emit(pointingTo(Payload.of(type, ABC)));

        SourceRecord record = started.task().poll().get(0);
        Struct pointer = (Struct) record.value();
        assertThat(List.of(
                        pointer.get("size"),
                        pointer.get("sha256"),
                        pointer.get("contentType"),
                        pointer.get("encoding")))
                .containsExactly(3L, SHA256_OF_ABC, type, encoding);
        assertThat(record.headers().lastWithName("headrace.payload.uri").value())
                .isEqualTo(pointer.get("uri"));
        Path stored = Path.of(URI.create(pointer.getString("uri")));
        assertThat(stored.getFileName().toString()).startsWith(SHA256_OF_ABC);
        try (InputStream file = Files.newInputStream(stored)) {
            assertThat(encoding.equals("gzip") ? new GZIPInputStream(file) : file)
                    .hasBinaryContent(ABC);
        }
    }

    @Test
    void aSourceThatBreaksOffIsOpenedAgain() throws Exception {
        AtomicInteger attempts = new AtomicInteger();
        Started started = startIdle();
        started.context().emit(pointingTo(new Payload("image/png", () -> {
            if (attempts.incrementAndGet() == 1) {
                throw new IOException("Connection reset");
            }
            return new ByteArrayInputStream(ABC);
        })));

        assertThat(((Struct) started.task().poll().get(0).value()).get("sha256"))
                .isEqualTo(SHA256_OF_ABC);
    }

    @Test
    void aSourcesOwnRefusalReachesTheJobUnchanged() {
        RuntimeException gone = new IllegalStateException("Gone");
        JobContext context = startIdle().context();

        assertThatThrownBy(() -> context.emit(pointingTo(new Payload("image/png", () -> {
                    throw gone;
                }))))
                .isSameAs(gone);
    }

    @Test
    void aFailedStoreMovesNoOffset() throws Exception {
        Files.createFile(directory.resolve("my store"));
        settings.put("payload.retry.timeout", "1ms");
        start(jobs -> jobs.context().emit(pointingTo(Payload.of("image/png", ABC))));

        assertThatThrownBy(() -> worker.pumpUntil(() -> false))
                .hasMessageContaining("Could not write to payload.store");
        assertThat(worker.offsets()).isEmpty();
    }

    @Test
    void anUnwritableStoreIsToldFromAFailingSource() throws IOException {
        Files.createFile(directory.resolve("my store"));
        JobContext context = startIdle().context();

        assertThatThrownBy(() -> context.store(Payload.of("image/png", ABC)))
                .isInstanceOf(PayloadStoreException.class)
                .hasMessageContaining("my store");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDownloadUnderWayHasNoFileThatAKilledWorkerCouldLeave() throws InterruptedException {
        List<String> during = new ArrayList<>();
        List<String> before = temporaryFiles();

        startIdle().context().store(new Payload("image/png", () -> {
            during.addAll(temporaryFiles());
            return new ByteArrayInputStream(ABC);
        }));

        assertThat(during).isSubsetOf(before);
    }

    private static List<String> temporaryFiles() {
        return List.of(requireNonNull(
                new File(System.getProperty("java.io.tmpdir")).list((folder, name) -> name.endsWith(".payload"))));
    }

    @Test
    void aPayloadNeedsAStore() {
        settings.remove("payload.store");
        JobContext context = startIdle().context();

        assertThat(context.storesPayloads()).isFalse();
        assertThatThrownBy(() -> context.emit(pointingTo(Payload.of("image/png", ABC))))
                .hasMessageContaining("payload.store is not set");
    }
}
