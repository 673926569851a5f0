package io.headrace.jethro.database;

import static io.headrace.jethro.database.ColumnReader.usual;

import io.headrace.jethro.database.ColumnReader.Declared;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Columns by their JDBC type, for Jethro, H2 and any database without a dialect, and as the others' starting point. */
final class StandardColumns {
    private static final Set<String> READ_AS_TEXT = Set.of("uuid", "json", "xml", "enum", "interval");
    private static final Instant FIRST_GREGORIAN_DAY = Instant.parse("1582-10-15T00:00:00Z");
    private static final int MICROSECOND_DIGITS = 6;

    private StandardColumns() {}

    static ColumnReader of(Declared column) {
        ColumnType type = typeOf(column);
        boolean scaled = type == ColumnType.DECIMAL
                && column.precision() > 0
                && !column.name().equals("decfloat");
        return usual(type).withScale(scaled ? OptionalInt.of(column.scale()) : OptionalInt.empty());
    }

    /** Its driver takes the stored reading as UTC, and drops the microseconds when it is given a calendar. */
    static ColumnReader ofJethro(Declared column) {
        ColumnReader standard = of(column);
        return standard.type() == ColumnType.TIMESTAMP
                ? standard.readBy((row, i) -> clock(row.getTimestamp(i)))
                : standard;
    }

    /** H2 reports FLOAT for both widths, and names the one it means. */
    static ColumnReader ofH2(Declared column) {
        if (column.name().equals("decfloat")) {
            return new ColumnReader(ColumnType.TEXT, ResultSet::getString)
                    .as(ColumnType.DECIMAL, StandardColumns::decimal);
        }
        if (column.jdbcType() == Types.ARRAY) {
            return new ColumnReader(ColumnType.TEXT, StandardColumns::elements);
        }
        return column.name().equals("real") ? usual(ColumnType.FLOAT32) : of(column);
    }

    /** An unknown driver may report a type too narrow for its values, so each gets the widest of its kind. */
    static ColumnReader widest(Declared column) {
        ColumnReader standard = of(column);
        return switch (standard.type()) {
            case INT32, INT64 ->
                column.name().matches(".*(unsigned|uint|huge).*")
                        ? ColumnReader.wholeDecimal()
                        : usual(ColumnType.DECIMAL)
                                .as(ColumnType.INT64, value -> ((BigDecimal) value).longValueExact());
            case FLOAT32 -> usual(ColumnType.FLOAT64);
            // Oracle gives a number with any count of digits the scale -127, or 0 with no precision.
            case DECIMAL -> column.scale() < 0 ? usual(ColumnType.DECIMAL) : standard;
            case DATE -> orByCalendar(standard, LocalDateTime::toLocalDate);
            case TIME -> orByCalendar(standard, LocalDateTime::toLocalTime);
            case TIMESTAMP -> orByCalendar(standard, clock -> clock).withScale(fineDigits(column));
            case ZONED_TIMESTAMP -> standard.withScale(fineDigits(column));
            default -> standard;
        };
    }

    private static OptionalInt fineDigits(Declared column) {
        return column.scale() > MICROSECOND_DIGITS ? ColumnReader.NANOSECONDS : OptionalInt.empty();
    }

    private static ColumnType typeOf(Declared column) {
        String name = column.name();
        if (column.jdbcType() != Types.ARRAY
                && (READ_AS_TEXT.contains(name) || name.startsWith("enum(") || name.startsWith("interval "))) {
            return ColumnType.TEXT;
        }
        return switch (column.jdbcType()) {
            case Types.BOOLEAN -> ColumnType.BOOLEAN;
            case Types.BIT -> column.precision() > 1 ? ColumnType.TEXT : ColumnType.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> ColumnType.INT32;
            case Types.BIGINT -> ColumnType.INT64;
            case Types.REAL -> ColumnType.FLOAT32;
            case Types.FLOAT, Types.DOUBLE -> ColumnType.FLOAT64;
            case Types.NUMERIC, Types.DECIMAL -> ColumnType.DECIMAL;
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.CLOB,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.NCLOB,
                    Types.TIME_WITH_TIMEZONE,
                    Types.NULL -> ColumnType.TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> ColumnType.BYTES;
            case Types.DATE -> ColumnType.DATE;
            case Types.TIME -> ColumnType.TIME;
            case Types.TIMESTAMP -> ColumnType.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> ColumnType.ZONED_TIMESTAMP;
            default -> ColumnType.UNKNOWN;
        };
    }

    private static Object decimal(Object digits) {
        String text = (String) digits;
        if (text.equals("NaN") || text.endsWith("Infinity")) {
            return Double.valueOf(text);
        }
        return new BigDecimal(text);
    }

    /** An array as PostgreSQL writes one. H2's own text quotes nothing, so two arrays could look alike. */
    private static @Nullable String elements(ResultSet row, int column) throws SQLException {
        Array array = row.getArray(column);
        if (array == null) {
            return null;
        }
        var text = new StringJoiner(",", "{", "}");
        try (ResultSet elements = array.getResultSet()) {
            ColumnReader reader = ofH2(Declared.of(elements.getMetaData(), 2));
            while (elements.next()) {
                Object element = reader.getter().get(elements, 2);
                if (element == null || array.getBaseType() == Types.ARRAY) {
                    text.add(Objects.toString(element, "NULL"));
                } else {
                    String value = element instanceof byte[] bytes
                            ? "\\x" + HexFormat.of().formatHex(bytes)
                            : element.toString();
                    text.add('"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
                }
            }
        }
        return text.toString();
    }

    /** Some drivers, such as Derby's, know no {@code java.time}. They are asked in UTC, which skips no hour. */
    private static ColumnReader orByCalendar(ColumnReader modern, Function<LocalDateTime, Object> part) {
        var refused = new AtomicBoolean();
        return modern.readBy((row, column) -> {
            if (!refused.get()) {
                try {
                    return modern.getter().get(row, column);
                } catch (SQLFeatureNotSupportedException | SQLDataException e) {
                    refused.set(true);
                }
            }
            LocalDateTime clock = clock(row.getTimestamp(column, utcCalendar()));
            return clock == null ? null : part.apply(clock);
        });
    }

    /** The clock reading in UTC. {@link Timestamp} counts early dates by the Julian calendar. */
    private static @Nullable LocalDateTime clock(@Nullable Timestamp timestamp) {
        if (timestamp == null) {
            return null;
        }
        Instant instant = timestamp.toInstant();
        LocalDateTime clock = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        if (!instant.isBefore(FIRST_GREGORIAN_DAY)) {
            return clock;
        }
        Calendar julian = utcCalendar();
        julian.setTimeInMillis(instant.toEpochMilli());
        int year = julian.get(Calendar.YEAR);
        return LocalDate.of(
                        julian.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                        julian.get(Calendar.MONTH) + 1,
                        julian.get(Calendar.DAY_OF_MONTH))
                .atTime(clock.toLocalTime());
    }

    private static Calendar utcCalendar() {
        return new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
    }
}
