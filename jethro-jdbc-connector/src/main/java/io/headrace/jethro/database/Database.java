package io.headrace.jethro.database;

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
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends statements. Calls throw {@link DatabaseException}, or {@link CancellationException}
 * once their thread is interrupted.
 */
public final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final String REPEATABLE_READ = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ";

    /** What is done with a query's rows. */
    public interface Reader<T> {
        T read(Cursor cursor) throws SQLException;
    }

    /** A state of the database that several connections can read, until it is closed. The id is empty where none can be shared. */
    public record Snapshot(Optional<String> id, Runnable release) implements AutoCloseable {
        public static final Snapshot NONE = new Snapshot(Optional.empty(), () -> {});

        @Override
        public void close() {
            release.run();
        }
    }

    private interface Outcome<T> {
        T of(Statement executed, StatementWatchdog watchdog) throws SQLException;
    }

    private final ConnectionSettings settings;
    private final ConnectionPool pool;
    private final Streaming streaming;
    private final Metrics metrics;
    private final Threads threads;
    private final RetryPolicy<Object> retries;

    public Database(ConnectionSettings settings, int connections, Metrics metrics, Threads threads) {
        this.threads = threads;
        this.metrics = metrics;
        this.settings = settings;
        streaming = new Streaming(settings);
        pool = new ConnectionPool(settings, connections, threads.executor());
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

    /** Repeats the work while it fails because the connection was lost or could not be made. */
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
        return stream(sql, Optional.empty(), reader);
    }

    /** Streams the rows as the snapshot with that id has them. Fails with {@link Kind#SNAPSHOT_LOST} if it has ended. */
    public <T> T stream(String sql, Optional<String> snapshotId, Reader<T> reader) {
        threads.awaitRunning().run();
        return pool.use(connection -> {
            streaming.prepare(connection);
            if (snapshotId.isPresent()) {
                adopt(connection, snapshotId.get());
            }
            return execute(connection, sql, (executed, watchdog) -> {
                try (ResultSet rows = executed.getResultSet()) {
                    if (rows == null) {
                        throw new SQLException("The statement is not a query.");
                    }
                    return reader.read(new Cursor(rows, sql, streaming, watchdog, threads.awaitRunning()));
                }
            });
        });
    }

    /** Takes a snapshot, which keeps one connection until it is closed. Only PostgreSQL can share one. */
    public Snapshot snapshot() {
        if (dialect() != SqlDialect.POSTGRESQL) {
            return Snapshot.NONE;
        }
        try {
            return exportSnapshot();
        } catch (DatabaseException e) {
            if (e.kind() != Kind.REJECTED) {
                throw e;
            }
            LOG.warn("This server shares no snapshots: {}", e.getMessage());
            return Snapshot.NONE;
        }
    }

    private Snapshot exportSnapshot() {
        return retrying(() -> {
            threads.awaitRunning().run();
            return pool.keep((connection, release) -> {
                connection.setAutoCommit(false);
                execute(connection, REPEATABLE_READ, Database::drain);
                // The transaction is idle for as long as the splits are read.
                execute(connection, "SET LOCAL idle_in_transaction_session_timeout = 0", Database::drain);
                String id = execute(connection, "SELECT pg_export_snapshot()", (executed, watchdog) -> {
                    ResultSet row = executed.getResultSet();
                    row.next();
                    return row.getString(1);
                });
                return new Snapshot(Optional.of(id), release);
            });
        });
    }

    private void adopt(Connection connection, String snapshotId) throws SQLException {
        execute(connection, REPEATABLE_READ, Database::drain);
        try {
            execute(connection, "SET TRANSACTION SNAPSHOT " + dialect().require(snapshotId), Database::drain);
        } catch (DatabaseException e) {
            throw e.kind() == Kind.REJECTED
                    ? new DatabaseException(Kind.SNAPSHOT_LOST, "The run's snapshot has ended: " + e.getMessage())
                    : e;
        }
    }

    public List<ResultColumn> columnsOf(String sql) {
        return retrying(() -> stream(sql, cursor -> {
            // Jethro may report a failure only to a reader of rows.
            cursor.next();
            return cursor.columns();
        }));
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
        return retrying(() -> {
            threads.awaitRunning().run();
            return pool.use(connection ->
                    connection.getMetaData().getIdentifierQuoteString().strip());
        });
    }

    /** Sends commands in order on one connection, once.  */
    public void command(List<String> commands) {
        threads.awaitRunning().run();
        pool.useAndDiscard(connection -> {
            for (int i = 0; i < commands.size(); i++) {
                try {
                    execute(connection, commands.get(i), Database::drain);
                } catch (DatabaseException e) {
                    if (i > 0) {
                        throw new DatabaseException(
                                Kind.UNFINISHED, "Statement " + (i + 1) + " failed: " + e.getMessage());
                    }
                    boolean partly = e.kind() == Kind.REJECTED
                            && !AtomicCommands.leftNothing(commands.get(i), e.sqlState(), dialect());
                    throw partly
                            ? new DatabaseException(
                                    Kind.UNFINISHED, "It failed, perhaps after a commit: " + e.getMessage())
                            : e;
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
        pool.close();
    }

    /** Reads the whole result, because Jethro's driver reports some failures only while rows are read. */
    private static boolean drain(Statement executed, StatementWatchdog watchdog) throws SQLException {
        try (ResultSet rows = executed.getResultSet()) {
            boolean more = rows != null;
            while (more) {
                watchdog.enterDriver();
                more = rows.next();
                watchdog.leaveDriver();
            }
            return true;
        }
    }

    private void requireNotCancelled(StatementWatchdog watchdog) {
        watchdog.close();
        if (watchdog.fired()) {
            pool.stopIfCancelled();
            throw new DatabaseException(
                    Kind.UNFINISHED,
                    "The database gave no answer within " + ConnectionSettings.QUERY_TIMEOUT
                            + ", so the statement was cancelled. Raise that setting if it needs longer.");
        }
    }

    private <T> T execute(Connection connection, String sql, Outcome<T> outcome) throws SQLException {
        LOG.debug("Sending {}", sql);
        metrics.add(Metric.REQUESTS_TOTAL, 1);
        try (Statement statement = streaming.statementFor(connection, sql);
                var watchdog = new StatementWatchdog(settings, connection, statement, threads)) {
            Kind otherwise = Kind.REJECTED;
            try {

                pool.stopIfCancelled();
                watchdog.enterDriver();
                Instant sent = threads.runningClock().instant();
                streaming.execute(statement, sql);
                metrics.add(
                        Metric.REQUEST_SECONDS_TOTAL,
                        Duration.between(sent, threads.runningClock().instant()));
                watchdog.leaveExecute();
                otherwise = Kind.UNFINISHED;
                return outcome.of(statement, watchdog);
            } catch (RuntimeException e) {
                requireNotCancelled(watchdog);
                throw e;
            } catch (SQLException e) {
                requireNotCancelled(watchdog);
                streaming.learnFrom(e);
                throw pool.failure(e, DatabaseException.wasNeverSent(e) ? Kind.UNREACHABLE : Kind.LOST, otherwise);
            }
        }
    }
}
