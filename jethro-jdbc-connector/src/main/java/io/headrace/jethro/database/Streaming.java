package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Runs statements so that a driver holds a bounded number of bytes of their result, however wide the rows are. */
final class Streaming {
    /** PostgreSQL's driver ends a fetch that outgrows this, as one of wide rows after narrow ones can. */
    static final String MOST_BYTES = "64M";

    private static final int WANTED_BYTES = 4 << 20;
    private static final int FIRST_ROWS = 16;
    private static final int SHRINK_FACTOR = 16;
    private static final Pattern QUERY = Pattern.compile("(?i)[(\\s]*+(?:SELECT|WITH)\\b");

    private final SqlDialect dialect;
    private final AtomicInteger mostRows;

    Streaming(ConnectionSettings settings) {
        dialect = settings.url().dialect();
        mostRows = new AtomicInteger(settings.fetchSize());
    }

    SqlDialect dialect() {
        return dialect;
    }

    /** Outside a transaction PostgreSQL's driver loads the whole result, and DuckDB leaves no trace of a failure. */
    void prepare(Connection connection) throws SQLException {
        if (dialect == SqlDialect.POSTGRESQL || dialect == SqlDialect.DUCKDB) {
            connection.setAutoCommit(false);
        }
    }

    /** DuckDB's driver ends a failed stream as it does a whole one. Only the aborted transaction tells them apart. */
    void requireWhole(ResultSet ended) throws SQLException {
        if (dialect == SqlDialect.DUCKDB) {
            try (Statement check = ended.getStatement().getConnection().createStatement()) {
                check.execute("SELECT 1");
            } catch (SQLException e) {
                throw new SQLException(
                        "The query failed part of the way through its rows. Run it in DuckDB to see why.", e);
            }
        }
    }

    /** MySQL and MariaDB round a FLOAT to six digits, unless the query is prepared on the server. */
    Statement statementFor(Connection connection, String sql) throws SQLException {
        return dialect.isMySqlFamily() && QUERY.matcher(sql).lookingAt()
                ? connection.prepareStatement(sql)
                : connection.createStatement();
    }

    void execute(Statement statement, String sql) throws SQLException {
        statement.setFetchSize(
                switch (dialect) {
                    // Each of these makes its driver take one row at a time from the socket.
                    case MYSQL -> Integer.MIN_VALUE;
                    case MARIADB -> 1;
                    default -> Math.min(FIRST_ROWS, mostRows.get());
                });
        if (dialect.isMySqlFamily() && statement instanceof PreparedStatement prepared) {
            prepared.execute();
        } else {
            statement.execute(sql);
        }
    }

    /** Sizes the next fetches for rows of this many bytes, where the driver fetches in batches. */
    void fit(ResultSet rows, long rowBytes) throws SQLException {
        if (dialect == SqlDialect.POSTGRESQL || dialect == SqlDialect.H2 || dialect == SqlDialect.OTHER) {
            rows.setFetchSize((int) Math.max(1, Math.min(mostRows.get(), WANTED_BYTES / rowBytes)));
        }
    }

    /** A fetch that grew too large counts as a lost connection. Its retry, and all later reads, fetch fewer rows. */
    void learnFrom(SQLException failure) {
        if (String.valueOf(failure.getMessage()).contains("maxResultBuffer")) {
            mostRows.updateAndGet(rows -> Math.max(1, rows / SHRINK_FACTOR));
        }
    }
}
