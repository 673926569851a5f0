package io.headrace.ingest.settings;

import static java.lang.Integer.parseInt;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times in their common spellings. */
final class Dates {
    private static final Pattern DAY_AND_TIME = pattern("(?<day>.+?)(?:T|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)"
            + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)? *(?<half>[ap]m\\b)? *(?<zone>\\S+)?");
    private static final Pattern YEAR_FIRST = pattern("(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})");
    private static final Pattern COMPACT = pattern("(\\d{4})(\\d\\d)(\\d\\d)");
    private static final Pattern YEAR_LAST = pattern("(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4})");
    private static final Pattern DAY_THEN_NAME =
            pattern("(\\d{1,2})(?:st|nd|rd|th)?[-/. ]+([a-z]{3,9})[-/., ]+(\\d{4}|\\d\\d)");
    private static final Pattern NAME_THEN_DAY = pattern("([a-z]{3,9})[. ]+(\\d{1,2})(?:st|nd|rd|th)?[, ]+(\\d{4})");
    private static final String REMEDY =
            "Write a date such as 2024-01-31, or a time such as 2024-01-31 14:30 or 2024-01-31T14:30:00+01:00.";
    private static final int LONGEST = 80;

    private Dates() {}

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    static Instant start(String text) {
        return parse(text, LocalTime.MIN);
    }

    static Instant inclusiveEnd(String text) {
        return parse(text, LocalTime.MAX);
    }

    private static Instant parse(String text, LocalTime timeOfBareDay) {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException(REMEDY);
        }
        if (text.matches("\\d{13}")) {
            return Instant.ofEpochMilli(Long.parseLong(text));
        }
        try {
            Matcher timed = DAY_AND_TIME.matcher(text);
            return timed.matches()
                    ? day(timed.group("day"))
                            .atTime(time(timed))
                            .atZone(zone(timed))
                            .toInstant()
                    : day(text).atTime(timeOfBareDay).toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(e.getMessage() + ". " + REMEDY, e);
        }
    }

    private static LocalDate day(String text) {
        Matcher day = YEAR_FIRST.matcher(text);
        if (day.matches() || day.usePattern(COMPACT).matches()) {
            return LocalDate.of(parseInt(day.group(1)), parseInt(day.group(2)), parseInt(day.group(3)));
        }
        if (day.usePattern(YEAR_LAST).matches()) {
            return eitherOrder(parseInt(day.group(1)), parseInt(day.group(2)), parseInt(day.group(3)));
        }
        if (day.usePattern(DAY_THEN_NAME).matches()) {
            int century = day.group(3).length() == 2 ? 2000 : 0;
            return LocalDate.of(century + parseInt(day.group(3)), month(day.group(2)), parseInt(day.group(1)));
        }
        if (day.usePattern(NAME_THEN_DAY).matches()) {
            return LocalDate.of(parseInt(day.group(3)), month(day.group(1)), parseInt(day.group(2)));
        }
        throw new IllegalArgumentException(REMEDY);
    }

    private static LocalDate eitherOrder(int first, int second, int year) {
        if (first != second && first <= 12 && second <= 12) {
            throw new IllegalArgumentException("It could mean %s or %s. Write the one you mean, year first."
                    .formatted(LocalDate.of(year, first, second), LocalDate.of(year, second, first)));
        }
        return LocalDate.of(year, Math.min(first, second), Math.max(first, second));
    }

    private static Month month(String name) {
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException("No month is called " + name));
    }

    private static LocalTime time(Matcher timed) {
        int hour = parseInt(timed.group("hour"));
        String half = timed.group("half");
        if (half != null) {
            if (hour > 12) {
                throw new DateTimeException("There is no " + hour + " " + half);
            }
            hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
        }
        String second = timed.group("second");
        String fraction = timed.group("fraction");
        return LocalTime.of(
                hour,
                parseInt(timed.group("minute")),
                second == null ? 0 : parseInt(second),
                fraction == null ? 0 : parseInt((fraction + "00000000").substring(0, 9)));
    }

    private static ZoneId zone(Matcher timed) {
        String zone = timed.group("zone");
        return zone == null ? ZoneOffset.UTC : Zones.parse(zone);
    }
}
