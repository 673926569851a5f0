package io.headrace.ingest;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fields of a cron expression, in order, and the values that a list of ranges and steps means in each. */
enum CronField {
    SECOND(0, 59),
    MINUTE(0, 59),
    HOUR(0, 23),
    DAY_OF_MONTH(1, 31),
    MONTH(1, 12, "JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"),
    DAY_OF_WEEK(1, 7, "SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"),
    YEAR(1970, 2199);

    private static final Pattern ITEM = Pattern.compile(
            "(?:\\*|(?=/)|(?<from>\\d{1,4}|[A-Z]{3})(?:-(?<to>\\d{1,4}|[A-Z]{3}))?)(?:/(?<step>\\d{1,4}))?");

    private final int first;
    private final int last;
    private final String names;

    CronField(int first, int last, String... names) {
        this.first = first;
        this.last = last;
        this.names = String.join(",", names);
    }

    BitSet values(String list) {
        BitSet values = new BitSet();
        for (String item : list.split(",", -1)) {
            add(item, values);
        }
        return values;
    }

    private void add(String item, BitSet values) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw refusal(item, "is not a value, a range or a step");
        }
        String from = parts.group("from");
        String to = parts.group("to");
        String every = parts.group("step");
        // Quartz ignores what follows a name, unless it is another name.
        if (item.matches(".*[A-Z].*") && item.matches(".*\\d.*")) {
            throw refusal(item, "mixes names and numbers. Use numbers alone");
        }
        int step = every == null ? 1 : Integer.parseInt(every);
        if (step < 1 || step > last) {
            throw refusal(item, "needs a step from 1 to " + last);
        }
        int start = from == null ? first : value(from);
        int end = to != null ? value(to) : from != null && every == null ? start : last;
        if (end < start && this == YEAR) {
            throw refusal(item, "ends before it starts");
        }
        int size = last - first + 1;
        for (int distance = 0; distance <= Math.floorMod(end - start, size); distance += step) {
            values.set(first + (start - first + distance) % size);
        }
    }

    /** One number or name. */
    int value(String text) {
        int value = text.matches("\\d{1,4}")
                ? Integer.parseInt(text)
                : List.of(names.split(",", -1)).indexOf(text) + 1;
        if (value < first || value > last || (value == 0 && !text.matches("0+"))) {
            throw refusal(
                    text, "is not from " + first + " to " + last + (names.isEmpty() ? "" : " or one of " + names));
        }
        return value;
    }

    IllegalArgumentException refusal(String text, String reason) {
        return new IllegalArgumentException(
                "The " + name().toLowerCase(Locale.ROOT).replace('_', ' ') + " '" + text + "' " + reason + ".");
    }
}
