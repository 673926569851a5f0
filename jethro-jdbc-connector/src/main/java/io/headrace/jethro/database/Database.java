package io.headrace.jethro.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jethro.database.DatabaseException.Kind;
import io.headrace.jethro.sql.SqlDialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A pool of connections, opened on first use. Calls throw {@link DatabaseException}, or {@link CancellationException}
 * once their thread is interrupted.
 */
public final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    /** What is done with a query's rows. */
    public interface Reader<T> {
        T read(Cursor cursor) throws SQLException;
    }

    private interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private interface Outcome<T> {
        T of(Statement executed, Watchdog watchdog) throws SQLException;
    }

    private final ConnectionSettings settings;
    private final int connections;
    private final Metrics metrics;
    private final RetryPolicy<Object> retries;
    private volatile @Nullable HikariDataSource pool;
    private volatile boolean closed;

    public Database(ConnectionSettings settings, int connections, Metrics metrics) {
        this.metrics = metrics;
        this.settings = settings;
        this.connections = connections;
        retries = RetryPolicy.builder()
                .handleIf(failure -> failure instanceof DatabaseException lost && lost.isTransient())
                .withBackoff(Duration.ofMillis(250), Duration.ofMinutes(1))
                .withMaxRetries(settings.maxRetries())
                .onRetryScheduled(attempt -> noteRetry(attempt.getLastException()))
                .build();
    }

    public SqlDialect dialect() {
        return settings.url().dialect();
    }

    /** Repeats work that only reads for as long as it fails for want of a connection. */
    public <T> T retrying(Supplier<T> work) {
        try {
            return Failsafe.with(retries).get(work::get);
        } catch (FailsafeException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    public void noteRetry(Throwable failure) {
        LOG.warn("Trying again after: {}", failure.getMessage());
        metrics.add(Metric.RETRIES_TOTAL, 1);
    }

    /** Streams a query's rows, once. Nothing else uses the connection meanwhile. */
    public <T> T stream(String sql, Reader<T> reader) {
        return connected(false, connection -> {
            if (dialect() == SqlDialect.POSTGRESQL) {
                // Outside a transaction its driver ignores the fetch size and loads the whole result.
                connection.setAutoCommit(false);
            }
            return execute(connection, sql, (executed, watchdog) -> {
                try (ResultSet rows = executed.getResultSet()) {
                    if (rows == null) {
                        throw new SQLException("The statement is not a query.");
                    }
                    return reader.read(new Cursor(rows, dialect(), watchdog));
                }
            });
        });
    }

    public List<ResultColumn> columnsOf(String sql) {
        return retrying(() -> stream(sql, Cursor::columns));
    }

    /** The first rows of a query, whose values may be null. */
    public List<List<@Nullable Object>> firstRows(String sql, int most) {
        return retrying(() -> stream(sql, cursor -> {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (var row = cursor.next(); row != null; row = rows.size() < most ? cursor.next() : null) {
                rows.add(Arrays.asList(row));
            }
            return rows;
        }));
    }

    /** Signs in, and gives the character that quotes names here. */
    public String identifierQuote() {
        return retrying(() -> connected(
                false,
                connection ->
                        connection.getMetaData().getIdentifierQuoteString().strip()));
    }

    /** Sends commands in order on one connection, once. They may have changed its session, so it is not used again. */
    public void command(List<String> commands) {
        connected(true, connection -> {
            for (int i = 0; i < commands.size(); i++) {
                try {
                    execute(connection, commands.get(i), Database::drain);
                } catch (DatabaseException e) {
                    throw i == 0
                            ? e
                            : new DatabaseException(
                                    Kind.UNFINISHED, "Statement " + (i + 1) + " failed: " + e.getMessage());
                } catch (CancellationException e) {
                    throw e;
                } catch (RuntimeException driverDefect) {
                    throw new DatabaseException(Kind.UNFINISHED, settings.redact(driverDefect.toString()));
                }
            }
            return true;
        });
    }

    @Override
    public void close() {
        closed = true;
        HikariDataSource open = pool;
        if (open != null) {
            open.close();
        }
    }

    /** Jethro's driver reports a late failure only to a reader of the result. */
    private static boolean drain(Statement executed, Watchdog watchdog) throws SQLException {
        try (ResultSet rows = executed.getResultSet()) {
            watchdog.cross();
            boolean more = rows != null;
            while (more) {
                more = rows.next();
            }
            watchdog.cross();
            return true;
        }
    }

    private <T> T execute(Connection connection, String sql, Outcome<T> outcome) throws SQLException {
        LOG.debug("Sending {}", sql);
        metrics.add(Metric.REQUESTS_TOTAL, 1);
        try (Statement statement = connection.createStatement();
                var watchdog = new Watchdog(settings, connection, statement)) {
            Kind otherwise = Kind.REJECTED;
            try {
                statement.setFetchSize(settings.fetchSize());
                stopIfCancelled();
                watchdog.cross();
                long sent = System.nanoTime();
                statement.execute(sql);
                metrics.add(Metric.REQUEST_SECONDS_TOTAL, Duration.ofNanos(System.nanoTime() - sent));
                watchdog.cross();
                otherwise = Kind.UNFINISHED;
                return outcome.of(statement, watchdog);
            } catch (SQLException e) {
                stopIfCancelled();
                if (watchdog.fired()) {
                    throw new DatabaseException(
                            Kind.UNFINISHED,
                            "The database gave no answer within " + ConnectionSettings.QUERY_TIMEOUT
                                    + ", so the statement was cancelled. Raise that setting if it needs longer.");
                }
                throw failure(e, DatabaseException.wasNeverSent(e) ? Kind.UNREACHABLE : Kind.LOST, otherwise);
            }
        }
    }

    /** A connection that saw trouble is dropped: Jethro's claims to be valid whatever has happened. */
    private <T> T connected(boolean thenDrop, Work<T> work) {
        HikariDataSource source = pool();
        Connection connection = borrow(source);
        boolean drop = true;
        try {
            T result = work.on(connection);
            if (!thenDrop) {
                connection.close();
                drop = false;
            }
            return result;
        } catch (SQLException e) {
            throw failure(e, Kind.LOST, Kind.UNFINISHED);
        } finally {
            if (drop) {
                source.evictConnection(connection);
            }
        }
    }

    private Connection borrow(HikariDataSource source) {
        try {
            return source.getConnection();
        } catch (SQLException e) {
            throw loginFailure(e.getCause() instanceof SQLException last ? last : e);
        }
    }

    private synchronized HikariDataSource pool() {
        stopIfCancelled();
        HikariDataSource open = pool;
        if (open == null) {
            try {
                open = new HikariDataSource(poolConfig());
            } catch (PoolInitializationException e) {
                throw loginFailure(e.getCause() instanceof SQLException cause ? cause : new SQLException(e));
            }
            pool = open;
            if (closed) {
                open.close();
            }
        }
        return open;
    }

    private HikariConfig poolConfig() {
        var config = new HikariConfig();
        config.setPoolName(Thread.currentThread().getName() + "-pool");
        config.setDataSource(new DriverSource(settings));
        config.setMaximumPoolSize(connections);
        config.setMinimumIdle(0);
        config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
        config.setConnectionTimeout(DriverSource.LOGIN_TIMEOUT.toMillis());
        if (dialect() == SqlDialect.POSTGRESQL || dialect() == SqlDialect.H2) {
            // These drivers give the session the JVM's zone, which would then colour casts and comparisons.
            config.setConnectionInitSql("SET TIME ZONE 'UTC'");
        }
        return config;
    }

    private DatabaseException loginFailure(SQLException cause) {
        DatabaseException failure = failure(cause, Kind.UNREACHABLE, Kind.LOGIN_REFUSED);
        String remedy = failure.isTransient()
                ? "Check the address, and that the server is up."
                : "Check the account, and the instance or database.";
        return new DatabaseException(
                failure.kind(), "Cannot sign in at " + settings.url() + " (" + failure.getMessage() + "). " + remedy);
    }

    private DatabaseException failure(SQLException cause, Kind ifTransient, Kind otherwise) {
        stopIfCancelled();
        return new DatabaseException(
                DatabaseException.isTransient(cause) ? ifTransient : otherwise,
                settings.redact(DatabaseException.describe(cause)));
    }

    private void stopIfCancelled() {
        if (closed || Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
