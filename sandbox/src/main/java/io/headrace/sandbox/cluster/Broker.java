package io.headrace.sandbox.cluster;

import static java.util.Map.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.jspecify.annotations.Nullable;

/** A one-node KRaft cluster on loopback, in a JVM of its own. */
public final class Broker implements AutoCloseable {
    private final Path directory;
    private final Jvm jvm;
    private final String address;
    private final Admin admin;
    private final AtomicInteger workers = new AtomicInteger();
    private final List<Worker> started = new CopyOnWriteArrayList<>();

    private Broker(Path directory, Jvm jvm, String address) {
        this.directory = directory;
        this.jvm = jvm;
        this.address = address;
        this.admin = Admin.create(Map.of("bootstrap.servers", address));
    }

    /** Starts an empty broker, which keeps its files and those of its workers under {@code directory}. */
    public static Broker start(Path directory) throws IOException {
        return start(directory, Jvm.QUICK_START);
    }

    public static Broker start(Path directory, List<String> jvmOptions) throws IOException {
        Path home = Files.createDirectories(directory.toAbsolutePath().resolve("broker"));
        int port = Loopback.freePort();
        String address = Loopback.HOST + ":" + port;
        String settings = Jvm.propertiesFile(home.resolve("server.properties"), settings(home, address));
        String classPath = Project.classPath("broker");
        String id = "--cluster-id=" + Uuid.randomUuid();
        Jvm.start(home, classPath, Jvm.QUICK_START, "kafka.tools.StorageTool", "format", id, "-c", settings)
                .awaitSuccess();

        List<String> options = new ArrayList<>(jvmOptions);
        options.add("-Xmx512m");
        Jvm jvm = Jvm.start(home, classPath, options, "kafka.Kafka", settings);
        jvm.awaitListening(port);
        Broker broker = new Broker(directory.toAbsolutePath(), jvm, address);
        Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
        return broker;
    }

    private static Map<String, String> settings(Path home, String address) throws IOException {
        String controller = Loopback.HOST + ":" + Loopback.freePort();
        return Map.ofEntries(
                entry("process.roles", "broker,controller"),
                entry("node.id", "1"),
                entry("controller.quorum.voters", "1@" + controller),
                entry("controller.listener.names", "CONTROLLER"),
                entry("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller),
                entry("log.dirs", home.resolve("data").toString()),
                entry("offsets.topic.replication.factor", "1"),
                entry("offsets.topic.num.partitions", "1"),
                entry("transaction.state.log.replication.factor", "1"),
                entry("transaction.state.log.min.isr", "1"),
                entry("transaction.state.log.num.partitions", "1"),
                entry("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000"),
                entry("group.initial.rebalance.delay.ms", "0"),
                entry("group.min.session.timeout.ms", "1000"),
                entry("broker.session.timeout.ms", "120000"),
                entry("log.cleaner.dedupe.buffer.size", "16777216"),
                entry("log.index.size.max.bytes", "1048576"));
    }

    public String bootstrapServers() {
        return address;
    }

    public Admin admin() {
        return admin;
    }

    /** Starts a Connect cluster of one worker, with internal topics of its own. */
    public Worker startWorker(WorkerOptions options) throws IOException {
        String name = "worker-" + workers.incrementAndGet();
        Worker worker = Worker.start(name, directory.resolve(name), address, options);
        started.add(worker);
        return worker;
    }

    /** A reader of a topic, which need not exist yet. */
    public Topic topic(String name) {
        return new Topic(this, name);
    }

    public SortedSet<String> topicNames(String prefix) {
        return join(admin.listTopics().names()).stream()
                .filter(name -> name.startsWith(prefix))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The number of records and transaction markers in a topic, found without reading it: 0 if it is absent. */
    public long length(String topic) {
        if (!topicNames(topic).contains(topic)) {
            return 0;
        }
        return ends(List.of(topic)).values().stream().mapToLong(end -> end).sum();
    }

    /** How far a consumer group has come, in records and transaction markers. */
    public record Progress(long read, long total) {}

    /** The progress of a group through the topics with a prefix, which an exactly-once worker writes. */
    public Progress progress(String group, String prefix) {
        Map<TopicPartition, OffsetAndMetadata> committed =
                join(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        long read = 0;
        long total = 0;
        for (Map.Entry<TopicPartition, Long> end : ends(topicNames(prefix)).entrySet()) {
            OffsetAndMetadata position = committed.get(end.getKey());
            // A sink commits no further than its last record, which the marker of a transaction follows.
            read += position == null ? 0 : Math.min(position.offset() + 1, end.getValue());
            total += end.getValue();
        }
        return new Progress(read, total);
    }

    private Map<TopicPartition, Long> ends(Collection<String> topics) {
        Map<TopicPartition, OffsetSpec> latest = join(
                        admin.describeTopics(topics).allTopicNames())
                .values()
                .stream()
                .flatMap(topic -> topic.partitions().stream()
                        .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                .collect(Collectors.toMap(partition -> partition, partition -> OffsetSpec.latest()));
        return join(admin.listOffsets(latest).all()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, end -> end.getValue().offset()));
    }

    /** Deletes a topic, and creates an empty one of its name. */
    public void recreate(String topic) {
        join(admin.deleteTopics(List.of(topic)).all());
        try {
            join(admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all());
        } catch (CompletionException e) {
            // A producer that asks for the topic may have created it first.
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
        // The broker learns of both a moment after the controller.
        Wait.patiently("an empty " + topic)
                .ignoreExceptionsInstanceOf(CompletionException.class)
                .until(() -> topicNames(topic).contains(topic) && length(topic) == 0);
    }

    /** Holds every producer to a rate, or with null lets them go again. */
    public void throttleProducers(@Nullable Double bytesPerSecond) {
        ClientQuotaEntity everyClient =
                new ClientQuotaEntity(Collections.singletonMap(ClientQuotaEntity.CLIENT_ID, null));
        join(admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                        everyClient, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", bytesPerSecond)))))
                .all());
    }

    private static <T> T join(KafkaFuture<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }

    /** Ends the broker and its workers and deletes their data, as Ctrl-C also does. Logs stay. */
    @Override
    public void close() {
        started.forEach(Worker::close);
        admin.close(Duration.ZERO);
        jvm.close();
        FileUtils.deleteQuietly(directory.resolve("broker/data").toFile());
    }
}
