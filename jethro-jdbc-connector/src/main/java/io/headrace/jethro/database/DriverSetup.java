package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a database's driver needs in order to stream its results and leave their values unchanged.
 *
 * @param driverClass the usual one; empty for a database without a dialect
 * @param sessionSql run on each new connection. It puts the session in UTC, as the JVM's or the server's zone would
 *     colour casts and comparisons.
 */
record DriverSetup(Optional<String> driverClass, Map<String, String> properties, Optional<String> sessionSql) {
    private static final String UTC = "SET TIME ZONE 'UTC'";

    /** The server would drop a reader that waits a minute for Kafka. */
    private static final String MYSQL_SESSION = "SET time_zone = '+00:00', net_write_timeout = 86400";

    static DriverSetup of(SqlDialect dialect) {
        return switch (dialect) {
            case JETHRO -> of("com.jethrodata.JethroDriver", Map.of("user", "", "password", ""), null);
            // Binary results, which this threshold asks for, cost far less to read than text.
            case POSTGRESQL ->
                of(
                        "org.postgresql.Driver",
                        Map.of(
                                "prepareThreshold",
                                "-1",
                                "binaryTransferDisable",
                                PostgresColumns.SENT_AS_TEXT,
                                "maxResultBuffer",
                                Streaming.MOST_BYTES),
                        UTC);
            case MYSQL ->
                of(
                        "com.mysql.cj.jdbc.Driver",
                        Map.of(
                                "useServerPrepStmts",
                                "true",
                                "tinyInt1isBit",
                                "false",
                                "yearIsDateType",
                                "false",
                                "zeroDateTimeBehavior",
                                "CONVERT_TO_NULL",
                                "netTimeoutForStreamingResults",
                                "0"),
                        MYSQL_SESSION);
            case MARIADB ->
                of(
                        "org.mariadb.jdbc.Driver",
                        Map.of(
                                "useServerPrepStmts",
                                "true",
                                "cachePrepStmts",
                                "false",
                                "tinyInt1isBit",
                                "false",
                                "yearIsDateType",
                                "false"),
                        MYSQL_SESSION);
            // The mode is read and write, but not create: a mistyped path must not make an empty database.
            case SQLITE -> of("org.sqlite.JDBC", Map.of("open_mode", "66"), null);
            case DUCKDB -> of("org.duckdb.DuckDBDriver", Map.of("jdbc_stream_results", "true"), UTC);
            case H2 -> of("org.h2.Driver", Map.of(), UTC + "; SET LAZY_QUERY_EXECUTION TRUE");
            case OTHER -> new DriverSetup(Optional.empty(), Map.of(), Optional.empty());
        };
    }

    private static DriverSetup of(String driverClass, Map<String, String> properties, @Nullable String sessionSql) {
        return new DriverSetup(Optional.of(driverClass), properties, Optional.ofNullable(sessionSql));
    }
}
