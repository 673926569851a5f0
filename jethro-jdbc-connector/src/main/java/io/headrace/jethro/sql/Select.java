package io.headrace.jethro.sql;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A query in parts, from which every generated statement is built, within Jethro's grammar.
 *
 * @param nested whether the user's query is a subquery here, so that only its output columns can be named
 */
public record Select(List<String> items, String from, List<String> conditions, boolean nested) {
    public Select selecting(String... others) {
        return new Select(List.of(others), from, conditions, nested);
    }

    public Select alsoSelecting(String item) {
        return new Select(Stream.concat(items.stream(), Stream.of(item)).toList(), from, conditions, nested);
    }

    public Select where(String condition) {
        return where(List.of(condition));
    }

    public Select where(Collection<String> more) {
        return new Select(
                items, from, Stream.concat(conditions.stream(), more.stream()).toList(), nested);
    }

    public String sql() {
        return "SELECT " + String.join(", ", items) + " FROM " + from
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    public String orderedBy(String expression) {
        return sql() + " ORDER BY " + expression;
    }

    /** Gives the columns and no row. Jethro's driver ignores {@code setMaxRows}. */
    public String probe() {
        return sql() + " LIMIT 0";
    }

    /** The expression behind an output column, unless a {@code *} brought it in. */
    public Optional<String> expressionOf(String label) {
        String name = "[\"`]?" + Pattern.quote(label) + "[\"`]?";
        Pattern column = Pattern.compile("(?i)(?:[\\w\"`]++\\.)*+" + name);
        Pattern aliased = Pattern.compile("(?is)(.*?\\S)\\s++(?:AS\\s++)?" + name);
        return items.stream()
                .flatMap(item -> {
                    if (column.matcher(item).matches()) {
                        return Stream.of(item);
                    }
                    Matcher alias = aliased.matcher(item);
                    return alias.matches() && endsAnOperand(alias.group(1))
                            ? Stream.of("(" + alias.group(1) + ")")
                            : Stream.empty();
                })
                .findFirst();
    }

    private static boolean endsAnOperand(String text) {
        char last = text.charAt(text.length() - 1);
        return Character.isLetterOrDigit(last) || "_)]'\"`".indexOf(last) >= 0;
    }
}
