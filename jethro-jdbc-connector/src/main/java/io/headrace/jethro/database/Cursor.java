package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. */
public final class Cursor {
    private static final int ROWS_BETWEEN_PAUSE_CHECKS = 1024;

    private final ResultSet rows;
    private final SqlDialect dialect;
    private final StatementWatchdog watchdog;
    private final List<ResultColumn> columns = new ArrayList<>();
    private final ColumnType[] types;
    private final Runnable awaitRunning;
    private long rowsRead;

    Cursor(ResultSet rows, SqlDialect dialect, StatementWatchdog watchdog, Runnable awaitRunning) throws SQLException {
        this.awaitRunning = awaitRunning;
        this.rows = rows;
        this.dialect = dialect;
        this.watchdog = watchdog;
        ResultSetMetaData described = rows.getMetaData();
        types = new ColumnType[described.getColumnCount()];
        for (int i = 1; i <= types.length; i++) {
            ColumnType type = ColumnType.of(described, i, dialect);
            String typeName = described.getColumnTypeName(i);
            boolean scaled = type == ColumnType.DECIMAL
                    && described.getPrecision(i) > 0
                    && !typeName.equalsIgnoreCase("decfloat");
            types[i - 1] = type;
            columns.add(new ResultColumn(
                    described.getColumnLabel(i),
                    type,
                    typeName,
                    scaled ? OptionalInt.of(described.getScale(i)) : OptionalInt.empty()));
        }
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
            return null;
        }
        @Nullable Object[] row = new Object[types.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = types[i].read(rows, i + 1, dialect);
        }
        return row;
    }
}
