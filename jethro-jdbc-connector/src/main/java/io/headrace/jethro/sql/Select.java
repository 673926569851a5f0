package io.headrace.jethro.sql;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query in parts, from which every generated statement is built, within Jethro's grammar.
 *
 * @param order the ORDER BY clause of the user's query, or nothing
 * @param nested whether the user's query is a subquery here, so that only its output columns can be named
 */
public record Select(
        List<String> items, String from, List<String> conditions, String order, boolean nested, SqlDialect dialect) {
    public static Select allOf(String table, SqlDialect dialect) {
        return new Select(List.of("*"), table, List.of(), "", false, dialect);
    }

    public Select selecting(String... others) {
        return new Select(List.of(others), from, conditions, order, nested, dialect);
    }

    public Select alsoSelecting(String item) {
        return new Select(
                Stream.concat(items.stream(), Stream.of(item)).toList(), from, conditions, order, nested, dialect);
    }

    public Select where(String condition) {
        return where(List.of(condition));
    }

    public Select where(Collection<String> more) {
        return new Select(
                items, from, Stream.concat(conditions.stream(), more.stream()).toList(), order, nested, dialect);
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
        return dialect == SqlDialect.OTHER ? where("1 = 0").sql() : sql() + " LIMIT 0";
    }

    /** At most {@code rows} rows in an order, after the first {@code skipped}. */
    public String page(String orderBy, long rows, long skipped) {
        return orderedBy(orderBy)
                + (dialect == SqlDialect.OTHER
                        ? " OFFSET " + skipped + " ROWS FETCH NEXT " + rows + " ROWS ONLY"
                        : " LIMIT " + rows + " OFFSET " + skipped);
    }

    /** The rows in the order that the user's query gives them, if it has one. */
    public String inOwnOrder() {
        return nested && conditions.isEmpty()
                ? from.substring(1, from.lastIndexOf(')'))
                : (sql() + " " + order).strip();
    }

    /**
     * The expression behind an output column, found by its place, as a label can also be the name of some other column.
     * Empty if it lies among several stars.
     */
    public Optional<String> expressionAt(int output, int outputs, String label, String quotedLabel) {
        List<Integer> stars = IntStream.range(0, items.size())
                .filter(i -> items.get(i).endsWith("*"))
                .boxed()
                .toList();
        int countedFromEnd = items.size() - outputs + output;
        if (stars.isEmpty() || output < stars.get(0)) {
            return Optional.of(withoutAlias(items.get(output), label));
        }
        if (countedFromEnd > stars.get(stars.size() - 1)) {
            return Optional.of(withoutAlias(items.get(countedFromEnd), label));
        }
        String star = items.get(stars.get(0));
        return stars.size() == 1 ? Optional.of(star.substring(0, star.length() - 1) + quotedLabel) : Optional.empty();
    }

    private static String withoutAlias(String item, String label) {
        Matcher alias = Pattern.compile("(?is)(.*?\\S)\\s++(?:AS\\s++)?[\"`]?" + Pattern.quote(label) + "[\"`]?")
                .matcher(item);
        return operand(alias.matches() && endsAnOperand(alias.group(1)) ? alias.group(1) : item);
    }

    /** An expression that a comparison can follow. */
    public static String operand(String expression) {
        return expression.matches("[\\w.\"`]++") ? expression : "(" + expression + ")";
    }

    private static boolean endsAnOperand(String text) {
        char last = text.charAt(text.length() - 1);
        return Character.isLetterOrDigit(last) || "_)]'\"`".indexOf(last) >= 0;
    }
}
