package io.headrace.jethro.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import io.headrace.jethro.database.DatabaseException.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** HikariCP, opened on first use so that a failed login is a failure of the run, which can be retried. */
final class ConnectionPool implements AutoCloseable {
    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    interface LastingWork<T> {
        T on(Connection connection, Runnable release) throws SQLException;
    }

    private final ConnectionSettings settings;
    private final int size;
    private final Executor logins;
    private volatile @Nullable HikariDataSource pool;
    private volatile boolean closed;

    ConnectionPool(ConnectionSettings settings, int size, Executor logins) {
        this.settings = settings;
        this.size = size;
        this.logins = logins;
    }

    <T> T use(Work<T> work) {
        return lend(false, work);
    }

    /** Closes the connection afterwards, for work that may change the session's state. */
    <T> T useAndDiscard(Work<T> work) {
        return lend(true, work);
    }

    /** Lends a connection until the work's result releases it, which closes it. */
    <T> T keep(LastingWork<T> work) {
        HikariDataSource source = pool();
        Connection connection = borrow(source);
        Runnable release = () -> source.evictConnection(connection);
        try {
            return work.on(connection, release);
        } catch (SQLException e) {
            release.run();
            throw failure(e, Kind.LOST, Kind.UNFINISHED);
        } catch (RuntimeException e) {
            release.run();
            throw e;
        }
    }

    DatabaseException failure(SQLException cause, Kind ifTransient, Kind otherwise) {
        stopIfCancelled();
        return new DatabaseException(
                DatabaseException.isTransient(cause) ? ifTransient : otherwise,
                settings.redact(DatabaseException.describe(cause)),
                Objects.toString(cause.getSQLState(), ""));
    }

    void stopIfCancelled() {
        if (closed || Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    @Override
    public void close() {
        closed = true;
        HikariDataSource open = pool;
        if (open != null) {
            open.close();
        }
    }

    /** A connection is discarded after any failure, because Jethro's driver reports a broken one as valid. */
    private <T> T lend(boolean thenDrop, Work<T> work) {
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
        config.setDataSource(new DriverDataSource(settings, logins));
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(0);
        config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
        config.setConnectionTimeout(DriverDataSource.LOGIN_TIMEOUT.toMillis());
        DriverSetup.of(settings.url().dialect()).sessionSql().ifPresent(config::setConnectionInitSql);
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
}
