package io.headrace.jira;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds recorded responses and API descriptions, which live outside the repository. */
public final class RecordedData {
    private RecordedData() {}

    /** Skips the calling test where the data is absent, unless the build requires it. */
    public static Path at(String relativePath) {
        Path path = Path.of(System.getProperty("headrace.data"), relativePath);
        assumeTrue(Boolean.getBoolean("headrace.data.required") || Files.exists(path), () -> path + " is absent");
        assertThat(path).exists();
        return path;
    }
}
