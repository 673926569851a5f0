package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Wait;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.sandbox.cluster.WorkerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.management.JMException;
import org.apache.kafka.common.config.ConfigTransformer;
import org.apache.kafka.common.config.provider.ConfigProvider;
import org.apache.kafka.common.config.provider.EnvVarConfigProvider;

/** Starts Kafka and a worker, POSTs a connector, and shows what arrives. */
final class Tour {
    static final Duration UNTIL_INTERRUPTED = Duration.ofDays(365);
    private static final Duration SETTLING = Duration.ofSeconds(1);
    private static final int LOADING_PHASE = 1;
    private static final int SAMPLES = 3;

    private final Source source;
    private final TourOptions options;
    private final List<Message> samples = new ArrayList<>();
    private long records;
    private Instant lastBusy = Instant.now();

    Tour(Source source, TourOptions options) {
        this.source = source;
        this.options = options;
    }

    /** Returns after the first load if so asked. Otherwise it gives {@code afterLoad} a few records, and follows the topics. */
    void run(Consumer<List<Message>> afterLoad) throws IOException {
        Map<String, String> config = source.config();
        String prefix = config.getOrDefault("topic.prefix", "").strip();
        Path directory = Project.newRunDirectory("quickstart");
        System.out.println(
                "Starting Kafka and a Connect worker with " + Project.archive().getFileName() + ". Logs: " + directory);
        try (Broker broker = Broker.start(directory);
                Worker worker = broker.startWorker(new WorkerOptions());
                WorkerMetrics metrics = new WorkerMetrics(worker);
                Topic topic = broker.topic(prefix + "." + source.stream());
                Topic events = broker.topic(prefix + ".issue_events")) {
            Connector connector = create(worker, source.name(), config);
            System.out.println("Reading " + source.description() + " into " + topic.name());

            ProgressBar bar = new ProgressBar();
            connector.await("the first load", UNTIL_INTERRUPTED, () -> isLoaded(topic, metrics, bar));
            showLoad(topic, broker.topicNames(prefix));
            if (options.exitAfterLoad) {
                return;
            }

            suggestCommands(broker, worker, topic);
            afterLoad.accept(samples);
            follow(List.of(topic, events));
        }
    }

    /** Creates a source, or says what is wrong with its settings. */
    static Connector create(Worker worker, String name, Map<String, String> config) {
        refuseIfInvalid(worker.validate(withEnvironment(config)));
        return worker.create(name, config);
    }

    static boolean isLoading(WorkerMetrics metrics, String connector) throws IOException, JMException {
        List<Double> phases = metrics.values(connector, "phase");
        return phases.isEmpty()
                || phases.stream().anyMatch(phase -> phase <= LOADING_PHASE)
                || metrics.sum(connector, "queue-bytes") > 0;
    }

    /** The worker would not say what is wrong with a setting that is a reference. */
    private static Map<String, String> withEnvironment(Map<String, String> config) {
        ConfigProvider environment = new EnvVarConfigProvider();
        environment.configure(Map.of());
        return new ConfigTransformer(Map.of("env", environment))
                .transform(config)
                .data();
    }

    private static void refuseIfInvalid(Map<String, List<String>> errors) {
        if (!errors.isEmpty()) {
            throw new IllegalArgumentException(errors.entrySet().stream()
                    .map(error -> "  " + error.getKey() + ": " + String.join(" ", error.getValue()))
                    .collect(Collectors.joining("\n", "The connector refused its settings:\n", "")));
        }
    }

    private boolean isLoaded(Topic topic, WorkerMetrics metrics, ProgressBar bar) throws IOException, JMException {
        boolean busy = isLoading(metrics, source.name());
        long before = records;
        topic.drain(message -> {
            if (records++ < SAMPLES) {
                samples.add(message);
            }
        });
        long size = options.isUsual() ? source.size() : 0;
        bar.show(records, Math.max(records, size > 0 ? size : metrics.sum(source.name(), "items-expected")));
        if (size > 0) {
            return records >= size;
        }
        if (busy || records > before) {
            lastBusy = Instant.now();
        }
        return Instant.now().isAfter(lastBusy.plus(SETTLING));
    }

    private void showLoad(Topic topic, Set<String> topics) {
        System.out.printf(Locale.ROOT, "%nLoaded %,d records into %s.%n", records, topic.name());
        samples.forEach(sample -> System.out.println(RecordLine.of(sample)));
        System.out.println("\nTopics so far: " + String.join(", ", topics));
    }

    private void suggestCommands(Broker broker, Worker worker, Topic topic) {
        System.out.printf(
                """

                Kafka is at %1$s. In another terminal, read whole records with Kafka's own consumer:
                  kafka-console-consumer.sh --bootstrap-server %1$s --isolation-level read_committed \\
                    --topic %4$s --from-beginning
                Or steer the connector:

                  curl %2$s/status
                  curl %2$s/topics
                  curl -X PATCH -H 'Content-Type: application/json' %2$s/config -d '%3$s'
                  curl -X POST '%2$s/restart?includeTasks=true'

                New records follow. Ctrl-C stops everything and deletes the topics.

                """,
                broker.bootstrapServers(),
                worker.rest().url() + "/connectors/" + source.name(),
                source.exampleChange(),
                topic.name());
    }

    // The connector is now the user's to change, break or delete, so its state is no longer watched.
    private static void follow(List<Topic> topics) {
        Wait.patiently("Ctrl-C").forever().until(() -> {
            topics.forEach(topic -> topic.drain(message -> System.out.println(RecordLine.of(message))));
            return false;
        });
    }
}
