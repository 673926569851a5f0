package io.headrace.jethro.database;

/** The kinds of column, each with the class of its values. */
public enum ColumnType {
    BOOLEAN,
    INT32,
    INT64,
    FLOAT32,
    FLOAT64,
    /** A BigDecimal, or a Double for PostgreSQL's NaN and infinities. */
    DECIMAL,
    /** A String. A column of SQLite that has no fixed type may also hold a Long or a Double. */
    TEXT,
    BYTES,
    DATE,
    /** A LocalTime, or a Duration for a value outside the day, such as 24:00:00. */
    TIME,
    /** A clock reading with no zone, as a LocalDateTime. */
    TIMESTAMP,
    /** A moment, as an OffsetDateTime. */
    ZONED_TIMESTAMP,
    UNKNOWN
}
