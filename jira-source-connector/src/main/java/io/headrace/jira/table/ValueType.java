package io.headrace.jira.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Date;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** The scalars that a column can hold, and how each is read. */
enum ValueType {
    STRING,
    INT32,
    INT64,
    FLOAT64,
    BOOLEAN,
    TIMESTAMP,
    DATE;

    SchemaBuilder schema() {
        return switch (this) {
            case STRING -> SchemaBuilder.string();
            case INT32 -> SchemaBuilder.int32();
            case INT64 -> SchemaBuilder.int64();
            case FLOAT64 -> SchemaBuilder.float64();
            case BOOLEAN -> SchemaBuilder.bool();
            case TIMESTAMP -> Timestamp.builder();
            case DATE -> org.apache.kafka.connect.data.Date.builder();
        };
    }

    /** Null where the value does not fit. */
    @Nullable
    Object read(JsonNode node) {
        return switch (this) {
            case STRING -> Text.of(node);
            case INT32 -> int32(Numbers.int64(node));
            case INT64 -> Numbers.int64(node);
            case FLOAT64 -> Numbers.float64(node);
            case BOOLEAN -> bool(node.asText());
            case TIMESTAMP -> timestamp(Times.instant(node));
            case DATE -> date(Times.day(node));
        };
    }

    private static @Nullable Integer int32(@Nullable Long value) {
        return value == null || value != value.intValue() ? null : value.intValue();
    }

    private static @Nullable Boolean bool(String text) {
        return (text.equals("true") || text.equals("false")) ? Boolean.valueOf(text) : null;
    }

    private static @Nullable Date timestamp(@Nullable Instant instant) {
        return instant == null ? null : Date.from(instant);
    }

    private static @Nullable Date date(@Nullable LocalDate day) {
        return day == null ? null : Date.from(day.atStartOfDay(ZoneOffset.UTC).toInstant());
    }
}
