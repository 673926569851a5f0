package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.io.PrintWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens the pool's connections. A login runs on a thread of its own, as Jethro's can hang and cannot be cancelled. */
final class DriverDataSource implements DataSource {
    static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(30);
    private static final String CANNOT_CONNECT = "08001";

    private final ConnectionSettings settings;
    private final Executor logins;
    private final Driver driver;
    private final Properties properties = new Properties();

    DriverDataSource(ConnectionSettings settings, Executor logins) {
        this.settings = settings;
        this.logins = logins;
        driver = Drivers.load(settings);
        properties.putAll(DriverSetup.of(settings.url().dialect()).properties());
        settings.username().ifPresent(user -> properties.setProperty("user", user));
        settings.password().ifPresent(secret -> properties.setProperty("password", secret.value()));
    }

    @Override
    public Connection getConnection() throws SQLException {
        var login = new CompletableFuture<Connection>();
        logins.execute(() -> signIn(login));
        try {
            return login.get(LOGIN_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw withoutSecrets(
                    e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause()));
        } catch (InterruptedException | TimeoutException e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            if (login.cancel(false) || login.isCompletedExceptionally()) {
                throw new SQLException("The login got no answer.", CANNOT_CONNECT);
            }
            return login.join();
        }
    }

    private void signIn(CompletableFuture<Connection> login) {
        Thread thread = Thread.currentThread();
        ClassLoader usualLoader = thread.getContextClassLoader();
        thread.setContextClassLoader(driver.getClass().getClassLoader());
        try {
            Connection connection = driver.connect(settings.url().forDriver(), properties);
            if (connection == null) {
                throw new SQLException(settings.driverClass() + " does not take this kind of URL.");
            }
            if (!login.complete(settings.url().dialect() == SqlDialect.JETHRO ? abortable(connection) : connection)) {
                connection.close();
            }
        } catch (SQLException | RuntimeException | LinkageError e) {
            login.completeExceptionally(e);
        } finally {
            thread.setContextClassLoader(usualLoader);
        }
    }

    /** A closing pool aborts the connections in use. Jethro's driver ignores that, and its threads would live on. */
    private static Connection abortable(Connection connection) {
        InvocationHandler closeOnAbort = (proxy, method, arguments) -> {
            if (method.getName().equals("abort")) {
                connection.close();
                return null;
            }
            try {
                return method.invoke(connection, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
        return (Connection) Proxy.newProxyInstance(
                DriverDataSource.class.getClassLoader(), new Class<?>[] {Connection.class}, closeOnAbort);
    }

    /** The pool logs this exception, so it keeps no cause. */
    private SQLException withoutSecrets(SQLException failure) {
        return new SQLException(
                settings.redact(DatabaseException.describe(failure)),
                DatabaseException.isTransient(failure) ? CANNOT_CONNECT : null);
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter writer) {}

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public int getLoginTimeout() {
        return (int) LOGIN_TIMEOUT.toSeconds();
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }
}
