package io.headrace.jethro.output;

import io.headrace.jethro.database.ResultColumn;
import io.headrace.jethro.output.OutputSettings.Precision;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;

/** A column's Connect schema, and the step from a value as read to a value of that schema, which changes no value. */
record FieldType(Schema schema, UnaryOperator<Object> convert) {
    /** The schema parameter that holds the column's name, where the field's name cannot show it. */
    private static final String COLUMN_PARAMETER = "headrace.column";

    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MILLIS_PER_DAY = 86_400_000;

    static FieldType of(ResultColumn column, Precision precision) {
        return switch (column.type()) {
            case BOOLEAN -> unchanged(column, SchemaBuilder.bool());
            case INT32 -> unchanged(column, SchemaBuilder.int32());
            case INT64 -> unchanged(column, SchemaBuilder.int64());
            case FLOAT32 -> unchanged(column, SchemaBuilder.float32());
            case FLOAT64 -> unchanged(column, SchemaBuilder.float64());
            case BYTES -> unchanged(column, SchemaBuilder.bytes());
            case TEXT, UNKNOWN -> converted(column, SchemaBuilder.string(), FieldType::text);
            case DECIMAL ->
                column.scale().isPresent()
                        ? converted(
                                column,
                                Decimal.builder(column.scale().getAsInt()),
                                value -> decimal(value, column.scale().getAsInt()))
                        : converted(column, SchemaBuilder.string(), FieldType::text);
            case DATE -> converted(column, Date.builder(), value -> date(days((LocalDate) value) * MILLIS_PER_DAY));
            case TIME ->
                converted(
                        column,
                        SchemaBuilder.int64().name("io.headrace.time.MicroTime"),
                        value -> wholeMicros(
                                value instanceof Duration span ? span.toNanos() : ((LocalTime) value).toNanoOfDay()));
            case TIMESTAMP, ZONED_TIMESTAMP -> timestamp(column, precision);
        };
    }

    /** A date or a clock reading with no zone is taken as UTC. */
    static Instant instant(Object value) {
        if (value instanceof LocalDateTime clock) {
            return clock.toInstant(ZoneOffset.UTC);
        }
        return value instanceof LocalDate day
                ? day.atStartOfDay(ZoneOffset.UTC).toInstant()
                : ((OffsetDateTime) value).toInstant();
    }

    private static FieldType timestamp(ResultColumn column, Precision precision) {
        if (precision == Precision.MILLISECONDS) {
            return converted(
                    column,
                    Timestamp.builder(),
                    value -> date(
                            isInfinite(value)
                                    ? Math.floorDiv(micros(value), 1000)
                                    : instant(value).toEpochMilli()));
        }
        // Nanoseconds in 64 bits would reach only from 1677 to 2262.
        return column.scale().isPresent()
                ? converted(
                        column, SchemaBuilder.string(), value -> instant(value).toString())
                : converted(column, SchemaBuilder.int64().name("io.headrace.time.MicroTimestamp"), FieldType::micros);
    }

    private static String text(Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number).toPlainString();
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    private static BigDecimal decimal(Object value, int scale) {
        if (value instanceof BigDecimal decimal) {
            return decimal.setScale(scale);
        }
        throw new ArithmeticException("Connect's Decimal has no " + value);
    }

    /** PostgreSQL's infinities become the ends of the range, as they are inside PostgreSQL. */
    private static long micros(Object value) {
        Instant instant = instant(value);
        long seconds = instant.getEpochSecond();
        if (isInfinite(value)) {
            return seconds < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), wholeMicros(instant.getNano()));
    }

    private static boolean isInfinite(Object timestamp) {
        LocalDateTime clock =
                timestamp instanceof OffsetDateTime moment ? moment.toLocalDateTime() : (LocalDateTime) timestamp;
        return clock.equals(LocalDateTime.MAX) || clock.equals(LocalDateTime.MIN);
    }

    private static long days(LocalDate day) {
        if (day.equals(LocalDate.MAX) || day.equals(LocalDate.MIN)) {
            return day.equals(LocalDate.MAX) ? Integer.MAX_VALUE : -Integer.MAX_VALUE;
        }
        return Math.toIntExact(day.toEpochDay());
    }

    private static long wholeMicros(long nanos) {
        if (nanos % 1000 != 0) {
            throw new ArithmeticException("it is finer than a microsecond");
        }
        return nanos / 1000;
    }

    @SuppressWarnings("JavaUtilDate") // Connect's logical types require it.
    private static java.util.Date date(long millis) {
        return new java.util.Date(millis);
    }

    private static FieldType unchanged(ResultColumn column, SchemaBuilder schema) {
        return new FieldType(build(column, schema), UnaryOperator.identity());
    }

    private static FieldType converted(ResultColumn column, SchemaBuilder schema, UnaryOperator<Object> convert) {
        return new FieldType(build(column, schema), value -> {
            try {
                return convert.apply(value);
            } catch (ArithmeticException e) {
                throw new DataException(
                        "Column " + column.label() + " (" + column.typeName()
                                + ") has a value that its field cannot hold: " + e.getMessage()
                                + ". Cast the column to text in the query.",
                        e);
            }
        });
    }

    private static Schema build(ResultColumn column, SchemaBuilder schema) {
        if (FieldNames.isUnspellable(column.label())) {
            schema.parameter(COLUMN_PARAMETER, column.label());
        }
        return schema.optional().build();
    }
}
