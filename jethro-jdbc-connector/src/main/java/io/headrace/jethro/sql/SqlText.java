package io.headrace.jethro.sql;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.settings.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One statement as the user wrote it, less its comments and final semicolon. */
public record SqlText(String text) {
    public static final Syntax<SqlText> ONE = Syntax.of("SQL", SqlText::one);
    public static final Syntax<List<SqlText>> SEVERAL = Syntax.of("SQL", SqlText::several);

    /** Stands where the user wrote {@code $CONDITIONS}, and is true for every row. */
    static final String CONDITIONS = "(1 = 1)";

    private static final int LONGEST = 200_000;
    private static final int DEEPEST = 100;
    static final Pattern QUOTED = Pattern.compile(
            "(?<!\\w)[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|`[^`]*+`"
                    + "|(?<![\\w$])\\$(?<tag>[a-zA-Z_]*+)\\$.*?\\$\\k<tag>\\$",
            Pattern.DOTALL);
    private static final Pattern TOKEN = Pattern.compile(
            "(?<quoted>" + QUOTED.pattern() + ")|(?<comment>--[^\\r\\n]*+|/\\*.*?\\*/)"
                    + "|(?<conditions>\\\\?(?<!\\w)\\$(?i:CONDITIONS)\\b)|;|['\"`]|/\\*",
            Pattern.DOTALL);
    private static final Pattern NEGATED = Pattern.compile("(?i)\\bNOT[\\s(]*+$");

    /** A statement, and the places in it where {@code $CONDITIONS} stood. */
    record Marked(SqlText sql, List<Integer> conditions) {}

    /** Reads exactly one statement, which has no {@code $CONDITIONS}. */
    public static SqlText one(String typed) {
        return unmarked(marked(typed));
    }

    /** Reads statements separated by semicolons. */
    private static List<SqlText> several(String typed) {
        return scan(typed).stream().map(SqlText::unmarked).toList();
    }

    static Marked marked(String typed) {
        List<Marked> statements = scan(typed);
        if (statements.size() > 1) {
            throw new IllegalArgumentException("Give one statement; this has " + statements.size() + ".");
        }
        return statements.get(0);
    }

    /** The statement with each {@code ${name}} replaced by a literal. */
    public String bind(Parameters parameters, SqlDialect dialect) {
        return parameters.substitute(text, dialect);
    }

    /** Text of the same length in which the inside of every quotation is underscores, so that patterns see only code. */
    String masked() {
        return QUOTED.matcher(text)
                .replaceAll(quoted -> "'" + "_".repeat(quoted.group().length() - 2) + "'");
    }

    private static SqlText unmarked(Marked statement) {
        if (!statement.conditions().isEmpty()) {
            throw new IllegalArgumentException("Remove $CONDITIONS, which belongs in import.query alone.");
        }
        return statement.sql();
    }

    private static List<Marked> scan(String typed) {
        if (typed.length() > LONGEST) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "It is over %,d characters long. Move it into a view.", LONGEST));
        }
        List<Marked> statements = new ArrayList<>();
        var text = new StringBuilder();
        List<Integer> conditions = new ArrayList<>();
        String input = typed + "\n;";
        Matcher token = TOKEN.matcher(input);
        for (int at = 0; token.find(); at = token.end()) {
            text.append(input, at, token.start());
            if (token.group("conditions") != null) {
                refuseNegation(text);
                conditions.add(text.length());
                text.append(CONDITIONS);
            } else if (token.group().equals(";")) {
                add(statements, text.toString(), conditions);
                text.setLength(0);
                conditions.clear();
            } else {
                text.append(respelled(token));
            }
        }
        if (statements.isEmpty()) {
            throw new IllegalArgumentException("It holds no SQL.");
        }
        return statements;
    }

    private static void add(List<Marked> statements, String text, List<Integer> conditions) {
        if (!text.isBlank()) {
            int indent = text.length() - text.stripLeading().length();
            var sql = new SqlText(text.strip());
            sql.checkParentheses();
            statements.add(
                    new Marked(sql, conditions.stream().map(at -> at - indent).toList()));
        }
    }

    private static String respelled(Matcher token) {
        String text = token.group();
        if (token.group("comment") != null) {
            return " ";
        }
        if (token.group("quoted") == null) {
            throw new IllegalArgumentException("Its " + text + " is not closed.");
        }
        if (!text.startsWith("'") && Parameters.appearIn(text)) {
            throw new IllegalArgumentException("A parameter cannot stand inside " + text + ". Write it on its own.");
        }
        return text;
    }

    private static void refuseNegation(StringBuilder before) {
        if (NEGATED.matcher(before.substring(Math.max(0, before.length() - DEEPEST)))
                .find()) {
            throw new IllegalArgumentException("NOT $CONDITIONS is true for no row. Remove the NOT.");
        }
    }

    private void checkParentheses() {
        int depth = 0;
        String code = masked();
        for (int i = 0; i < code.length() && depth >= 0; i++) {
            depth += SqlScope.depthChange(code.charAt(i));
            if (depth > DEEPEST) {
                throw new IllegalArgumentException("Its parentheses nest over " + DEEPEST + " deep. Use a view.");
            }
        }
        if (depth != 0) {
            throw new IllegalArgumentException("Its parentheses do not match.");
        }
    }
}
