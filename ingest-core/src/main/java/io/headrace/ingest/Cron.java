package io.headrace.ingest;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.BitSet;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A Quartz cron expression. Times that daylight saving skips fire once, as the clocks change, and times that it repeats
 * fire the first time round. An expression for every hour keeps its rhythm instead.
 */
public final class Cron {

    private static final String REMEDY =
            "Write second, minute, hour, day of month, month and day of week, as in '0 30 2 * * ?' for 02:30 daily.";

    private static final int DAY_OF_MONTH = 3;
    private static final int DAY_OF_WEEK = 5;

    private final String expression;
    private final BitSet seconds;
    private final BitSet minutes;
    private final BitSet hours;
    private final Predicate<LocalDate> days;
    private final BitSet months;
    private final BitSet years;

    private Cron(String[] fields) {
        expression = String.join(" ", fields);
        try {
            seconds = CronField.SECOND.values(fields[0]);
            minutes = CronField.MINUTE.values(fields[1]);
            hours = CronField.HOUR.values(fields[2]);
            days = CronDays.of(fields[DAY_OF_MONTH], fields[DAY_OF_WEEK]);
            months = CronField.MONTH.values(fields[4]);
            years = CronField.YEAR.values(fields.length > 6 ? fields[6] : "*");
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + " " + REMEDY, e);
        }
    }

    /** Parses an expression, or throws an {@link IllegalArgumentException} that says how to write one. */
    public static Cron parse(String expression) {
        String[] fields = expression.strip().toUpperCase(Locale.ROOT).split("\\s+", -1);
        if (fields.length != 6 && fields.length != 7) {
            throw new IllegalArgumentException("It has " + fields.length + " fields, not 6 or 7. " + REMEDY);
        }
        // Quartz insists on a '?' in one of the day fields, where people write '*'.
        if (fields[DAY_OF_WEEK].equals("*") && !fields[DAY_OF_MONTH].equals("?")) {
            fields[DAY_OF_WEEK] = "?";
        } else if (fields[DAY_OF_MONTH].equals("*") && !fields[DAY_OF_WEEK].equals("?")) {
            fields[DAY_OF_MONTH] = "?";
        }
        Cron cron = new Cron(fields);
        if (cron.next(Instant.EPOCH, ZoneOffset.UTC).isEmpty()) {
            throw new IllegalArgumentException("It never fires. " + REMEDY);
        }
        return cron;
    }

    Optional<Instant> next(Instant after, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        return hours.cardinality() == 24 ? nextByElapsedTime(after, rules) : nextByWallClock(after, rules);
    }

    private Optional<Instant> nextByElapsedTime(Instant after, ZoneRules rules) {
        Instant from = after.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        while (true) {
            ZoneOffset offset = rules.getOffset(from);
            Optional<Instant> next = nextLocal(LocalDateTime.ofInstant(from.minusSeconds(1), offset))
                    .map(local -> local.toInstant(offset));
            ZoneOffsetTransition change = rules.nextTransition(from);
            if (next.isEmpty() || change == null || next.get().isBefore(change.getInstant())) {
                return next;
            }
            from = change.getInstant();
        }
    }

    private Optional<Instant> nextByWallClock(Instant after, ZoneRules rules) {
        LocalDateTime local = LocalDateTime.ofInstant(after, rules.getOffset(after));
        ZoneOffsetTransition repeat = rules.getTransition(local);
        if (repeat != null && !after.isBefore(repeat.getInstant())) {
            local = repeat.getDateTimeBefore().minusSeconds(1);
        }
        return nextLocal(local).map(next -> {
            ZoneOffsetTransition change = rules.getTransition(next);
            return change != null && change.isGap() ? change.getInstant() : next.toInstant(rules.getOffset(next));
        });
    }

    private Optional<LocalDateTime> nextLocal(LocalDateTime after) {
        LocalDateTime time = after.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        while (time.getYear() < years.length()) {
            LocalDate day = time.toLocalDate();
            if (!years.get(time.getYear()) || !months.get(time.getMonthValue())) {
                time = day.withDayOfMonth(1).plusMonths(1).atStartOfDay();
            } else if (!days.test(day)) {
                time = day.plusDays(1).atStartOfDay();
            } else if (!hours.get(time.getHour())) {
                time = time.truncatedTo(ChronoUnit.HOURS).plusHours(1);
            } else if (!minutes.get(time.getMinute())) {
                time = time.truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
            } else if (!seconds.get(time.getSecond())) {
                time = time.plusSeconds(1);
            } else {
                return Optional.of(time);
            }
        }
        return Optional.empty();
    }

    @Override
    public String toString() {
        return expression;
    }
}
