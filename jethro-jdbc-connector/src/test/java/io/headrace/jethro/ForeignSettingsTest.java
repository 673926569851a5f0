package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.testing.Reference;
import io.headrace.jethro.migration.ForeignSettings;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignSettingsTest {
    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({
        "incrementing.column.name, incremental.column",
        "timestamp.column.name, incremental.column",
        "query, import.query",
        "table.whitelist, import.query",
        "connection.url, jdbc.url",
        "connection.sslmode, jdbc.url",
        "poll.interval.ms, schedules",
        "--split-by, split.by",
        "num.mappers, num.splits",
        "check-column, incremental.column"
    })
    void areRefusedWithOurs(String key, String ours) {
        assertThat(rig.set(key, "hunter2").problems().get(key)).contains(ours).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({"bulk, import", "incrementing, incremental.column", "Timestamp+Incrementing, incremental.column"})
    void confluentsModesHaveAHint(String mode, String ours) {
        assertThat(ForeignSettings.modeHint(mode).orElseThrow()).contains(ours);
    }

    @Test
    void theMigrationGuideGivesTheSameAdvice() throws IOException {
        Reference.checkPart(
                Path.of(System.getProperty("headrace.root"), "docs", "migrating.md"), "jdbc", ForeignSettings.table());
    }
}
