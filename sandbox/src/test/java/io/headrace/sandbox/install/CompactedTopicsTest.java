package io.headrace.sandbox.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A mirror sends a row only when it changes, so a topic that deletes by age would lose the quiet rows for good. */
class CompactedTopicsTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern JSON_BLOCK = Pattern.compile("```json\\n(.*?)```", Pattern.DOTALL);

    static List<Named<Map<String, String>>> mirrors() throws IOException {
        List<Named<Map<String, String>>> mirrors = new ArrayList<>();
        for (Path file : files()) {
            String name = file.getFileName().toString();
            for (String sample : samplesIn(file)) {
                if (sample.contains("JiraSourceConnector")) {
                    JsonNode body = JSON.readTree(sample);
                    JsonNode config = body.has("config") ? body.get("config") : body;
                    mirrors.add(Named.of(name, JSON.convertValue(config, new TypeReference<Map<String, String>>() {})));
                }
            }
        }
        return mirrors;
    }

    @ParameterizedTest
    @MethodSource("mirrors")
    void aMirrorCreatesCompactedTopicsOnAClusterOfAnySize(Map<String, String> config) {
        // Events have keys of their own, so only one partition keeps them in order.
        String partitions = "issue_events".equals(config.get("streams")) ? "1" : "-1";
        assertThat(config)
                .containsEntry("topic.creation.default.cleanup.policy", "compact")
                .containsEntry("topic.creation.default.replication.factor", "-1")
                .containsEntry("topic.creation.default.partitions", partitions)
                .doesNotContainKey("topic.creation.groups");
    }

    @Test
    void theSamplesOfTheManualAreAmongThoseChecked() throws IOException {
        assertThat(mirrors()).map(Named::getName).contains("README.md", "jira.md", "jira-cloud.json");
    }

    private static List<Path> files() throws IOException {
        try (Stream<Path> configs = Files.walk(Project.root().resolve("config"));
                Stream<Path> pages = Files.list(Project.root().resolve("docs"))) {
            return Stream.concat(Stream.of(Project.root().resolve("README.md")), Stream.concat(configs, pages))
                    .filter(file -> file.toString().matches(".*\\.(json|md)"))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> samplesIn(Path file) throws IOException {
        String text = Files.readString(file);
        return file.toString().endsWith(".json")
                ? List.of(text)
                : JSON_BLOCK
                        .matcher(text)
                        .results()
                        .map(block -> block.group(1))
                        .toList();
    }
}
