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
import org.jspecify.annotations.Nullable;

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
    private String lastUpdate = "-infinity";

    WarehouseTour(String description, Map<String, String> config, TourOptions options) {
        this.description = description;
        this.config = config;
        this.options = options;
        this.prefix = config.getOrDefault("topic.prefix", "").strip();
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
            ProgressBar read = new ProgressBar();
            try (Topic topic = broker.topic(warehouse.table("issues"))) {
                source.await("the first load", Tour.UNTIL_INTERRUPTED, () -> isRead(topic, metrics, read));
            }
            read.end();
            System.out.println("Writing the records of all streams to PostgreSQL");
            ProgressBar written = new ProgressBar();
            sink.await("the first load", Tour.UNTIL_INTERRUPTED, () -> isWritten(broker, written));
            written.end();

            noteIssues(warehouse);
            System.out.printf(
                    Locale.ROOT,
                    "%nPostgreSQL has %,d issues, in %d tables.%n",
                    issues,
                    warehouse.tables().size());
            System.out.print(Answers.from(warehouse));
            if (!options.exitAfterLoad) {
                suggestCommands(warehouse);
                afterLoad.run();
                follow(warehouse);
            }
        }
    }

    private boolean isRead(Topic topic, WorkerMetrics metrics, ProgressBar bar) throws IOException, JMException {
        boolean busy = Tour.isLoading(metrics, SOURCE);
        topic.drain(message -> issues++);
        bar.show(issues, Math.max(issues, metrics.sum(SOURCE, "items-expected")));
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

    private static void suggestCommands(Warehouse warehouse) {
        System.out.printf("""

                Go on in another terminal, where \\dt lists the tables and \\dv the views:
                  %1$s
                  %1$s -c 'SELECT * FROM cycle_time LIMIT 5'

                Edits follow as they reach %2$s. Ctrl-C stops everything and deletes the database.
                """, warehouse.psqlCommand(), warehouse.table("issues"));
    }

    // The database is now the user's to change, so a query that fails is tried again.
    private void follow(Warehouse warehouse) {
        Wait.patiently("Ctrl-C")
                .forever()
                .pollInterval(Duration.ofSeconds(1))
                .ignoreException(SQLException.class)
                .until(() -> {
                    showEdits(warehouse);
                    return false;
                });
    }

    private void showEdits(Warehouse warehouse) throws SQLException {
        for (Map<String, @Nullable Object> issue : warehouse.query(
                "SELECT issue_key, status, summary, update_date::text AS updated FROM jira_issues WHERE update_date > '"
                        + lastUpdate + "' ORDER BY update_date")) {
            System.out.printf(
                    "  %-12s %-14s %s%n",
                    TextTable.text(issue.get("issue_key")),
                    TextTable.text(issue.get("status")),
                    TextTable.text(issue.get("summary")));
            lastUpdate = String.valueOf(issue.get("updated"));
        }
        long before = issues;
        issues = Long.parseLong(valueOf(warehouse, "count(*)"));
        if (issues != before) {
            System.out.printf(Locale.ROOT, "  %,d issues now (%+,d)%n", issues, issues - before);
        }
    }

    private void noteIssues(Warehouse warehouse) throws SQLException {
        issues = Long.parseLong(valueOf(warehouse, "count(*)"));
        lastUpdate = valueOf(warehouse, "coalesce(max(update_date), '-infinity')::text");
    }

    private static String valueOf(Warehouse warehouse, String aggregate) throws SQLException {
        return String.valueOf(warehouse
                .query("SELECT " + aggregate + " AS answer FROM jira_issues")
                .get(0)
                .get("answer"));
    }
}
