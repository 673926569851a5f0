package io.headrace.jethro.database;

import static io.headrace.jethro.database.ColumnReader.usual;

import io.headrace.jethro.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** The columns of MySQL and MariaDB. The zero date, which they store for "no date", is NULL. */
final class MySqlColumns {
    private MySqlColumns() {}

    static ColumnReader of(ColumnReader.Declared column, SqlDialect driver) {
        return switch (column.name()) {
            case "int unsigned", "integer unsigned" -> usual(ColumnType.INT64);
            case "bigint unsigned" -> ColumnReader.wholeDecimal();
            // TINYINT(1) holds any byte. Drivers call it BOOLEAN if the URL asks them to.
            case "year", "boolean" -> usual(ColumnType.INT32);
            case "bit" ->
                column.precision() > 1
                        ? usual(ColumnType.BYTES)
                        : usual(ColumnType.INT64).as(ColumnType.BOOLEAN, bit -> ColumnReader.zeroOrOne((Long) bit));
            case "time" -> new ColumnReader(ColumnType.TIME, MySqlColumns::time);
            case "datetime", "timestamp" ->
                driver == SqlDialect.MARIADB
                        ? new ColumnReader(ColumnType.TIMESTAMP, MySqlColumns::dateAndTime)
                        : usual(ColumnType.TIMESTAMP);
            default -> StandardColumns.of(column);
        };
    }

    /** A TIME spans 838 hours either side of zero. */
    private static @Nullable Object time(ResultSet row, int column) throws SQLException {
        Duration time = row.getObject(column, Duration.class);
        return time == null || time.isNegative() || time.toDays() > 0 ? time : LocalTime.ofNanoOfDay(time.toNanos());
    }

    /** Read apart, because some versions of MariaDB's driver pass a whole reading through the JVM's zone. */
    private static @Nullable LocalDateTime dateAndTime(ResultSet row, int column) throws SQLException {
        LocalDate day = row.getObject(column, LocalDate.class);
        return day == null ? null : day.atTime(row.getObject(column, LocalTime.class));
    }
}
