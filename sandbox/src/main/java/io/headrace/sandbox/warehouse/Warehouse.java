package io.headrace.sandbox.warehouse;

import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.cluster.WorkerOptions;
import io.headrace.sandbox.jethro.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL that Debezium's JDBC sink fills, as the files in {@code config/warehouse} describe. */
public final class Warehouse implements AutoCloseable {
    public static final String SOURCE_FILE = "warehouse/source.json";
    public static final String SINK_FILE = "warehouse/sink.json";

    private final String prefix;
    private final Postgres postgres;

    /** @param prefix the {@code topic.prefix} of the source, which also starts the name of every table */
    public Warehouse(String prefix) throws IOException {
        this.prefix = prefix;
        this.postgres = new Postgres();
    }

    /** Installs the sink in a worker. */
    public static WorkerOptions withSink(WorkerOptions options) {
        return options.plugin(Project.root().resolve("sandbox/runtimes/jdbc-sink/target/jdbc-sink"));
    }

    /** The shipped sink, pointed here. */
    public Map<String, String> sinkConfig() {
        Map<String, String> config = Project.sampleConfig(SINK_FILE);
        config.put("connection.url", postgres.url());
        config.put("connection.username", Postgres.USER);
        config.put("connection.password", "unused");
        config.computeIfPresent("topics.regex", (key, regex) -> withPrefix(regex));
        return config;
    }

    /** Runs the shipped {@code views.sql}. */
    public void createViews() throws IOException, SQLException {
        postgres.load(withPrefix(Files.readString(Project.root().resolve("config/warehouse/views.sql"))));
    }

    /** The topic and the table of a stream. */
    public String table(String stream) {
        return prefix + "_" + stream.replace('.', '_');
    }

    /** The tables that exist so far. */
    public List<String> tables() throws SQLException {
        return query("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1").stream()
                .map(row -> String.valueOf(row.get("tablename")))
                .toList();
    }

    /** The rows of a query, each by column name. Tables are named as the shipped files do: {@code jira_issues}. */
    public List<Map<String, @Nullable Object>> query(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(withPrefix(sql))) {
            List<Map<String, @Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, @Nullable Object> row = new LinkedHashMap<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.put(result.getMetaData().getColumnLabel(column), result.getObject(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    public Connection connect() throws SQLException {
        return postgres.connect();
    }

    public String psqlCommand() {
        return "psql -h 127.0.0.1 -p " + postgres.port() + " -U " + Postgres.USER;
    }

    private String withPrefix(String text) {
        // Columns named after a reserved word start with jira_ under any prefix.
        return text.replaceAll("\\bjira_(?!(key|from|to)\\b)", prefix + "_");
    }

    @Override
    public void close() throws IOException {
        postgres.close();
    }
}
