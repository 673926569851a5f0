package io.headrace.jethro;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs a test's own SQL, on a connection that the connector does not share. */
final class Commands {
    private Commands() {}

    /** The user and the password are null for a database that asks for none. */
    static void run(String url, String user, String password, String... commands) {
        try (Connection connection = DriverManager.getConnection(url, user, password);
                Statement statement = connection.createStatement()) {
            for (String command : commands) {
                statement.execute(command);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
