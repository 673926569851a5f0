package io.headrace.sandbox.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.folder.FolderConnector;
import io.headrace.ingest.testing.Reference;
import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Plugins;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** The connector that the manual builds. */
@BlackBox
class ExampleConnectorIT {
    @Test
    void theManualShowsThisVeryCode() throws IOException {
        String source = Files.readString(
                Project.root().resolve("sandbox/src/test/java/com/example/folder/FolderConnector.java"));
        Path page = Project.root().resolve("docs/writing-a-connector.md");
        String text = Files.readString(page);
        int start = text.indexOf("```java\n") + "```java\n".length();

        Reference.check(
                page,
                text.substring(0, start)
                        + source.substring(source.indexOf("public final class"))
                        + text.substring(text.indexOf("```", start)));
    }

    @Test
    void itRunsBothJobsAndResumesAfterARestart(Sandbox sandbox) throws Exception {
        Path home = sandbox.directory().toAbsolutePath();
        Path folder = Files.createDirectories(home.resolve("in"));
        Files.writeString(folder.resolve("1.txt"), "first");
        Worker worker = sandbox.startWorker(
                Sandbox.workerOptions().library(Plugins.jar(home.resolve("folder.jar"), FolderConnector.class)));
        Connector connector = sandbox.create(
                worker,
                Map.of(
                        "connector.class", FolderConnector.class.getName(),
                        "folder", folder.toString(),
                        "payload.store", home.resolve("store").toUri().toString(),
                        "trigger.id", "1",
                        "trigger.parameters", "day=2024-01-31"));
        Topic files = sandbox.stream("files");
        Topic counts = sandbox.stream("counts");
        connector.await(
                "both jobs",
                () -> !files.messages().isEmpty() && !counts.messages().isEmpty());
        assertThat(counts.messages().get(0).key().asText()).isEqualTo("2024-01-31");
        assertThat(counts.messages().get(0).value().asText()).isEqualTo("1 files");

        connector.stop();
        Files.writeString(folder.resolve("2.txt"), "second");
        connector.resume();

        connector.await("the new file", () -> files.messages().size() >= 2);
        assertThat(files.messages())
                .extracting(file -> file.headers().get("file"))
                .containsExactly("1.txt", "2.txt");
        Path stored =
                Path.of(URI.create(files.messages().get(1).value().path("uri").asText()));
        try (InputStream content = new GZIPInputStream(Files.newInputStream(stored))) {
            assertThat(content).hasContent("second");
        }
    }
}
