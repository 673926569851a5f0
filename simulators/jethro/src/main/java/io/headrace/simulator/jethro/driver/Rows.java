package io.headrace.simulator.jethro.driver;

import io.headrace.simulator.jethro.driver.Exchange.Column;
import io.headrace.simulator.jethro.driver.Exchange.Reply;
import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A result set that streams, and keeps a thread until it is closed itself. */
final class Rows extends Imitation {
    private static final int FIRST_GREGORIAN_YEAR = 1583;

    private final Exchange exchange;
    private final Reply reply;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private @Nullable Object @Nullable [] row;
    private boolean ended;
    private boolean wasNull;

    Rows(Exchange exchange, Reply reply) {
        this.exchange = exchange;
        this.reply = reply;
        Exchange.startThread("result", closed::join);
    }

    @Override
    @Nullable
    Object answer(String method, Object[] arguments) throws SQLException {
        return switch (method) {
            case "next" -> {
                row = ended ? null : exchange.read(reply);
                ended = row == null;
                yield !ended;
            }
            case "wasNull" -> wasNull;
            case "getInt" -> number(arguments[0]).intValue();
            case "getLong" -> number(arguments[0]).longValue();
            case "getFloat" -> number(arguments[0]).floatValue();
            case "getDouble" -> number(arguments[0]).doubleValue();
            case "getString" -> {
                Object cell = cell(arguments[0]);
                yield cell == null ? null : cell.toString();
            }
            case "getObject" -> {
                if (arguments.length > 1) {
                    throw unsupported(method);
                }
                yield cell(arguments[0]);
            }
            case "getTimestamp" -> {
                var stored = (Timestamp) cell(arguments[0]);
                yield stored == null || arguments.length == 1 ? stored : shifted(stored, (Calendar) arguments[1]);
            }
            case "getMetaData" -> new Columns(reply.columns()).as(ResultSetMetaData.class);
            case "setFetchSize" -> null;
            case "isClosed" -> closed.isDone();
            case "close" -> {
                exchange.close();
                yield closed.complete(true);
            }
            default -> throw unsupported(method);
        };
    }

    private Number number(Object column) throws SQLException {
        Object cell = cell(column);
        return cell == null ? (Number) 0 : (Number) cell;
    }

    private @Nullable Object cell(Object column) throws SQLException {
        if (row == null) {
            throw new SQLException("No current row");
        }
        int index = column instanceof Integer position ? position - 1 : lastLabelled((String) column);
        Object cell = row[index];
        wasNull = cell == null;
        return cell != null && reply.columns().get(index).type() == Types.TIMESTAMP ? timestamp((Long) cell) : cell;
    }

    private int lastLabelled(String label) throws SQLException {
        for (int i = reply.columns().size() - 1; i >= 0; i--) {
            if (reply.columns().get(i).label().equalsIgnoreCase(label)) {
                return i;
            }
        }
        throw new SQLException("No column " + label);
    }

    /** The clock reading taken as UTC; an early one is taken as a date of the Julian calendar. */
    private static Timestamp timestamp(long micros) {
        var clock = LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000, ZoneOffset.UTC);
        if (clock.getYear() >= FIRST_GREGORIAN_YEAR) {
            return Timestamp.from(clock.toInstant(ZoneOffset.UTC));
        }
        var calendar = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
        calendar.clear();
        calendar.set(clock.getYear(), clock.getMonthValue() - 1, clock.getDayOfMonth());
        var early =
                new Timestamp(calendar.getTimeInMillis() + clock.toLocalTime().toSecondOfDay() * 1000L);
        early.setNanos(Math.floorMod(micros, 1_000_000) * 1000);
        return early;
    }

    private static Timestamp shifted(Timestamp stored, Calendar calendar) {
        return new Timestamp(
                stored.toInstant().toEpochMilli() + calendar.getTimeZone().getRawOffset());
    }

    private static final class Columns extends Imitation {
        private final List<Column> columns;

        Columns(List<Column> columns) {
            this.columns = columns;
        }

        @Override
        Object answer(String method, Object[] arguments) throws SQLException {
            if (method.equals("getColumnCount")) {
                return columns.size();
            }
            Column column = columns.get((Integer) arguments[0] - 1);
            return switch (method) {
                case "getColumnLabel", "getColumnName" -> column.label();
                case "getColumnType" -> column.type();
                case "getColumnTypeName" -> JDBCType.valueOf(column.type()).getName();
                case "isNullable" -> ResultSetMetaData.columnNullable;
                case "getPrecision", "getScale" -> 0;
                case "isSigned" -> true;
                case "getTableName", "getSchemaName" -> "";
                default -> throw unsupported(method);
            };
        }
    }
}
