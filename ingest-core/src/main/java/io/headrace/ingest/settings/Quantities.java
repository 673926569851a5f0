package io.headrace.ingest.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers with units. */
final class Quantities {
    private static final Pattern DURATION_TERM = Pattern.compile("\\G(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([a-z]+)\\s*");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?)\\s*(?:([kmgt])i?)?(?:b|bytes?)?");
    private static final String DURATION_REMEDY = "Write a number and a unit, such as 500ms, 30s, 5m, 12h or 1d.";
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private Quantities() {}

    static Duration duration(String text) {
        String lowerCase = text.toLowerCase(Locale.ROOT);
        if (lowerCase.equals("0")) {
            return Duration.ZERO;
        }
        try {
            Duration duration = lowerCase.startsWith("p") ? Duration.parse(text) : sumOfTerms(lowerCase);
            if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException("It must be between zero and 100 years.");
            }
            return duration;
        } catch (DateTimeParseException | ArithmeticException e) {
            throw new IllegalArgumentException(DURATION_REMEDY, e);
        }
    }

    private static Duration sumOfTerms(String text) {
        BigDecimal millis = BigDecimal.ZERO;
        int end = -1;
        Matcher term = DURATION_TERM.matcher(text);
        while (term.find()) {
            millis = millis.add(new BigDecimal(term.group(1)).multiply(BigDecimal.valueOf(millisIn(term.group(2)))));
            end = term.end();
        }
        if (end != text.length()) {
            throw new IllegalArgumentException(DURATION_REMEDY);
        }
        return Duration.ofMillis(millis.toBigInteger().longValueExact());
    }

    private static long millisIn(String unit) {
        return switch (unit) {
            case "ms", "msec", "milli", "millis", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1_000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            case "w", "week", "weeks" -> 604_800_000;
            default -> throw new IllegalArgumentException(DURATION_REMEDY);
        };
    }

    static long bytes(String text) {
        Matcher size = SIZE.matcher(ungrouped(text).toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("Write a number of bytes, or a size such as 900KB, 16MB or 1GB.");
        }
        int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
        BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1L << (10 * power)));
        if (bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new IllegalArgumentException("It must be under 8 exabytes.");
        }
        return bytes.longValue();
    }

    static int wholeNumber(String text) {
        try {
            return Integer.parseInt(ungrouped(text));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("Write a whole number, up to " + Integer.MAX_VALUE + ".", e);
        }
    }

    /** Only a bare number loses its separators: before a unit, a comma could be a decimal one. */
    private static String ungrouped(String text) {
        return text.matches("[1-9]\\d{0,2}([,_ ]\\d{3}){1,5}") ? text.replaceAll("[,_ ]", "") : text;
    }
}
