package io.headrace.sandbox.bench;

import io.headrace.sandbox.cluster.Project;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Option;

/** Another vendor's connector, to measure in place of a baseline. */
@SuppressWarnings("NullAway.Init") // picocli sets both, or makes no instance.
final class Peer {
    @Option(
            names = "--peer-plugin",
            required = true,
            paramLabel = "DIR",
            description = "The plugin folder of a connector to run instead of the baseline.")
    Path plugin;

    @Option(
            names = "--peer-config",
            required = true,
            paramLabel = "FILE",
            description = "Its JSON, as POSTed to Connect. Write {{url}}, {{user}} and {{password}} for the source"
                    + " (and {{host}}, {{port}}, {{database}} and {{table}} for a database), and start its topics'"
                    + " names with {{prefix}}.")
    Path configFile;

    Map<String, String> config(Map<String, String> placeholders) {
        Map<String, String> config = Project.connectorConfig(configFile);
        config.remove("name");
        placeholders.forEach(
                (name, value) -> config.replaceAll((key, text) -> text.replace("{{" + name + "}}", value)));
        return config;
    }
}
