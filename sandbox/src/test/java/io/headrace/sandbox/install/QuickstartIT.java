package io.headrace.sandbox.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickstartIT {
    @TempDir
    Path directory;

    @Test
    void deliversEveryRecordedIssueAndExits() throws IOException, InterruptedException {
        Path recorded = Path.of(System.getProperty("headrace.data"), "jira", "tidev");
        assumeTrue(Files.isDirectory(recorded) || Boolean.getBoolean("headrace.data.required"), "No recorded data");

        assertThat(outputOf(0, "--recorded", recorded.toString(), "--exit-after-load"))
                .contains("500 of 500", "Loaded 500 records into jira.issues")
                .containsPattern("jira.issues +snapshot +[A-Z]+-\\d+  \\[\\w[^]]*]  \\S");
    }

    @Test
    void refusesAnOptionThatItsSubcommandWouldNotSee() throws IOException, InterruptedException {
        assertThat(outputOf(2, "--set", "num.splits=2", "jethro", "--exit-after-load"))
                .contains("Put the options after jethro.");
    }

    private String outputOf(int status, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Project.root().resolve("quickstart").toString());
        Path output = directory.resolve("output");
        Process quickstart = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean ended = quickstart.waitFor(6, TimeUnit.MINUTES);
            String text = Files.readString(output);
            assertThat(ended).as(text).isTrue();
            assertThat(quickstart.exitValue()).as(text).isEqualTo(status);
            return text;
        } finally {
            quickstart.destroy();
        }
    }
}
