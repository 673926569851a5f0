package io.headrace.jethro.output;

import io.headrace.jethro.database.ResultColumn;
import io.headrace.jethro.output.OutputSettings.Precision;
import java.math.BigDecimal;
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

/** A column's Connect schema, and the step from a value as read to a value of that schema. */
record FieldType(Schema schema, UnaryOperator<Object> convert) {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long LAST_SECOND = Long.MAX_VALUE / MICROS_PER_SECOND;
    private static final long LAST_DAY = Integer.MAX_VALUE;
    private static final long MILLIS_PER_DAY = 86_400_000;

    static FieldType of(ResultColumn column, Precision precision) {
        return switch (column.type()) {
            case BOOLEAN -> unchanged(SchemaBuilder.bool());
            case INT32 -> unchanged(SchemaBuilder.int32());
            case INT64 -> unchanged(SchemaBuilder.int64());
            case FLOAT32 -> unchanged(SchemaBuilder.float32());
            case FLOAT64 -> unchanged(SchemaBuilder.float64());
            case TEXT, UNKNOWN -> unchanged(SchemaBuilder.string());
            case BYTES -> unchanged(SchemaBuilder.bytes());
            case DECIMAL ->
                column.scale().isPresent()
                        ? of(
                                Decimal.builder(column.scale().getAsInt()),
                                value -> ((BigDecimal) value)
                                        .setScale(column.scale().getAsInt()))
                        : of(SchemaBuilder.string(), value -> ((BigDecimal) value).toPlainString());
            case DATE ->
                of(Date.builder(), value -> date(within(((LocalDate) value).toEpochDay(), LAST_DAY) * MILLIS_PER_DAY));
            case TIME ->
                of(
                        SchemaBuilder.int64().name("io.headrace.time.MicroTime"),
                        value -> ((LocalTime) value).toNanoOfDay() / 1000);
            case TIMESTAMP, ZONED_TIMESTAMP ->
                precision == Precision.MILLISECONDS
                        ? of(Timestamp.builder(), value -> date(Math.floorDiv(micros(value), 1000)))
                        : of(SchemaBuilder.int64().name("io.headrace.time.MicroTimestamp"), FieldType::micros);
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

    /** PostgreSQL's infinities become the ends of the range, as they are inside PostgreSQL. */
    private static long micros(Object value) {
        Instant instant = instant(value);
        long seconds = instant.getEpochSecond();
        if (Math.abs(seconds) >= LAST_SECOND) {
            return seconds < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return seconds * MICROS_PER_SECOND + instant.getNano() / 1000;
    }

    private static long within(long value, long limit) {
        return Math.max(-limit, Math.min(limit, value));
    }

    @SuppressWarnings("JavaUtilDate") // Connect's logical types require it.
    private static java.util.Date date(long millis) {
        return new java.util.Date(millis);
    }

    private static FieldType unchanged(SchemaBuilder schema) {
        return of(schema, UnaryOperator.identity());
    }

    private static FieldType of(SchemaBuilder schema, UnaryOperator<Object> convert) {
        return new FieldType(schema.optional().build(), convert);
    }
}
