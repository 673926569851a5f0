package io.headrace.ingest;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * A Quartz cron expression. Times that daylight saving skips fire once, as the clocks change, and times that it repeats
 * fire the first time round. An expression for every hour keeps its rhythm instead.
 */
public final class Cron {
    private static final CronParser QUARTZ =
            new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.QUARTZ));
    private static final String REMEDY =
            "Write second, minute, hour, day of month, month and day of week, as in '0 30 2 * * ?' for 02:30 daily.";
    private static final Set<String> EVERY_HOUR = Set.of("*", "*/1", "0/1", "0-23");
    private static final int HOUR = 2;
    private static final int DAY_OF_MONTH = 3;
    private static final int DAY_OF_WEEK = 5;

    private final String expression;
    private final ExecutionTime times;
    private final boolean everyHour;

    private Cron(String[] fields) {
        expression = String.join(" ", fields);
        everyHour = EVERY_HOUR.contains(fields[HOUR]);
        try {
            times = ExecutionTime.forCron(QUARTZ.parse(expression).validate());
        } catch (RuntimeException e) {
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
        return everyHour ? nextByElapsedTime(after, rules) : nextByWallClock(after, rules);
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

    /** The library sees only UTC, so that daylight saving is decided here. */
    private Optional<LocalDateTime> nextLocal(LocalDateTime after) {
        return times.nextExecution(after.truncatedTo(ChronoUnit.SECONDS).atZone(ZoneOffset.UTC))
                .map(ZonedDateTime::toLocalDateTime);
    }

    @Override
    public String toString() {
        return expression;
    }
}
