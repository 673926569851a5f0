package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The kinds of column, each read exactly and with no help from the JVM's time zone. */
public enum ColumnType {
    BOOLEAN,
    INT32,
    INT64,
    FLOAT32,
    FLOAT64,
    DECIMAL,
    TEXT,
    BYTES,
    DATE,
    TIME,
    /** A clock reading with no zone, as a LocalDateTime. */
    TIMESTAMP,
    /** A moment, as an OffsetDateTime. */
    ZONED_TIMESTAMP,
    UNKNOWN;

    private static final Set<String> READ_AS_TEXT = Set.of(
            "uuid",
            "json",
            "jsonb",
            "xml",
            "enum",
            "interval",
            "inet",
            "cidr",
            "macaddr",
            "citext",
            "money",
            "timetz",
            "varbit");
    private static final Instant FIRST_GREGORIAN_DAY = Instant.parse("1582-10-15T00:00:00Z");

    static ColumnType of(ResultSetMetaData columns, int column, SqlDialect dialect) throws SQLException {
        String name = columns.getColumnTypeName(column).toLowerCase(Locale.ROOT);
        if (READ_AS_TEXT.contains(name) || name.startsWith("enum(") || name.startsWith("interval ")) {
            return TEXT;
        }
        return switch (columns.getColumnType(column)) {
            case Types.BOOLEAN -> BOOLEAN;
            case Types.BIT -> columns.getPrecision(column) > 1 ? TEXT : BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> INT32;
            case Types.BIGINT -> INT64;
            case Types.REAL -> FLOAT32;
            // H2 reports FLOAT for both widths, and names the one it means.
            case Types.FLOAT, Types.DOUBLE -> dialect == SqlDialect.H2 && name.equals("real") ? FLOAT32 : FLOAT64;
            case Types.NUMERIC, Types.DECIMAL -> DECIMAL;
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.CLOB,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.NCLOB,
                    Types.TIME_WITH_TIMEZONE,
                    Types.NULL -> TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> BYTES;
            case Types.DATE -> DATE;
            case Types.TIME -> TIME;
            case Types.TIMESTAMP -> name.equals("timestamptz") ? ZONED_TIMESTAMP : TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> ZONED_TIMESTAMP;
            default -> UNKNOWN;
        };
    }

    @Nullable
    Object read(ResultSet row, int column, SqlDialect dialect) throws SQLException {
        Object value = switch (this) {
            case BOOLEAN -> row.getBoolean(column);
            case INT32 -> row.getInt(column);
            case INT64 -> row.getLong(column);
            case FLOAT32 -> row.getFloat(column);
            case FLOAT64 -> row.getDouble(column);
            case DECIMAL -> row.getBigDecimal(column);
            case TEXT, UNKNOWN -> row.getString(column);
            case BYTES -> row.getBytes(column);
            case DATE -> row.getObject(column, LocalDate.class);
            case TIME -> row.getObject(column, LocalTime.class);
            case TIMESTAMP ->
                dialect == SqlDialect.JETHRO
                        ? storedByJethro(row.getTimestamp(column))
                        : row.getObject(column, LocalDateTime.class);
            case ZONED_TIMESTAMP -> row.getObject(column, OffsetDateTime.class);
        };
        return row.wasNull() ? null : value;
    }

    /** Jethro's driver takes the stored reading as UTC, and an early one as a date of the Julian calendar. */
    private static @Nullable LocalDateTime storedByJethro(@Nullable Timestamp timestamp) {
        if (timestamp == null) {
            return null;
        }
        Instant instant = timestamp.toInstant();
        LocalDateTime clock = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        if (!instant.isBefore(FIRST_GREGORIAN_DAY)) {
            return clock;
        }
        var julian = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
        julian.setTimeInMillis(instant.toEpochMilli());
        return LocalDate.of(
                        julian.get(Calendar.YEAR), julian.get(Calendar.MONTH) + 1, julian.get(Calendar.DAY_OF_MONTH))
                .atTime(clock.toLocalTime());
    }
}
