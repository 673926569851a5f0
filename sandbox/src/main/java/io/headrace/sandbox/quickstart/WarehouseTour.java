package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.cluster.Broker;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Wait;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.sandbox.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import javax.management.JMException;

/** Starts Kafka, a worker and PostgreSQL, POSTs a source and a sink, and shows what the database then knows. */
final class WarehouseTour {
    private static final String SOURCE = "jira";
    private static final String SINK = "jira-warehouse";
    private static final Duration SETTLING = Duration.ofSeconds(3);

    private final String description;
    private final Map<String, String> config;
    private final TourOptions options;
    private final String prefix;
    private long records;
    private Instant lastBusy = Instant.now();
    private long issues;

    WarehouseTour(String description, Map<String, String> config, TourOptions options) {
        this.description = description;
        this.config = config;
        this.options = options;
        if (!config.getOrDefault("record.layout", "").strip().equalsIgnoreCase("flat")) {
            throw new IllegalArgumentException("A database needs record.layout=flat.");
        }
        // As the flat layout spells it in the names of topics.
        this.prefix = config.getOrDefault("topic.prefix", "")
                .strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[.-]", "_");
    }

    /** Returns after the first answers if so asked. Otherwise it runs {@code afterLoad}, and follows the issues. */
    void run(Runnable afterLoad) throws IOException, SQLException {
        Path directory = Project.newRunDirectory("warehouse");
        System.out.println("Starting Kafka, PostgreSQL, and a Connect worker with Headrace and Debezium's JDBC sink."
                + "\nLogs: " + directory);
        try (Warehouse warehouse = new Warehouse(prefix);
                Broker broker = Broker.start(directory);
                Worker worker = broker.startWorker(Warehouse.withSink(new WorkerOptions()));
                WorkerMetrics metrics = new WorkerMetrics(worker)) {
            Connector source = Tour.create(worker, SOURCE, config);
            warehouse.createViews();
            Connector sink = worker.create(SINK, warehouse.sinkConfig());

            System.out.println("\nReading the issues of " + description);
            // A task counts as idle until it has signed in and begun to load.
            source.await(
                    "the first record",
                    Tour.UNTIL_INTERRUPTED,
                    () -> !broker.topicNames(prefix + "_").isEmpty());
            ProgressBar read = new ProgressBar();
            try (Topic topic = broker.topic(warehouse.table("issues"))) {
                source.await("the first load", Tour.UNTIL_INTERRUPTED, () -> isRead(topic, metrics, read));
            }
            read.end();
            System.out.println("Writing the records of all streams to PostgreSQL");
            ProgressBar written = new ProgressBar();
            sink.await("the first load", Tour.UNTIL_INTERRUPTED, () -> isWritten(broker, written));
            written.end();

            IssueFeed feed = new IssueFeed(warehouse);
            System.out.printf(
                    Locale.ROOT,
                    "%nPostgreSQL has %,d issues, in %d tables.%n",
                    feed.issues(),
                    warehouse.tables().size());
            System.out.print(Answers.from(warehouse));
            if (!options.exitAfterLoad) {
                suggestCommands(warehouse, worker);
                afterLoad.run();
                follow(feed);
            }
        }
    }

    private boolean isRead(Topic topic, WorkerMetrics metrics, ProgressBar bar) throws IOException, JMException {
        boolean busy = Tour.isLoading(metrics, SOURCE);
        topic.drain(message -> issues++);
        long total = Math.max(issues, metrics.sum(SOURCE, "items-expected"));
        if (total > 0) {
            bar.show(issues, total);
        }
        return !busy;
    }

    private boolean isWritten(Broker broker, ProgressBar bar) {
        Broker.Progress progress = broker.progress("connect-" + SINK, prefix + "_");
        bar.show(progress.read(), progress.total());
        if (progress.total() > records) {
            records = progress.total();
            lastBusy = Instant.now();
        }
        return progress.read() >= records && Instant.now().isAfter(lastBusy.plus(SETTLING));
    }

    private static void suggestCommands(Warehouse warehouse, Worker worker) {
        System.out.printf(
                """

                Go on in another terminal, where \\dt lists the tables and \\dv the views:
                  %1$s
                  %1$s -c 'SELECT * FROM cycle_time LIMIT 5'
                  curl %3$s/connectors/%4$s/config

                Edits follow as they reach %2$s. Ctrl-C stops everything and deletes the database.
                """,
                warehouse.psqlCommand(),
                warehouse.table("issues"),
                worker.rest().url(),
                SOURCE);
    }

    private static void follow(IssueFeed feed) {
        Wait.patiently("Ctrl-C").forever().pollInterval(Duration.ofSeconds(1)).until(() -> {
            feed.news().forEach(System.out::println);
            return false;
        });
    }
}
