package io.headrace.sandbox.cluster;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How to start a worker. Unless told otherwise: Kafka 4.4, exactly-once, a 512 MB heap, a quick start. */
public final class WorkerOptions {
    /** Connect's own {@code offset.flush.interval.ms}. Workers here flush every second unless told otherwise. */
    public static final Duration DEFAULT_FLUSH = Duration.ofSeconds(60);

    /** The Kafka releases whose workers the build resolves. */
    public enum Kafka {
        V3_6("worker-3.6"),
        V3_9("worker-3.9"),
        V4_4("worker");

        final String runtime;

        Kafka(String runtime) {
            this.runtime = runtime;
        }
    }

    final Map<String, String> properties = new HashMap<>();
    final List<Path> plugins = new ArrayList<>();
    final List<Path> libraries = new ArrayList<>();
    Kafka kafka = Kafka.V4_4;
    private final List<String> extraJvmOptions = new ArrayList<>();
    private boolean fullSpeed;

    public WorkerOptions exactlyOnce(boolean enabled) {
        return property("exactly.once.source.support", enabled ? "enabled" : "disabled");
    }

    public WorkerOptions flushEvery(Duration interval) {
        return property("offset.flush.interval.ms", Long.toString(interval.toMillis()));
    }

    public WorkerOptions kafka(Kafka version) {
        kafka = version;
        return this;
    }

    public WorkerOptions heapMegabytes(int megabytes) {
        return jvmOption("-Xmx" + megabytes + "m");
    }

    public WorkerOptions zone(String id) {
        return jvmOption("-Duser.timezone=" + id);
    }

    /** The level of Headrace's own loggers. */
    public WorkerOptions logLevel(String level) {
        return jvmOption("-Dheadrace.log.level=" + level);
    }

    /** Uses the optimising compiler and Kafka's usual collector, as in production. */
    public WorkerOptions fullSpeed() {
        fullSpeed = true;
        return this;
    }

    public WorkerOptions jvmOption(String option) {
        extraJvmOptions.add(option);
        return this;
    }

    public WorkerOptions property(String key, String value) {
        properties.put(key, value);
        return this;
    }

    /** Installs a folder of jars as a plugin of its own. */
    public WorkerOptions plugin(Path folder) {
        plugins.add(folder);
        return this;
    }

    /** Adds a jar to the archive's {@code lib} folder, where it sees Headrace's classes and they see it. */
    public WorkerOptions library(Path jar) {
        libraries.add(jar);
        return this;
    }

    List<String> jvmOptions() {
        List<String> options = new ArrayList<>(fullSpeed ? List.of("-XX:+UseG1GC") : Jvm.QUICK_START);
        options.add("-Xmx512m");
        options.addAll(extraJvmOptions);
        return options;
    }
}
