package io.headrace.jethro.sql;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import io.headrace.ingest.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The user's query. It means what it would with {@code $CONDITIONS} true, and a split's predicate then filters that
 * result. So no OR, DISTINCT or aggregate can change its meaning when it is split.
 */
public final class ImportQuery {
    private static final Pattern QUERY = Pattern.compile("[(\\s]*+(SELECT|WITH)\\b", CASE_INSENSITIVE);
    private static final Pattern SELECT = Pattern.compile("SELECT\\b", CASE_INSENSITIVE);
    private static final Pattern FROM = Pattern.compile("(?<![.{\\w])FROM\\b", CASE_INSENSITIVE);
    private static final Pattern WHERE = Pattern.compile("(?<![.{\\w])WHERE\\b", CASE_INSENSITIVE);
    private static final Pattern ORDER_BY = Pattern.compile("\\bORDER\\s++BY\\b", CASE_INSENSITIVE);
    private static final Pattern ROW_LIMIT = Pattern.compile(
            "\\b(?:(?:LIMIT|OFFSET|TOP)(?:\\s++\\d|\\s*+['($])|FETCH\\s++(?:FIRST|NEXT)\\b|TABLESAMPLE\\b)",
            CASE_INSENSITIVE);
    private static final Pattern BEFORE_ROW_SOURCE = Pattern.compile("\\b(?:FROM|JOIN|AS)[\\s(]++$", CASE_INSENSITIVE);
    private static final int LOOK_BACK = 200;
    private static final Pattern OTHER_CLAUSE = Pattern.compile(
            "(?<![.{\\w])(?:DISTINCT|GROUP|HAVING|UNION|INTERSECT|EXCEPT|MINUS|WINDOW|QUALIFY|FOR|INTO|LIMIT)\\b",
            CASE_INSENSITIVE);
    private static final Pattern AGGREGATE = Pattern.compile(
            "COUNT|SUM|AVG|MIN|MAX|MEDIAN|STDDEV\\w*+|VAR(?:IANCE|_POP|_SAMP)|\\w*AGG|BOOL_\\w++", CASE_INSENSITIVE);
    private static final Pattern ACROSS_ROWS = Pattern.compile(
            "\\bOVER\\b|\\b(?:" + AGGREGATE.pattern() + "|UNNEST|GENERATE_SERIES)\\s*+\\(", CASE_INSENSITIVE);

    private final SqlText sql;
    private final List<Integer> conditions;

    private ImportQuery(SqlText.Marked marked) {
        sql = marked.sql();
        conditions = marked.conditions();
    }

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the text. */
    public static ImportQuery parse(String typed) {
        var query = new ImportQuery(SqlText.marked(typed));
        if (!QUERY.matcher(query.sql.text()).lookingAt()) {
            throw new IllegalArgumentException("It must be a SELECT, such as SELECT * FROM sales WHERE $CONDITIONS.");
        }
        return query;
    }

    public static boolean isAggregate(String function) {
        return AGGREGATE.matcher(function).matches();
    }

    public SqlText sql() {
        return sql;
    }

    public boolean hasConditions() {
        return !conditions.isEmpty();
    }

    /** Whether a LIMIT could pick other rows each time the query runs. An ordered one in a side query does not. */
    public boolean limitsRows() {
        return SqlScope.of(sql).stream()
                .filter(scope -> ROW_LIMIT.matcher(scope.code()).find())
                .anyMatch(scope -> scope.start() == 0
                        || BEFORE_ROW_SOURCE
                                .matcher(sql.text())
                                .region(Math.max(0, scope.start() - LOOK_BACK), scope.start())
                                .find()
                        || conditions.stream().anyMatch(scope::contains)
                        || !ORDER_BY.matcher(scope.code()).find());
    }

    /**
     * A plain query is taken apart, so that predicates reach its tables' indexes and may name any of their columns. Any
     * other becomes a subquery.
     */
    public Select bind(Parameters parameters, SqlDialect dialect) {
        UnaryOperator<String> bound = part -> parameters.substitute(part, dialect);
        String code = SqlScope.top(sql).code();
        int from = find(FROM, code);
        int order = find(ORDER_BY, code);
        int where = Math.min(find(WHERE, code), order);
        boolean plain = SELECT.matcher(code).lookingAt()
                && from < where
                && !OTHER_CLAUSE.matcher(code).find()
                && !ROW_LIMIT.matcher(code).find()
                && !ACROSS_ROWS.matcher(sql.masked().substring(0, from)).find();
        if (!plain) {
            return new Select(
                    List.of("*"), "(" + bound.apply(sql.text()) + ") headrace_query", List.of(), "", true, dialect);
        }
        List<String> items = new ArrayList<>();
        for (int start = "SELECT".length(); start < from; ) {
            int comma = code.indexOf(',', start);
            int end = comma < 0 ? from : Math.min(comma, from);
            items.add(part(start, end, bound));
            start = end + 1;
        }
        List<String> filter =
                where == order ? List.of() : List.of("(" + part(where + "WHERE".length(), order, bound) + ")");
        return new Select(
                items,
                part(from + "FROM".length(), where, bound),
                filter,
                part(order, code.length(), bound),
                false,
                dialect);
    }

    private String part(int start, int end, UnaryOperator<String> bound) {
        return bound.apply(sql.text().substring(start, end).strip());
    }

    private static int find(Pattern keyword, String code) {
        Matcher matcher = keyword.matcher(code);
        return matcher.find() ? matcher.start() : code.length();
    }
}
