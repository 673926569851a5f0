package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Project;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that the Jira and Jethro tours share. */
final class TourOptions {
    @Option(names = "--config", paramLabel = "FILE", description = "POSTs this file, not the usual one from config/.")
    private @Nullable Path file;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Changes a connector setting. May be repeated.")
    private Map<String, String> changes = new LinkedHashMap<>();

    @Option(names = "--exit-after-load", description = "Ends, with status 0, after the first load.")
    boolean exitAfterLoad;

    /** The file's settings, then what the tour must change in them, then what the user sets. */
    Map<String, String> config(String usualFile, Consumer<Map<String, String>> adjustment) {
        Map<String, String> config = file == null ? Project.sampleConfig(usualFile) : Project.connectorConfig(file);
        adjustment.accept(config);
        config.putAll(changes);
        return config;
    }

    /** Whether the connector reads all that the source has, so that the number of records is known. */
    boolean isUsual() {
        return file == null && changes.isEmpty();
    }
}
