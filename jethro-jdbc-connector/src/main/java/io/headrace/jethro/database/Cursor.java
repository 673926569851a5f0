package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. */
public final class Cursor {
    private static final int ROWS_BETWEEN_PAUSE_CHECKS = 1024;
    private static final int ROWS_BETWEEN_WIDTH_HALVINGS = 256;
    private static final int BYTES_PER_VALUE = 32;

    private final ResultSet rows;
    private final Streaming streaming;
    private final StatementWatchdog watchdog;
    private final List<ResultColumn> columns = new ArrayList<>();
    private final ColumnReader[] readers;
    private final Runnable awaitRunning;
    private long rowsRead;
    private long widestRecentRow;

    Cursor(ResultSet rows, String sql, Streaming streaming, StatementWatchdog watchdog, Runnable awaitRunning)
            throws SQLException {
        this.awaitRunning = awaitRunning;
        this.rows = rows;
        this.streaming = streaming;
        this.watchdog = watchdog;
        if (streaming.dialect() == SqlDialect.SQLITE) {
            // Once a query has run, its driver guesses the types from the first row, which differs from split to split.
            try (var unrun = rows.getStatement().getConnection().prepareStatement(sql)) {
                readers = describe(unrun.getMetaData());
            }
        } else {
            readers = describe(rows.getMetaData());
        }
    }

    private ColumnReader[] describe(ResultSetMetaData described) throws SQLException {
        var found = new ColumnReader[described.getColumnCount()];
        for (int i = 1; i <= found.length; i++) {
            ColumnReader reader = ColumnReader.of(described, i, streaming.dialect());
            found[i - 1] = reader;
            columns.add(new ResultColumn(
                    described.getColumnLabel(i), reader.type(), described.getColumnTypeName(i), reader.scale()));
        }
        return found;
    }

    public List<ResultColumn> columns() {
        return List.copyOf(columns);
    }

    /** The next row's values, as {@link ColumnType} reads them, or null after the last. */
    public @Nullable Object @Nullable [] next() throws SQLException {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        if (++rowsRead % ROWS_BETWEEN_PAUSE_CHECKS == 0) {
            awaitRunning.run();
        }
        watchdog.enterDriver();
        boolean more = rows.next();
        watchdog.leaveDriver();
        if (!more) {
            streaming.requireWhole(rows);
            return null;
        }
        @Nullable Object[] row = new Object[readers.length];
        long bytes = 0;
        for (int i = 0; i < row.length; i++) {
            Object value = read(i);
            row[i] = value;
            bytes += BYTES_PER_VALUE
                    + (value instanceof String text
                            ? text.length()
                            : value instanceof byte[] binary ? binary.length : 0);
        }
        noteWidth(bytes);
        return row;
    }

    private @Nullable Object read(int index) throws SQLException {
        try {
            return readers[index].getter().get(rows, index + 1);
        } catch (SQLException | IllegalArgumentException | ArithmeticException | DateTimeException e) {
            if (e instanceof SQLException failure && DatabaseException.isTransient(failure)) {
                throw failure;
            }
            ResultColumn column = columns.get(index);
            throw new SQLException(
                    "Column " + column.label() + " (" + column.typeName()
                            + ") has a value that cannot be read exactly. Correct it, or cast the column to text in the query.",
                    e);
        }
    }

    /** Fetches shrink at once for a wide row, and grow back slowly. */
    private void noteWidth(long bytes) throws SQLException {
        if (bytes > widestRecentRow || rowsRead % ROWS_BETWEEN_WIDTH_HALVINGS == 0) {
            widestRecentRow = Math.max(bytes, widestRecentRow / 2);
            streaming.fit(rows, widestRecentRow);
        }
    }
}
