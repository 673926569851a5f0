package io.headrace.ingest;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The days that a cron expression's day of month or day of week selects, with Quartz's L, W and #. */
final class CronDays {
    private static final Pattern FROM_THE_END = Pattern.compile("L(?:-(\\d{1,2}))?");
    private static final Pattern NEAREST_WEEKDAY = Pattern.compile("(\\d{1,2})W");
    private static final Pattern IN_ONE_WEEK = Pattern.compile("(\\d|[A-Z]{3})(?:L|#([1-5]))");
    private static final int SHORTEST_MONTH = 28;

    private CronDays() {}

    static Predicate<LocalDate> of(String dayOfMonth, String dayOfWeek) {
        if (dayOfMonth.equals("?") == dayOfWeek.equals("?")) {
            throw new IllegalArgumentException("Exactly one of day of month and day of week must be '?'.");
        }
        return dayOfWeek.equals("?") ? ofMonth(dayOfMonth) : ofWeek(dayOfWeek);
    }

    private static Predicate<LocalDate> ofMonth(String text) {
        if (text.equals("LW")) {
            return day -> day.equals(nearestWeekday(day.withDayOfMonth(day.lengthOfMonth())));
        }
        Matcher fromTheEnd = FROM_THE_END.matcher(text);
        if (fromTheEnd.matches()) {
            int before = fromTheEnd.group(1) == null ? 0 : Integer.parseInt(fromTheEnd.group(1));
            requireInEveryMonth(text, before < SHORTEST_MONTH);
            return day -> day.getDayOfMonth() == day.lengthOfMonth() - before;
        }
        Matcher nearest = NEAREST_WEEKDAY.matcher(text);
        if (nearest.matches()) {
            int target = CronField.DAY_OF_MONTH.value(nearest.group(1));
            requireInEveryMonth(text, target <= SHORTEST_MONTH);
            return day -> day.equals(nearestWeekday(day.withDayOfMonth(target)));
        }
        if (text.matches(".*[LW].*")) {
            throw CronField.DAY_OF_MONTH.refusal(text, "must use L or W alone, as in L, L-3, LW or 15W");
        }
        BitSet days = CronField.DAY_OF_MONTH.values(text);
        return day -> days.get(day.getDayOfMonth());
    }

    private static void requireInEveryMonth(String text, boolean exists) {
        if (!exists) {
            throw CronField.DAY_OF_MONTH.refusal(
                    text, "counts from a day that some months lack. Use L or LW for a month's end");
        }
    }

    /** Never in another month. */
    private static LocalDate nearestWeekday(LocalDate day) {
        if (day.getDayOfWeek() == DayOfWeek.SATURDAY) {
            return day.plusDays(day.getDayOfMonth() == 1 ? 2 : -1);
        }
        if (day.getDayOfWeek() == DayOfWeek.SUNDAY) {
            return day.plusDays(day.getDayOfMonth() == day.lengthOfMonth() ? -2 : 1);
        }
        return day;
    }

    private static Predicate<LocalDate> ofWeek(String text) {
        Matcher inOneWeek = IN_ONE_WEEK.matcher(text);
        if (!inOneWeek.matches()) {
            BitSet days = CronField.DAY_OF_WEEK.values(text.equals("L") ? "SAT" : text);
            return day -> days.get(countFromSunday(day));
        }
        int weekday = CronField.DAY_OF_WEEK.value(inOneWeek.group(1));
        Predicate<LocalDate> onWeekday = day -> countFromSunday(day) == weekday;
        if (inOneWeek.group(2) == null) {
            return onWeekday.and(day -> day.getDayOfMonth() + 7 > day.lengthOfMonth());
        }
        int week = Integer.parseInt(inOneWeek.group(2));
        return onWeekday.and(day -> (day.getDayOfMonth() + 6) / 7 == week);
    }

    private static int countFromSunday(LocalDate day) {
        return day.getDayOfWeek().getValue() % 7 + 1;
    }
}
