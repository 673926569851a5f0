package io.headrace.sandbox.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a topic's committed records from its start. Every call first catches up with the topic's end. */
public final class Topic implements AutoCloseable {
    private final Broker broker;
    private final String name;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final List<Message> messages = new ArrayList<>();

    Topic(Broker broker, String name) {
        this.broker = broker;
        this.name = name;
        this.consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        broker.bootstrapServers(),
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "earliest",
                        "allow.auto.create.topics",
                        false,
                        "enable.metrics.push",
                        false,
                        "fetch.max.wait.ms",
                        20,
                        "max.poll.records",
                        10_000),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }

    public String name() {
        return name;
    }

    /** Every record so far, tombstones and repeats included. */
    public List<Message> messages() {
        drain(messages::add);
        return List.copyOf(messages);
    }

    /** What compaction would leave: the last value of each key that has no later tombstone. */
    public Map<JsonNode, JsonNode> compacted() {
        Map<JsonNode, JsonNode> rows = new LinkedHashMap<>();
        for (Message message : messages()) {
            if (message.isTombstone()) {
                rows.remove(message.key());
            } else {
                rows.put(message.key(), message.value());
            }
        }
        return rows;
    }

    /** Hands over the records not yet read, and keeps none: for topics too large for {@link #messages}. */
    public void drain(Consumer<Message> reader) {
        ends().forEach((partition, end) -> {
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofMillis(50)).forEach(record -> reader.accept(new Message(record)));
            }
        });
    }

    /** Passes over the records so far without reading them. */
    public void skip() {
        ends().forEach(consumer::seek);
    }

    private Map<TopicPartition, Long> ends() {
        if (consumer.assignment().isEmpty() && broker.topicNames(name).contains(name)) {
            consumer.assign(consumer.partitionsFor(name).stream()
                    .map(partition -> new TopicPartition(name, partition.partition()))
                    .toList());
        }
        return consumer.endOffsets(consumer.assignment());
    }

    @Override
    public void close() {
        consumer.close();
    }
}
