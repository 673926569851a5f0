package io.headrace.sandbox.bench;

import com.sun.management.OperatingSystemMXBean;
import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A connector under measurement, timed from its POST to the broker's stamp on its last record. Topics are read only
 * once they look full, so that checking takes no processor from the load. Closing deletes the connector and its topics.
 */
public final class Load implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofHours(1);

    private static final OperatingSystemMXBean MACHINE =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private final Broker broker;
    private final Worker worker;
    private final Instant posted = Instant.now();
    private final Connector connector;
    private final boolean flat;
    private final Map<String, Double> secondsByTopic = new HashMap<>();
    private double busyProcessors;

    Load(Broker broker, Worker worker, String name, Map<String, String> config) {
        this.broker = broker;
        this.worker = worker;
        flat = "flat".equals(config.get("record.layout"));
        busyProcessors = busySinceLastAsked();
        this.connector = worker.create(name, config);
    }

    /** Its name is also its {@code topic.prefix}. */
    public Connector connector() {
        return connector;
    }

    public Instant posted() {
        return posted;
    }

    public String topicOf(String stream) {
        String topic = connector.name() + "." + stream;
        return flat ? topic.replace('.', '_') : topic;
    }

    public Topic stream(String stream) {
        return broker.topic(topicOf(stream));
    }

    /** About how many records a stream has so far. */
    public long length(String stream) {
        return broker.length(topicOf(stream));
    }

    /** Waits for each stream's rows, and fails unless they all came, once each. Returns the seconds taken. */
    public double await(Map<String, Long> rowsByStream) {
        return await(rowsByStream, message -> {});
    }

    /** Also shows every record to {@code inspector}. */
    public double await(Map<String, Long> rowsByStream, Consumer<Message> inspector) {
        rowsByStream.forEach(
                (stream, rows) -> connector.await(rows + " rows of " + stream, LIMIT, () -> length(stream) >= rows));
        busyProcessors = busySinceLastAsked();
        rowsByStream.forEach((stream, rows) -> check(stream, rows, inspector));
        return seconds();
    }

    /** For output of unknown size: waits until no topic has grown for {@code quiet}, and counts the records. */
    public long awaitQuiet(Duration quiet) {
        AtomicLong length = new AtomicLong();
        AtomicReference<Instant> grew = new AtomicReference<>(Instant.now());
        connector.await("the end of the output", LIMIT, () -> {
            long now = broker.topicNames(connector.name()).stream()
                    .filter(this::holdsData)
                    .mapToLong(broker::length)
                    .sum();
            if (length.getAndSet(now) != now || now == 0) {
                grew.set(Instant.now());
            }
            return Instant.now().minus(quiet).isAfter(grew.get());
        });
        long records = 0;
        for (String name : broker.topicNames(connector.name())) {
            try (Topic topic = broker.topic(name)) {
                if (holdsData(name)) {
                    Tally tally = new Tally(name, message -> {});
                    topic.drain(tally);
                    records += tally.count;
                }
            }
        }
        return records;
    }

    /** From the POST to the last record of each topic that was awaited. */
    public Map<String, Double> secondsByTopic() {
        return Map.copyOf(secondsByTopic);
    }

    /** From the POST to the last record that was awaited. */
    public double seconds() {
        return Collections.max(secondsByTopic.values());
    }

    /** How many of the machine's processors were at work, on average, until the awaited rows were there. */
    public double busyProcessors() {
        return busyProcessors;
    }

    private static double busySinceLastAsked() {
        return MACHINE.getCpuLoad() * MACHINE.getAvailableProcessors();
    }

    private boolean holdsData(String topic) {
        return !topic.equals(connector.name() + "-status");
    }

    private void check(String stream, long rows, Consumer<Message> inspector) {
        Tally tally = new Tally(topicOf(stream), inspector);
        try (Topic topic = stream(stream)) {
            connector.await(rows + " committed rows of " + stream, LIMIT, () -> {
                topic.drain(tally);
                return tally.count >= rows;
            });
        }
        long[] sorted = tally.identities.build().sorted().toArray();
        long distinct = IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .count();
        if (tally.count != rows || distinct != rows) {
            throw new IllegalStateException("%s should have %d rows, but has %d records, %d of them distinct"
                    .formatted(stream, rows, tally.count, distinct));
        }
    }

    @Override
    public void close() {
        connector.close();
        broker.admin().deleteTopics(broker.topicNames(connector.name()));
        // Otherwise the next load would be charged for this one's stopping.
        worker.jvm().awaitIdle();
    }

    private final class Tally implements Consumer<Message> {
        private final String topic;
        private final Consumer<Message> inspector;
        private final LongStream.Builder identities = LongStream.builder();
        private long count;

        Tally(String topic, Consumer<Message> inspector) {
            this.topic = topic;
            this.inspector = inspector;
        }

        @Override
        public void accept(Message message) {
            byte[] identity = Objects.requireNonNullElse(
                    message.raw().key(), message.raw().value());
            identities.add(UUID.nameUUIDFromBytes(identity).getLeastSignificantBits());
            count++;
            secondsByTopic.merge(topic, (message.raw().timestamp() - posted.toEpochMilli()) / 1000.0, Math::max);
            inspector.accept(message);
        }
    }
}
