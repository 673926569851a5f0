package io.headrace.sandbox.jethro;

import io.headrace.sandbox.cluster.Project;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;

/** A real PostgreSQL on loopback. */
public final class Postgres implements AutoCloseable {
    public static final String USER = "postgres";

    private final EmbeddedPostgres server;

    public Postgres() throws IOException {
        server = EmbeddedPostgres.builder()
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setPGStartupWait(Duration.ofMinutes(2))
                .start();
    }

    public int port() {
        return server.getPort();
    }

    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port() + "/postgres";
    }

    public Path driverJar() {
        return Project.jarOf(server.getPostgresDatabase().getClass());
    }

    public Connection connect() throws SQLException {
        return server.getPostgresDatabase().getConnection();
    }

    public Postgres load(String... commands) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String command : commands) {
                statement.execute(command);
            }
        }
        return this;
    }

    /** The table that the Jethro stand-in's {@code loadSample} makes. */
    public Postgres loadSample(String table, long rows) throws SQLException {
        return load(
                "CREATE TABLE " + table
                        + " AS SELECT n AS id, NULLIF(n % 10, 0)::int AS quantity, (n % 4 / 8.0)::real AS discount,"
                        + " (n * 7919 % 100000 / 100.0)::float8 AS amount, 'Product ' || n % 997 AS product,"
                        + " TIMESTAMP '2026-01-01' + n * INTERVAL '1000003 microseconds' AS sold_at"
                        + " FROM generate_series(1, " + rows + "::bigint) n",
                "ALTER TABLE " + table + " ADD PRIMARY KEY (id)",
                "VACUUM ANALYZE " + table);
    }

    /** Replaces the address, the account and the driver of a Jethro connector's configuration. */
    public Map<String, String> pointHere(Map<String, String> config) {
        config.keySet().removeIf(key -> key.startsWith("jethro."));
        config.put("jdbc.url", url());
        config.put("jethro.username", USER);
        config.put("jdbc.driver.path", driverJar().toString());
        return config;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
