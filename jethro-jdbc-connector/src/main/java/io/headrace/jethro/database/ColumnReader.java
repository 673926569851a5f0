package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one column is read exactly, and with no help from the JVM's time zone.
 *
 * @param scale see {@link ResultColumn}
 */
record ColumnReader(ColumnType type, OptionalInt scale, Getter getter) {
    static final OptionalInt NANOSECONDS = OptionalInt.of(9);

    interface Getter {
        @Nullable
        Object get(ResultSet row, int column) throws SQLException;
    }

    /** What the driver says of a column. The type's name is in lower case. */
    record Declared(int jdbcType, String name, int precision, int scale) {
        static Declared of(ResultSetMetaData columns, int column) throws SQLException {
            return new Declared(
                    columns.getColumnType(column),
                    columns.getColumnTypeName(column).toLowerCase(Locale.ROOT),
                    columns.getPrecision(column),
                    columns.getScale(column));
        }
    }

    ColumnReader(ColumnType type, Getter getter) {
        this(type, OptionalInt.empty(), getter);
    }

    static ColumnReader of(ResultSetMetaData columns, int column, SqlDialect dialect) throws SQLException {
        return switch (dialect) {
            case JETHRO -> StandardColumns.ofJethro(Declared.of(columns, column));
            case H2 -> StandardColumns.ofH2(Declared.of(columns, column));
            case POSTGRESQL -> PostgresColumns.of(Declared.of(columns, column));
            case MYSQL, MARIADB -> MySqlColumns.of(Declared.of(columns, column), dialect);
            case SQLITE -> SqliteColumns.of(columns.getColumnTypeName(column));
            case DUCKDB -> DuckDbColumns.of(Declared.of(columns, column));
            case OTHER -> StandardColumns.widest(Declared.of(columns, column));
        };
    }

    /** Reads a type with the getter that JDBC gives it. */
    static ColumnReader usual(ColumnType type) {
        return new ColumnReader(
                type,
                switch (type) {
                    case BOOLEAN -> (row, column) -> unlessNull(row.getBoolean(column), row);
                    case INT32 -> (row, column) -> unlessNull(row.getInt(column), row);
                    case INT64 -> (row, column) -> unlessNull(row.getLong(column), row);
                    case FLOAT32 -> (row, column) -> unlessNull(row.getFloat(column), row);
                    case FLOAT64 -> (row, column) -> unlessNull(row.getDouble(column), row);
                    case DECIMAL -> ResultSet::getBigDecimal;
                    case TEXT, UNKNOWN -> ResultSet::getString;
                    case BYTES -> ResultSet::getBytes;
                    case DATE -> (row, column) -> row.getObject(column, LocalDate.class);
                    case TIME -> (row, column) -> row.getObject(column, LocalTime.class);
                    case TIMESTAMP -> (row, column) -> row.getObject(column, LocalDateTime.class);
                    case ZONED_TIMESTAMP -> (row, column) -> row.getObject(column, OffsetDateTime.class);
                });
    }

    /** For integers that may not fit 64 bits with a sign. */
    static ColumnReader wholeDecimal() {
        return usual(ColumnType.DECIMAL).withScale(OptionalInt.of(0));
    }

    /** For a boolean that is stored as a number. */
    static boolean zeroOrOne(long value) {
        if (value != 0 && value != 1) {
            throw new IllegalArgumentException("It is neither 0 nor 1.");
        }
        return value == 1;
    }

    ColumnReader withScale(OptionalInt digits) {
        return new ColumnReader(type, digits, getter);
    }

    ColumnReader readBy(Getter other) {
        return new ColumnReader(type, scale, other);
    }

    /** Gives another type, by converting each value that is not NULL. */
    ColumnReader as(ColumnType other, UnaryOperator<Object> convert) {
        return new ColumnReader(other, scale, (row, column) -> {
            Object value = getter.get(row, column);
            return value == null ? null : convert.apply(value);
        });
    }

    private static @Nullable Object unlessNull(Object value, ResultSet row) throws SQLException {
        return row.wasNull() ? null : value;
    }
}
