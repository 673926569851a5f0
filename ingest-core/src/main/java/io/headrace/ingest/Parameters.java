package io.headrace.ingest;

import io.headrace.ingest.settings.Syntax;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Named, typed values for a run. Names ignore case.
 *
 * @param values each a String, BigDecimal, Boolean, LocalDate or Instant; other numbers become BigDecimal
 */
public record Parameters(Map<String, Object> values) {
    public static final Parameters NONE = new Parameters(Map.of());

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{\\s*+([\\w.-]++)\\s*+}");
    private static final Set<Class<?>> TYPES =
            Set.of(String.class, BigDecimal.class, Boolean.class, LocalDate.class, Instant.class);

    public Parameters {
        Map<String, Object> typed = new TreeMap<>();
        values.forEach((name, value) -> typed.put(name.toLowerCase(Locale.ROOT), typed(name, value)));
        values = Collections.unmodifiableMap(typed);
    }

    private static Object typed(String name, Object value) {
        Object typed = value instanceof Number number ? new BigDecimal(number.toString()) : value;
        if (!TYPES.contains(typed.getClass())) {
            throw new IllegalArgumentException("Parameter '" + name + "' is a "
                    + value.getClass().getName() + ". Use a String, Number, Boolean, LocalDate or Instant.");
        }
        return typed;
    }

    /** Reads what {@link #toText} wrote, which is also how the settings are written. */
    public static Parameters parse(String text) {
        return new Parameters(Syntax.TYPED_PAIRS.parse("parameters", text));
    }

    /** The values with their types, as text that an offset can hold. */
    public String toText() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + "="
                        + (entry.getValue() instanceof String text
                                ? '"' + text.replace("\"", "\"\"") + '"'
                                : plainText(entry.getValue())))
                .collect(Collectors.joining("; "));
    }

    private static String plainText(Object value) {
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    public Optional<Object> find(String name) {
        return Optional.ofNullable(values.get(name.toLowerCase(Locale.ROOT)));
    }

    /** These values as defaults, under a firing's own and over the built-in ones. */
    public Parameters forFiring(Firing firing) {
        Map<String, Object> merged = new HashMap<>(values);
        merged.putAll(firing.parameters().values());
        merged.putIfAbsent("time", firing.time());
        merged.putIfAbsent("day", LocalDate.ofInstant(firing.time(), firing.zone()));
        if (merged.get("day") instanceof LocalDate day) {
            merged.putIfAbsent("previous_day", day.minusDays(1));
            merged.putIfAbsent("next_day", day.plusDays(1));
        }
        return new Parameters(merged);
    }

    /** Whether a query has any {@code ${name}}. */
    public static boolean appearIn(String query) {
        return PLACEHOLDER.matcher(query).find();
    }

    /**
     * Replaces each {@code ${name}} with its value as a literal; inside a string, with its escaped text. Comments are
     * left alone.
     *
     * @throws IllegalArgumentException if a name has no value, or stands where no literal is safe
     */
    public String substitute(String query, Dialect dialect) {
        StringBuilder result = new StringBuilder();
        int position = 0;
        Matcher stretch = dialect.quotesAndComments().matcher(query);
        while (stretch.find()) {
            result.append(replace(query.substring(position, stretch.start()), name -> literal(name, dialect)));
            char opening = query.charAt(stretch.start());
            result.append(
                    opening == '\'' || opening == '"'
                            ? replace(stretch.group(), name -> escapedWithin(opening, name, dialect))
                            : stretch.group());
            position = stretch.end();
        }
        return result.append(replace(query.substring(position), name -> literal(name, dialect)))
                .toString();
    }

    private static String replace(String text, UnaryOperator<String> rendering) {
        return PLACEHOLDER.matcher(text).replaceAll(match -> Matcher.quoteReplacement(rendering.apply(match.group(1))));
    }

    private String literal(String name, Dialect dialect) {
        Object value = require(name);
        if (value instanceof BigDecimal number) {
            return dialect.number(number);
        } else if (value instanceof Boolean truth) {
            return dialect.truth(truth);
        } else if (value instanceof LocalDate day) {
            return dialect.day(day);
        } else if (value instanceof Instant instant) {
            return dialect.instant(instant);
        }
        return dialect.text(value.toString());
    }

    private String escapedWithin(char quote, String name, Dialect dialect) {
        String literal = dialect.text(plainText(require(name)));
        if (literal.charAt(0) != quote) {
            throw new IllegalArgumentException("${" + name + "} cannot stand inside " + quote
                    + " quotes. Remove them: a parameter is written as a complete literal.");
        }
        return literal.substring(1, literal.length() - 1);
    }

    private Object require(String name) {
        return find(name)
                .orElseThrow(() -> new IllegalArgumentException("${" + name + "} has no value. Give it one in"
                        + " 'parameters', or in those of the schedule or trigger. Known here: " + values.keySet()));
    }
}
