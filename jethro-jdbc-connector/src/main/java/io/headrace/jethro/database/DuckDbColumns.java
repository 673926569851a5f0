package io.headrace.jethro.database;

import static io.headrace.jethro.database.ColumnReader.usual;

import java.sql.ResultSet;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** DuckDB's columns. Lists and structs are its own text. */
final class DuckDbColumns {
    private DuckDbColumns() {}

    static ColumnReader of(ColumnReader.Declared column) {
        if (column.jdbcType() == Types.ARRAY || column.jdbcType() == Types.STRUCT) {
            return usual(ColumnType.TEXT);
        }
        return switch (column.name()) {
            case "ubigint", "hugeint", "uhugeint" -> ColumnReader.wholeDecimal();
            case "float" -> usual(ColumnType.FLOAT32);
            case "bit" -> usual(ColumnType.TEXT);
            // The driver's typed getters pass these through the Julian calendar or the JVM's zone.
            case "date" -> new ColumnReader(ColumnType.DATE, ResultSet::getObject);
            case "timestamp" ->
                usual(ColumnType.INT64)
                        .as(
                                ColumnType.TIMESTAMP,
                                micros -> moment((Long) micros).toLocalDateTime());
            case "timestamp with time zone" ->
                usual(ColumnType.INT64).as(ColumnType.ZONED_TIMESTAMP, micros -> moment((Long) micros));
            case "timestamp_ns" -> usual(ColumnType.TIMESTAMP).withScale(ColumnReader.NANOSECONDS);
            default -> StandardColumns.of(column);
        };
    }

    /** The infinities are given as PostgreSQL's driver gives them. */
    private static OffsetDateTime moment(long micros) {
        if (Math.abs(micros) == Long.MAX_VALUE) {
            return micros < 0 ? OffsetDateTime.MIN : OffsetDateTime.MAX;
        }
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
    }
}
