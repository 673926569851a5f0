package io.headrace.sandbox.bench.jdbc;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Load;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.jethro.Postgres;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.LongStream;

/** A loaded mirror. Each round changes one row in a thousand, and gives the rows a second of the run that finds them. */
final class MirrorRuns implements DoubleSupplier, AutoCloseable {
    private static final int ONE_IN = 1000;
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final Postgres postgres;
    private final String table;
    private final long rows;
    private final Load load;
    private final Topic status;
    private final Topic sent;
    private int round;

    MirrorRuns(Bench bench, Worker worker, Postgres postgres, String table, long rows) throws SQLException {
        Map<String, String> config = postgres.pointHere(Project.sampleConfig("jethro-mirror.json"));
        config.put("reference.name", table);
        // A trigger query stands in for the schedule, so that each round starts a run in the running task.
        config.keySet().removeIf(key -> key.startsWith("schedule") || key.equals("trigger.id"));
        config.put("trigger.query", "SELECT n FROM rounds");
        config.put("trigger.interval", "1s");
        postgres.load("CREATE TABLE rounds AS SELECT 0 AS n");
        this.postgres = postgres;
        this.table = table;
        this.rows = rows;
        load = bench.start(worker, config);
        status = bench.broker().topic(load.connector().name() + "-status");
        sent = load.stream(table);
        load.await(Map.of(table, rows));
        awaitRun();
        sent.skip();
    }

    @Override
    public double getAsDouble() {
        round++;
        try {
            postgres.load(
                    "UPDATE " + table + " SET amount = amount + 1 WHERE id % " + ONE_IN + " = " + round,
                    "UPDATE rounds SET n = " + round);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        double seconds = awaitRun();
        List<Long> changed = LongStream.iterate(round, id -> id <= rows, id -> id + ONE_IN)
                .boxed()
                .toList();
        List<Long> ids = new ArrayList<>();
        sent.drain(message ->
                ids.add(message.isTombstone() ? -1 : message.key().path("id").asLong()));
        Collections.sort(ids);
        if (!ids.equals(changed)) {
            throw new IllegalStateException("The run should send the %d changed rows alone, but its %d records differ"
                    .formatted(changed.size(), ids.size()));
        }
        return rows / seconds;
    }

    /** The seconds from this round's {@code run-started} to its {@code run-finished}, by the broker's stamps. */
    private double awaitRun() {
        load.connector()
                .await("run " + round, LIMIT, () -> events("run-finished").size() > round);
        Message finished = events("run-finished").get(round);
        return (finished.raw().timestamp()
                        - events("run-started").get(round).raw().timestamp())
                / 1000.0;
    }

    private List<Message> events(String event) {
        return status.messages().stream()
                .filter(message -> message.value().path("event").asText().equals(event))
                .toList();
    }

    @Override
    public void close() {
        status.close();
        sent.close();
        load.close();
    }
}
