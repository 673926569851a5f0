package io.headrace.sandbox.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@BlackBox
class S3PayloadsIT {
    private Sandbox sandbox;
    private S3Server s3;
    private SimulatedSite site;
    private long issue;

    @BeforeEach
    void serve(Sandbox given) throws IOException {
        sandbox = given;
        s3 = sandbox.closeLater(new S3Server(sandbox.directory()));
        site = sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud()));
        issue = site.jira().site().create("ALPHA", edit -> edit.summary("Has files"));
    }

    private Connector create(Worker worker) {
        Map<String, String> config = site.config(s3.settings());
        config.putAll(Map.of(
                "streams",
                "issues,attachment_contents",
                "attachment.max.bytes",
                "250MB",
                "poll.interval",
                "500ms",
                "tasks.max",
                "1"));
        return sandbox.create(worker, config);
    }

    @Test
    void contentTooLargeForKafkaPassesThroughASmallHeap() throws Exception {
        site.jira().site().attach(issue, "../../large.bin", 200_000_000);
        String description = "Long text. ".repeat(150_000);
        long oversized = site.jira().site().create("ALPHA", edit -> edit.description(description));
        Worker worker = sandbox.startWorker(Sandbox.workerOptions().heapMegabytes(256));
        Connector connector = create(worker);
        Topic issues = sandbox.stream("issues");

        connector.await("both issues", () -> issues.compacted().size() == 2);
        assertStored(connector, 0);

        Message stub = issues.messages().stream()
                .filter(message -> message.key().path("id").asLong() == oversized)
                .findFirst()
                .orElseThrow();
        assertThat(stub.value().required("description").isNull()).isTrue();
        try (InputStream whole = new GZIPInputStream(s3.read(stub.headers().get("headrace.payload.uri")))) {
            assertThat(new ObjectMapper()
                            .readTree(whole)
                            .path("description")
                            .asText()
                            .equals(description))
                    .as("the stored record has the whole description")
                    .isTrue();
        }
        assertThat(worker.jvm().log()).doesNotContain(s3.settings().get("payload.s3.secret.access.key"));
    }

    @Test
    void anOutageLosesNothingEvenIfTheTaskRestartsDuringIt() throws Exception {
        site.jira().site().attach(issue, "before.bin", 10_000);
        Connector connector = create(sandbox.worker());
        WorkerMetrics metrics = sandbox.closeLater(new WorkerMetrics(sandbox.worker()));
        assertStored(connector, 0);

        s3.kill();
        site.jira().site().attach(issue, "during.bin", 20_000);
        connector.await("retries", () -> metrics.sum(connector.name(), "payload-retries-total") > 0);
        connector.stop();
        assertThat(sandbox.stream("attachment_contents").compacted()).hasSize(1);
        connector.resume();
        connector.await("retries again", () -> metrics.sum(connector.name(), "payload-retries-total") > 0);
        s3.start();

        assertStored(connector, 1);
    }

    private void assertStored(Connector connector, int index) throws Exception {
        var attachment = site.jira().truth().issue(issue).attachments().get(index);
        Topic contents = sandbox.stream("attachment_contents");
        connector.await(attachment.filename(), () -> contents.compacted().size() > index);
        JsonNode pointer = contents.compacted().values().stream()
                .filter(row -> row.path("id").asLong() == attachment.id())
                .findFirst()
                .orElseThrow()
                .path("content");

        String hash = sha256(attachment.content());
        assertThat(pointer.path("sha256").asText()).isEqualTo(hash);
        assertThat(pointer.path("size").asLong()).isEqualTo(attachment.size());
        assertThat(pointer.path("uri").asText()).isEqualTo("s3://payloads/jira/%s/%s", hash.substring(0, 2), hash);
        assertThat(sha256(s3.read(pointer.path("uri").asText()))).isEqualTo(hash);
    }

    private static String sha256(InputStream content) throws Exception {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (content) {
            content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
