package io.headrace.jethro.database;

import java.sql.ResultSet;
import java.util.List;
import java.util.Locale;

/**
 * SQLite's columns. Any of them can hold a value of any type, so each value is checked against the declared one. Dates,
 * decimals and expressions have no fixed type, and are text as they are stored.
 */
final class SqliteColumns {
    private SqliteColumns() {}

    /** Follows SQLite's own rules for a column's affinity, in their order. */
    static ColumnReader of(String declared) {
        String name = declared.toLowerCase(Locale.ROOT);
        if (name.contains("int")) {
            return stored(ColumnType.INT64, Long.class);
        }
        if (name.matches(".*(char|clob|text).*")) {
            return stored(ColumnType.TEXT, String.class);
        }
        if (name.matches(".*(blob|binary).*")) {
            return stored(ColumnType.BYTES, byte[].class);
        }
        if (name.matches(".*(real|floa|doub).*")) {
            return stored(ColumnType.FLOAT64, Double.class);
        }
        if (name.startsWith("bool")) {
            return stored(ColumnType.INT64, Long.class)
                    .as(ColumnType.BOOLEAN, value -> ColumnReader.zeroOrOne((Long) value));
        }
        return stored(ColumnType.TEXT, String.class, Long.class, Double.class);
    }

    private static ColumnReader stored(ColumnType type, Class<?>... classes) {
        List<Class<?>> allowed = List.of(classes);
        return new ColumnReader(type, ResultSet::getObject).as(type, read -> {
            Object value = read instanceof Integer small ? Long.valueOf(small) : read;
            if (!allowed.contains(value.getClass())) {
                throw new IllegalArgumentException("SQLite stores it as another type than the column's.");
            }
            return value;
        });
    }
}
