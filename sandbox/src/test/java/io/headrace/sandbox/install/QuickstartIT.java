package io.headrace.sandbox.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickstartIT {
    @Test
    void deliversEveryRecordedIssueAndExits(@TempDir Path directory) throws IOException, InterruptedException {
        Path recorded = Path.of(System.getProperty("headrace.data"), "jira", "tidev");
        assumeTrue(Files.isDirectory(recorded) || Boolean.getBoolean("headrace.data.required"), "No recorded data");

        Path output = directory.resolve("output");
        Process quickstart = new ProcessBuilder(
                        Project.root().resolve("quickstart").toString(),
                        "--recorded",
                        recorded.toString(),
                        "--exit-after-load")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            quickstart.waitFor(6, TimeUnit.MINUTES);
            assertThat(output).content().contains("500 of 500", "Loaded 500 records into jira.issues", "\"summary\":");
            assertThat(quickstart.exitValue()).isZero();
        } finally {
            quickstart.destroy();
        }
    }
}
