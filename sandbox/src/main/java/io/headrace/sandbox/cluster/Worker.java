package io.headrace.sandbox.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import org.apache.commons.io.FileUtils;

/** A distributed Connect worker on loopback, in a JVM of its own, with the Hub archive installed. */
public final class Worker implements AutoCloseable {
    private final Path directory;
    private final WorkerOptions options;
    private final String settingsFile;
    private final Rest rest;
    private final int jmxPort;
    private volatile Jvm jvm;

    private Worker(Path directory, WorkerOptions options, String settingsFile, URI url) throws IOException {
        this.directory = directory;
        this.options = options;
        this.settingsFile = settingsFile;
        this.rest = new Rest(url);
        this.jmxPort = Loopback.freePort();
        this.jvm = launch();
    }

    static Worker start(String name, Path directory, String broker, WorkerOptions options) throws IOException {
        Path pluginPath = directory.resolve("plugins");
        Path lib = Plugins.unzipArchive(pluginPath).resolve("lib");
        for (Path jar : options.libraries) {
            Files.copy(jar, lib.resolve(jar.getFileName()));
        }
        for (Path folder : options.plugins) {
            Plugins.copyTree(folder, pluginPath.resolve(folder.getFileName()));
        }

        URI url = URI.create("http://" + Loopback.HOST + ":" + Loopback.freePort());
        Map<String, String> settings = shippedSettings();
        settings.put("bootstrap.servers", broker);
        settings.put("listeners", url.toString());
        settings.put("plugin.path", pluginPath.toString());
        settings.put("plugin.discovery", "service_load");
        settings.put("group.id", name);
        for (String store : List.of("config", "offset", "status")) {
            settings.put(store + ".storage.topic", "connect-" + name + "-" + store);
        }
        settings.put("offset.storage.partitions", "1");
        settings.put("status.storage.partitions", "1");
        // A killed worker holds up its successor until its session, and any open transaction, time out.
        settings.put("scheduled.rebalance.max.delay.ms", "0");
        settings.put("session.timeout.ms", "10000");
        settings.put("heartbeat.interval.ms", "1000");
        settings.put("offset.flush.interval.ms", "1000");
        settings.putAll(options.properties);
        return new Worker(
                directory, options, Jvm.propertiesFile(directory.resolve("worker.properties"), settings), url);
    }

    private static Map<String, String> shippedSettings() throws IOException {
        Properties shipped = new Properties();
        try (InputStream in = Files.newInputStream(Project.root().resolve("config/worker.properties"))) {
            shipped.load(in);
        }
        Map<String, String> settings = new HashMap<>();
        shipped.forEach((key, value) -> settings.put(key.toString(), value.toString()));
        return settings;
    }

    private Jvm launch() throws IOException {
        List<String> jvmOptions = new ArrayList<>(options.jvmOptions());
        jvmOptions.add("-D" + Tether.JMX_PORT + "=" + jmxPort);
        Jvm started = Jvm.start(
                directory,
                Project.classPath(options.kafka.runtime),
                jvmOptions,
                "org.apache.kafka.connect.cli.ConnectDistributed",
                settingsFile);
        // Workers before 3.9 have no /health. This answer, too, comes only once the worker has joined its group.
        started.awaitReady(() ->
                rest.exchange("GET", "/connectors/absent/config", null).body().contains("Connector absent not found"));
        return started;
    }

    public boolean isExactlyOnce() {
        return !"disabled".equals(options.properties.get("exactly.once.source.support"));
    }

    public Rest rest() {
        return rest;
    }

    public Connector create(String name, Map<String, String> config) {
        rest.send("POST", "/connectors", Map.of("name", name, "config", config));
        return new Connector(this, name);
    }

    /** The worker's objections to a configuration, by key: empty if it is valid. */
    public Map<String, List<String>> validate(Map<String, String> config) {
        Map<String, String> named = new HashMap<>(config);
        named.putIfAbsent("name", "validation");
        String path = "/connector-plugins/" + config.get("connector.class") + "/config/validate";
        Map<String, List<String>> errors = new TreeMap<>();
        for (JsonNode setting : rest.send("PUT", path, named).path("configs")) {
            JsonNode value = setting.path("value");
            for (JsonNode error : value.path("errors")) {
                errors.computeIfAbsent(value.path("name").asText(), key -> new ArrayList<>())
                        .add(error.asText());
            }
        }
        return errors;
    }

    @SuppressWarnings("BanJNDI") // The address is that of our own child process.
    JMXConnector jmx() throws IOException {
        return JMXConnectorFactory.connect(Tether.jmxUrl(jmxPort));
    }

    /** The current process. Its log goes on across restarts. */
    public Jvm jvm() {
        return jvm;
    }

    /** {@code kill -9}. */
    public void kill() {
        jvm.close();
    }

    /** Starts the worker again on the same ports, after a clean shutdown if it still runs. */
    public void restart() throws IOException {
        jvm.terminate();
        jvm = launch();
    }

    @Override
    public void close() {
        kill();
        FileUtils.deleteQuietly(directory.resolve("plugins").toFile());
    }
}
