package io.headrace.simulator.jira;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds recorded responses and API descriptions; where they are absent and optional, the test is skipped. */
final class ExternalData {
    private ExternalData() {}

    static Path at(String relativePath) {
        Path path = Path.of(System.getProperty("headrace.data", ""), relativePath);
        assumeTrue(Files.exists(path) || Boolean.getBoolean("headrace.data.required"), path + " is absent");
        return path;
    }
}
