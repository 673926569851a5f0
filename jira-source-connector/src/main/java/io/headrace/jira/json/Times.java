package io.headrace.jira.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads Jira's times and days. What is missing, unparsable or outside the years 1 to 9999 is null. */
public final class Times {
    private static final DateTimeFormatter WITH_ANY_OFFSET = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    /** How Jira writes a time before its offset, with a 0 for each digit. */
    private static final String USUAL = "0000-00-00T00:00:00.000";

    private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999Z");
    /** As milliseconds this is 1973, before Jira; as seconds it is the year 5138. */
    private static final long LEAST_EPOCH_MILLIS = 100_000_000_000L;

    /** A smaller number, such as 2026 or 20260301, is not meant as a time in 1970. */
    private static final long LEAST_EPOCH_SECONDS = LEAST_EPOCH_MILLIS / 1000;

    private Times() {}

    /** Takes ISO text with an offset ({@code +0100}, {@code +01:00}, {@code Z}), or epoch seconds or milliseconds. */
    public static @Nullable Instant instant(JsonNode node) {
        Long epoch = Numbers.int64(node);
        if (epoch == null) {
            OffsetDateTime time = withOffset(node);
            return time == null
                    ? null
                    : inRange(Instant.ofEpochMilli(time.toInstant().toEpochMilli()));
        }
        if (epoch > -LEAST_EPOCH_SECONDS && epoch < LEAST_EPOCH_SECONDS) {
            return null;
        }
        boolean seconds = epoch >= 0 && epoch < LEAST_EPOCH_MILLIS;
        return inRange(seconds ? Instant.ofEpochSecond(epoch) : Instant.ofEpochMilli(epoch));
    }

    /** Takes a bare day, or a time, whose day is the one at its own offset. */
    public static @Nullable LocalDate day(JsonNode node) {
        if (!node.isTextual() || node.textValue().length() != "yyyy-MM-dd".length()) {
            OffsetDateTime time = withOffset(node);
            return time == null ? null : time.toLocalDate();
        }
        try {
            LocalDate day = LocalDate.parse(node.textValue());
            return day.getYear() < 1 ? null : day;
        } catch (DateTimeException unparsable) {
            return null;
        }
    }

    /** Takes ISO text only, and keeps its offset. */
    public static @Nullable OffsetDateTime withOffset(JsonNode node) {
        if (!node.isTextual()) {
            return null;
        }
        try {
            String text = node.textValue();
            OffsetDateTime time = isUsual(text) ? usual(text) : OffsetDateTime.parse(text, WITH_ANY_OFFSET);
            return time.getYear() < 1 || time.getYear() > 9999 ? null : time;
        } catch (DateTimeException unparsable) {
            return null;
        }
    }

    /** An issue has dozens of times, and the formatter took a fifth of its conversion. */
    private static OffsetDateTime usual(String text) {

        return OffsetDateTime.of(
                LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10)),
                LocalTime.of(
                        digits(text, 11, 13),
                        digits(text, 14, 16),
                        digits(text, 17, 19),
                        digits(text, 20, 23) * 1_000_000),
                ZoneOffset.of(text.substring(USUAL.length())));
    }

    private static boolean isUsual(String text) {
        int offsetLength = text.length() - USUAL.length();
        boolean signed = offsetLength == "+0000".length() && "+-".indexOf(text.charAt(USUAL.length())) >= 0;
        if (!signed && !(offsetLength == 1 && text.endsWith("Z"))) {
            return false;
        }
        for (int i = 0; i < USUAL.length(); i++) {
            char c = text.charAt(i);
            if (USUAL.charAt(i) == '0' ? c < '0' || c > '9' : c != USUAL.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static int digits(String text, int from, int to) {
        int number = 0;
        for (int i = from; i < to; i++) {
            number = number * 10 + text.charAt(i) - '0';
        }
        return number;
    }

    private static @Nullable Instant inRange(Instant instant) {
        return instant.isBefore(FIRST) || instant.isAfter(LAST) ? null : instant;
    }
}
