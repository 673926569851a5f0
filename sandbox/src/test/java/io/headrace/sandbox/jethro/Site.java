package io.headrace.sandbox.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.simulator.jethro.Fault;
import io.headrace.simulator.jethro.Fault.Kind;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A database with the sample table, in which statements can be held at a chosen point. */
abstract class Site implements AutoCloseable {
    static final int ROWS = 20_000;

    abstract Connection connect() throws SQLException;

    abstract Map<String, String> pointHere(Map<String, String> config);

    /** An import query whose four splits each stop part of the way. */
    abstract String heldQuery();

    /** What the four splits have sent when each is held: the whole batches of 1,000 that the driver has fetched. */
    abstract int rowsBeforeHold();

    /** A command that is held just before it takes effect, or just after. */
    abstract String held(String command, boolean afterEffect);

    abstract boolean holds(int commands) throws SQLException;

    abstract void release() throws SQLException;

    @Override
    public abstract void close() throws IOException, SQLException;

    /** The shipped import, pointed here, with keys and values in turn. */
    Map<String, String> config(String... changes) {
        Map<String, String> config = pointHere(new HashMap<>(Project.sampleConfig("jethro-import.json")));
        for (int i = 0; i < changes.length; i += 2) {
            config.put(changes[i], changes[i + 1]);
        }
        return config;
    }

    long count(String from) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT COUNT(*) FROM " + from)) {
            assertThat(rows.next()).isTrue();
            return rows.getLong(1);
        }
    }

    static List<JsonNode> details(Topic status, String event) {
        return status.messages().stream()
                .filter(message -> message.value().path("event").asText().equals(event))
                .map(message -> message.value().path("details"))
                .toList();
    }

    static final class StandIn extends Site {
        final SampleWarehouse warehouse = SampleWarehouse.start(ROWS);
        private final List<Fault> faults = new ArrayList<>();

        StandIn() {
            warehouse.server().load("CREATE TABLE log (name VARCHAR)");
        }

        @Override
        Connection connect() throws SQLException {
            return warehouse.server().backDoor();
        }

        @Override
        Map<String, String> pointHere(Map<String, String> config) {
            return warehouse.pointHere(config);
        }

        @Override
        String heldQuery() {
            faults.add(warehouse
                    .server()
                    .inject(new Fault(Kind.HOLD, "AS held .*ORDER BY")
                            .afterRows(3500)
                            .times(4)));
            return "SELECT id, 0 AS held FROM sales WHERE $CONDITIONS";
        }

        @Override
        int rowsBeforeHold() {
            return 12_000;
        }

        @Override
        String held(String command, boolean afterEffect) {
            faults.add(warehouse
                    .server()
                    .inject(new Fault(afterEffect ? Kind.HOLD : Kind.HOLD_BEFORE, Pattern.quote(command))));
            return command;
        }

        @Override
        boolean holds(int commands) {
            return faults.stream().allMatch(Fault::reached);
        }

        /** A held statement ends when its client dies, and each fault is spent. */
        @Override
        void release() {}

        @Override
        public void close() {
            warehouse.close();
        }
    }

    /** Holds statements at an advisory lock. */
    static final class RealPostgres extends Site {
        final Postgres postgres = new Postgres();
        private final Connection gatekeeper;

        RealPostgres() throws IOException, SQLException {
            postgres.loadSample("sales", ROWS)
                    .load(
                            "CREATE TABLE log (name VARCHAR)",
                            "CREATE FUNCTION gate() RETURNS int LANGUAGE sql AS 'SELECT 0 FROM pg_advisory_xact_lock_shared(1)'");
            gatekeeper = postgres.connect();
            try (Statement statement = gatekeeper.createStatement()) {
                statement.execute("SELECT pg_advisory_lock(1)");
            }
        }

        @Override
        Connection connect() throws SQLException {
            return postgres.connect();
        }

        @Override
        Map<String, String> pointHere(Map<String, String> config) {
            return postgres.pointHere(config);
        }

        @Override
        String heldQuery() {
            return "SELECT id, CASE WHEN id % 5000 = 4500 THEN gate() ELSE 0 END AS held FROM sales WHERE $CONDITIONS";
        }

        @Override
        int rowsBeforeHold() {
            return 16_000;
        }

        @Override
        String held(String command, boolean afterEffect) {
            return afterEffect ? command + "; SELECT gate()" : "SELECT gate(); " + command;
        }

        @Override
        boolean holds(int commands) throws SQLException {
            return count("pg_stat_activity WHERE wait_event = 'advisory' AND query = 'SELECT gate()'") == commands;
        }

        long waiting() throws SQLException {
            return count("pg_stat_activity WHERE wait_event = 'advisory'");
        }

        @Override
        void release() throws SQLException {
            gatekeeper.close();
        }

        @Override
        public void close() throws IOException, SQLException {
            try (postgres) {
                release();
            }
        }
    }
}
