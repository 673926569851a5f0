package io.headrace.sandbox.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.folder.FolderConnector;
import com.example.notes.NotesConnector;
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
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The connectors that the manual builds. */
@BlackBox
class ExampleConnectorIT {
    @ParameterizedTest
    @ValueSource(classes = {FolderConnector.class, NotesConnector.class})
    void theManualShowsThisVeryCode(Class<?> example) throws IOException {
        String source = Files.readString(Project.root()
                .resolve("sandbox/src/test/java/" + example.getName().replace('.', '/') + ".java"));
        Path page = Project.root().resolve("docs/writing-a-connector.md");
        String text = Files.readString(page);
        String declaration = "public final class " + example.getSimpleName();
        int start = text.indexOf(declaration);

        Reference.check(
                page,
                text.substring(0, start)
                        + source.substring(source.indexOf(declaration))
                        + text.substring(text.indexOf("```", start)));
    }

    @Test
    void theMirrorSendsOnlyWhatChangedWhileItWasStopped(Sandbox sandbox) throws Exception {
        Path home = sandbox.directory().toAbsolutePath();
        Path folder = Files.createDirectories(home.resolve("notes"));
        for (String name : List.of("kept", "edited", "deleted")) {
            Files.writeString(folder.resolve(name), "first");
        }
        Worker worker = sandbox.startWorker(
                Sandbox.workerOptions().library(Plugins.jar(home.resolve("notes.jar"), NotesConnector.class)));
        Connector connector = sandbox.create(
                worker, Map.of("connector.class", NotesConnector.class.getName(), "folder", folder.toString()));
        Topic notes = sandbox.stream("notes");
        connector.await("the load", () -> notes.messages().size() >= 3);

        connector.stop();
        Files.writeString(folder.resolve("edited"), "second");
        Files.delete(folder.resolve("deleted"));
        connector.resume();

        connector.await("the edit and the tombstone", () -> notes.messages().size() >= 5);
        assertThat(notes.messages())
                .map(note -> note.key().path("name").asText() + ": "
                        + (note.isTombstone()
                                ? "gone"
                                : note.value().path("text").asText()))
                .containsExactlyInAnyOrder(
                        "kept: first", "edited: first", "deleted: first", "edited: second", "deleted: gone");
    }

    @Test
    void theFolderConnectorRunsBothJobsAndResumesAfterARestart(Sandbox sandbox) throws Exception {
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
