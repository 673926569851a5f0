package io.headrace.sandbox.cluster;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Where the repository keeps what the sandbox runs. */
public final class Project {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Project() {}

    public static Path root() {
        return Path.of(Objects.requireNonNull(System.getProperty("headrace.root"), "Set -Dheadrace.root"));
    }

    public static Path archive() {
        String version = json(root().resolve("manifest.json")).get("version").asText();
        return root().resolve("distribution/target/headrace-connectors-" + version + ".zip");
    }

    /** A fresh folder for the logs and data of one command. */
    public static Path newRunDirectory(String command) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(root().resolve("sandbox/target/runs")), command + "-");
    }

    public static Path prometheusAgent() {
        return root().resolve("sandbox/target/jmx_prometheus_javaagent.jar");
    }

    /** The settings in a connector file of {@code config/}, as a map to change at will. */
    public static Map<String, String> sampleConfig(String file) {
        return connectorConfig(root().resolve("config").resolve(file));
    }

    /** The settings in a file that is ready to POST to Connect, or to PUT as a connector's configuration. */
    public static Map<String, String> connectorConfig(Path file) {
        JsonNode body = json(file);
        return JSON.convertValue(
                body.has("config") ? body.get("config") : body, new TypeReference<LinkedHashMap<String, String>>() {});
    }

    /** The class path that the build resolved for a folder of {@code sandbox/runtimes}. */
    public static String classPath(String runtime) throws IOException {
        return Files.readString(root().resolve("sandbox/runtimes/" + runtime + "/target/classpath.txt"));
    }

    /** The jar or folder that a class was loaded from. */
    public static Path jarOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static JsonNode json(Path file) {
        try {
            return JSON.readTree(file.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
