package io.headrace.simulator.jethro;

import io.headrace.simulator.jethro.wire.Wire;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs one statement on H2 and writes its reply, at the capped rate and with the fault that it met. */
final class Answer {
    private static final int SIMULATED_FAILURE = 5000;
    private static final int ROWS_PER_MESSAGE = 100;

    private final DataOutputStream out;
    private final Fault fault;
    private final int rowsPerSecond;
    private final CompletableFuture<?> hungUp;
    private long nextMessageAt = System.nanoTime();

    Answer(DataOutputStream out, Fault fault, int rowsPerSecond, CompletableFuture<?> hungUp) {
        this.out = out;
        this.fault = fault;
        this.rowsPerSecond = rowsPerSecond;
        this.hungUp = hungUp;
    }

    void give(Statement statement, String sql) throws IOException, SQLException {
        switch (fault.kind) {
            case BUSY -> {
                fault.reach();
                out.write(Wire.BUSY);
                return;
            }
            case DROP, RESET -> {
                fault.reach();
                throw new IOException("The socket is dropped");
            }
            case REJECT, HOLD_BEFORE -> suffer();
            case HOLD, CUT, FAIL -> {}
        }
        boolean version = sql.equalsIgnoreCase("SHOW VERSION");
        if (statement.execute(version ? "SELECT '3.9.0' AS version" : Grammar.toH2(sql))) {
            stream(statement.getResultSet());
        } else {
            out.write(Wire.COLUMNS);
            out.writeInt(0);
            sent(0);
        }
        out.write(Wire.END);
    }

    private void stream(ResultSet rows) throws IOException, SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        int[] types = new int[columns.getColumnCount()];
        for (int i = 0; i < types.length; i++) {
            types[i] = jethroType(columns, i + 1);
        }
        out.write(Wire.COLUMNS);
        out.writeInt(types.length);
        for (int i = 0; i < types.length; i++) {
            Wire.writeText(out, columns.getColumnLabel(i + 1));
            out.writeInt(types[i]);
        }
        long count = 0;
        sent(count);
        while (rows.next()) {
            out.write(Wire.ROW);
            for (int i = 0; i < types.length; i++) {
                Wire.writeCell(
                        out, types[i], types[i] == Types.TIMESTAMP ? micros(rows, i + 1) : rows.getObject(i + 1));
            }
            sent(++count);
        }
    }

    private void sent(long rows) throws IOException, SQLException {
        if (rows == fault.rows() && fault.kind != Fault.Kind.HOLD_BEFORE) {
            suffer();
        }
        if (rowsPerSecond > 0 && rows > 0 && rows % ROWS_PER_MESSAGE == 0) {
            out.flush();
            // A client that stalls earns at most a second of credit.
            nextMessageAt = Math.max(nextMessageAt, System.nanoTime() - TimeUnit.SECONDS.toNanos(1))
                    + TimeUnit.SECONDS.toNanos(ROWS_PER_MESSAGE) / rowsPerSecond;
            LockSupport.parkNanos(nextMessageAt - System.nanoTime());
        }
    }

    private void suffer() throws IOException, SQLException {
        out.flush();
        fault.reach();
        if (fault.kind == Fault.Kind.REJECT || fault.kind == Fault.Kind.FAIL) {
            throw new SQLException("Simulated failure", null, SIMULATED_FAILURE);
        }
        if (fault.kind != Fault.Kind.CUT) {
            CompletableFuture.anyOf(fault.released, hungUp).join();
        }
        if (fault.kind == Fault.Kind.CUT || hungUp.isDone()) {
            throw new IOException("The socket is dropped");
        }
    }

    private static int jethroType(ResultSetMetaData columns, int column) throws SQLException {
        return switch (columns.getColumnType(column)) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Types.INTEGER;
            case Types.BIGINT -> Types.BIGINT;
            case Types.NUMERIC, Types.DECIMAL ->
                columns.getScale(column) == 0
                                && !columns.getColumnTypeName(column).equalsIgnoreCase("decfloat")
                        ? Types.BIGINT
                        : Types.DOUBLE;
            case Types.REAL -> Types.REAL;
            case Types.FLOAT, Types.DOUBLE -> Types.DOUBLE;
            case Types.CHAR, Types.VARCHAR, Types.NULL -> Types.VARCHAR;
            case Types.TIMESTAMP -> Types.TIMESTAMP;
            default -> throw new SQLException("No such type: " + columns.getColumnTypeName(column));
        };
    }

    private static @Nullable Long micros(ResultSet rows, int column) throws SQLException {
        LocalDateTime clock = rows.getObject(column, LocalDateTime.class);
        return clock == null
                ? null
                : clock.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + clock.get(ChronoField.MICRO_OF_SECOND);
    }
}
