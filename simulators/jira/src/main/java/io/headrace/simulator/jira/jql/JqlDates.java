package io.headrace.simulator.jira.jql;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JQL's date operands as the calling user would have them read: in the profile's zone. */
public record JqlDates(Instant now, ZoneId zone, boolean refusesSpringGap) {
    private static final Pattern LITERAL =
            Pattern.compile("(\\d{4})([-/])(\\d\\d?)\\2(\\d\\d?)(?: (\\d\\d?):(\\d\\d))?");
    private static final Pattern PERIOD = Pattern.compile("[-+]?(?:\\d{1,15}[wdhm]? *)+");
    private static final Pattern PERIOD_PART = Pattern.compile("(\\d+)([wdhm]?)");
    private static final Pattern BOUNDARY = Pattern.compile("(start|end)of(day|week|month|year)");
    private static final Pattern INCREMENT = Pattern.compile("([-+]?\\d{1,9})([yMwdhm]?)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "y",
            ChronoUnit.YEARS,
            "M",
            ChronoUnit.MONTHS,
            "w",
            ChronoUnit.WEEKS,
            "d",
            ChronoUnit.DAYS,
            "h",
            ChronoUnit.HOURS,
            "m",
            ChronoUnit.MINUTES);

    /** Whether the operand's meaning moves with the clock. */
    public static boolean isRelative(Operand operand) {
        return !operand.isNumber() && !LITERAL.matcher(operand.text()).matches();
    }

    public long epochMillis(Operand operand) {
        try {
            return operand.isNumber()
                    ? Long.parseLong(operand.text())
                    : instant(operand).toEpochMilli();
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw invalid(operand);
        }
    }

    private Instant instant(Operand operand) {
        if (operand.form() == Operand.Form.FUNCTION) {
            return operand.calls("now") ? now : boundary(operand);
        }
        Matcher literal = LITERAL.matcher(operand.text());
        if (literal.matches()) {
            LocalDateTime local = LocalDateTime.of(
                    number(literal, 1), number(literal, 3), number(literal, 4), number(literal, 5), number(literal, 6));
            if (refusesSpringGap && zone.getRules().getValidOffsets(local).isEmpty()) {
                throw invalid(operand);
            }
            return local.atZone(zone).withLaterOffsetAtOverlap().toInstant();
        }
        if (!PERIOD.matcher(operand.text()).matches()) {
            throw invalid(operand);
        }
        Duration period = PERIOD_PART
                .matcher(operand.text())
                .results()
                .map(part -> UNITS.getOrDefault(part.group(2), ChronoUnit.MINUTES)
                        .getDuration()
                        .multipliedBy(Long.parseLong(part.group(1))))
                .reduce(Duration.ZERO, Duration::plus);
        return operand.text().startsWith("-") ? now.minus(period) : now.plus(period);
    }

    private Instant boundary(Operand function) {
        Matcher name = BOUNDARY.matcher(function.text().toLowerCase(Locale.ROOT));
        Matcher increment = INCREMENT.matcher(
                function.arguments().isEmpty() ? "0" : function.arguments().get(0));
        if (!name.matches() || !increment.matches()) {
            throw new JqlException("Unable to find JQL function '" + function.text() + "()'.");
        }
        ChronoUnit unit = ChronoUnit.valueOf(name.group(2).toUpperCase(Locale.ROOT) + "S");
        LocalDate today = LocalDate.ofInstant(now, zone);
        LocalDate first = switch (name.group(2)) {
            case "week" -> today.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
            case "month" -> today.withDayOfMonth(1);
            case "year" -> today.withDayOfYear(1);
            default -> today;
        };
        ZonedDateTime start =
                first.atStartOfDay(zone).plus(number(increment, 1), UNITS.getOrDefault(increment.group(2), unit));
        return name.group(1).equals("start")
                ? start.toInstant()
                : start.plus(1, unit).toInstant().minusMillis(1);
    }

    private static int number(Matcher matcher, int group) {
        return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
    }

    private static JqlException invalid(Operand operand) {
        return new JqlException(
                "Date value '" + operand.text() + "' is invalid. Valid formats include: 'yyyy/MM/dd HH:mm',"
                        + " 'yyyy-MM-dd HH:mm', 'yyyy/MM/dd', 'yyyy-MM-dd', or a period format e.g. '-5d', '4w 2d'.");
    }
}
