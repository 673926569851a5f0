package io.headrace.jethro.database;

import static io.headrace.jethro.database.ColumnReader.usual;

import java.sql.ResultSet;
import java.time.Duration;
import java.time.LocalTime;

/** PostgreSQL's columns. A type with no match in Connect, such as an array or a range, is the server's own text. */
final class PostgresColumns {
    /** The types whose text the driver would otherwise make up from their binary form. */
    static final String SENT_AS_TEXT = "TIMETZ,POINT,BOX,INT2_ARRAY,INT4_ARRAY,INT8_ARRAY,OID_ARRAY,FLOAT4_ARRAY,"
            + "FLOAT8_ARRAY,VARCHAR_ARRAY,TEXT_ARRAY,BYTEA_ARRAY";

    private PostgresColumns() {}

    static ColumnReader of(ColumnReader.Declared column) {
        ColumnReader standard = StandardColumns.of(column);
        return switch (column.name()) {
            case "money", "timetz" -> usual(ColumnType.TEXT);
            case "timestamptz" -> usual(ColumnType.ZONED_TIMESTAMP);
            // A bit string that an expression gives has no declared length.
            case "bit" -> column.precision() == 1 ? standard : usual(ColumnType.TEXT);
            case "numeric" -> standard.readBy(ResultSet::getObject);
            // The driver gives the day's last nanosecond for 24:00:00.
            case "time" -> standard.as(ColumnType.TIME, time -> time.equals(LocalTime.MAX) ? Duration.ofDays(1) : time);
            default -> standard.type() == ColumnType.UNKNOWN ? usual(ColumnType.TEXT) : standard;
        };
    }
}
