package io.headrace.sandbox;

import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Resources;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** One test's share of the cluster: a name of its own, and whatever it starts, which is closed after it. */
public final class Sandbox implements AutoCloseable {
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final SharedCluster cluster;
    private final String name;
    private final Resources opened = new Resources();
    private final Map<String, Topic> topics = new HashMap<>();

    Sandbox(SharedCluster cluster, Class<?> test) {
        this.cluster = cluster;
        this.name = "%s%03d".formatted(test.getSimpleName().toLowerCase(Locale.ROOT), COUNT.incrementAndGet());
    }

    /** The shared worker's options. Its zone is neither UTC nor the tests', and is not a whole hour from them. */
    public static WorkerOptions workerOptions() {
        return new WorkerOptions().zone("Asia/Kathmandu");
    }

    /** Unique in the run: this test's connector name and topic prefix. */
    public String name() {
        return name;
    }

    public Broker broker() {
        return cluster.broker;
    }

    /** The exactly-once worker that other tests use at the same time. Never kill or restart it. */
    public Worker worker() {
        return cluster.worker();
    }

    /** A worker for this test alone, on the shared broker. */
    public Worker startWorker(WorkerOptions options) throws IOException {
        return closeLater(cluster.broker.startWorker(options));
    }

    /** Creates a connector in the shared worker, with {@link #name} as its name and {@code topic.prefix}. */
    public Connector create(Map<String, String> config) {
        return create(worker(), name, config);
    }

    public Connector create(Worker worker, Map<String, String> config) {
        return create(worker, name, config);
    }

    /** For a test with several connectors: {@code name} is also the {@code topic.prefix}. */
    public Connector create(Worker worker, String name, Map<String, String> config) {
        Map<String, String> prefixed = new HashMap<>(config);
        prefixed.put("topic.prefix", name);
        return closeLater(worker.create(name, prefixed));
    }

    /** The topic {@code <name>.<stream>}. */
    public Topic stream(String stream) {
        return topic(name + "." + stream);
    }

    public Topic statusTopic() {
        return topic(name + "-status");
    }

    public Topic topic(String fullName) {
        return topics.computeIfAbsent(fullName, key -> closeLater(cluster.broker.topic(key)));
    }

    /** A folder for this test's files. */
    public Path directory() throws IOException {
        return Files.createDirectories(cluster.directory.resolve(name));
    }

    /** Closes a resource after the test, and after everything that is opened later. */
    public <T extends AutoCloseable> T closeLater(T resource) {
        return opened.add(resource);
    }

    @Override
    public void close() throws Exception {
        opened.close();
    }
}
