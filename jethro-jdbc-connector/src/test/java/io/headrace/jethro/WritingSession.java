package io.headrace.jethro;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;

/** A session of PostgreSQL that works beside the test's thread, and commits only when it is told to. */
final class WritingSession implements AutoCloseable {
    static final String APPLICATION = "writer";

    private final Connection connection;
    private CompletableFuture<Void> work = CompletableFuture.completedFuture(null);

    WritingSession(String url) throws SQLException {
        connection = DriverManager.getConnection(url + "?ApplicationName=" + APPLICATION, PostgreSql.USER, "");
        connection.setAutoCommit(false);
    }

    /** Returns at once. The statement follows those sent before. */
    void send(String sql) {
        work = work.thenRunAsync(
                () -> {
                    try (Statement statement = connection.createStatement()) {
                        statement.execute(sql);
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    }
                },
                step -> new Thread(step).start());
    }

    /** Commits, and throws if any statement failed. */
    @Override
    public void close() throws SQLException {
        try (connection) {
            work.join();
            connection.commit();
        }
    }
}
