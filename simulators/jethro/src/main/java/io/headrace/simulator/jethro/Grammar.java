package io.headrace.simulator.jethro;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Rejects what H2 accepts but Jethro's published grammar lacks or leaves open (comments, exponents, backslashes, several
 * statements), and respells the rest for H2.
 */
final class Grammar {
    private static final int SYNTAX_ERROR = 1001;
    private static final int LONGEST_LITERAL = 1000;
    private static final int LONGEST_NAME = 30;
    private static final Pattern TOKEN = Pattern.compile("\\s*+('(?:[^'\\\\]++|'')*+'|\"(?:[^\"]++|\"\")++\""
            + "|[a-zA-Z_]\\w*+|\\d++(?:\\.\\d++)?+(?!\\w)|<=>|<=|>=|<>|!=|::|-(?!-)|/(?!\\*)|[(),.*+=<>])");
    private static final Set<String> COMMANDS =
            Set.of("select", "create", "drop", "truncate", "alter", "insert", "show");
    private static final Set<String> FOREIGN_WORDS = Set.of(
            "with",
            "nulls",
            "true",
            "false",
            "over",
            "fetch",
            "top",
            "intersect",
            "except",
            "using",
            "natural",
            "ilike",
            "decimal",
            "numeric",
            "boolean",
            "real",
            "precision",
            "varchar",
            "primary",
            "current_timestamp");
    private static final Set<String> COMPARISONS = Set.of("=", "<", ">", "<=", ">=", "<>", "!=");
    private static final Set<String> CLAUSES =
            Set.of("select", "from", "on", "join", "where", "group", "order", "limit");
    private static final Map<String, String> H2_SPELLING = Map.of(
            "float", "real", "string", "varchar(4096)", "timestamp", "timestamp(6)", "<=>", "is not distinct from");

    /** What has been seen between one pair of parentheses. */
    private static final class Level {
        String clause = "";
        boolean bracketsOnly;
        boolean needsAlias;
        final Set<String> tables = new HashSet<>();
    }

    private Grammar() {}

    static String toH2(String sql) throws SQLException {
        List<String> tokens = tokens(sql.strip());
        require(!tokens.isEmpty() && COMMANDS.contains(tokens.get(0)), sql);
        check(tokens);
        return tokens.stream()
                .map(token -> H2_SPELLING.getOrDefault(token, token))
                .collect(Collectors.joining(" "));
    }

    private static List<String> tokens(String sql) throws SQLException {
        List<String> tokens = new ArrayList<>();
        Matcher matcher = TOKEN.matcher(sql);
        for (int at = 0; at < sql.length(); at = matcher.end()) {
            if (!matcher.region(at, sql.length()).lookingAt()) {
                throw rejection(sql.substring(at));
            }
            String token = matcher.group(1);
            boolean text = token.startsWith("'");
            boolean number = Character.isDigit(token.charAt(0));
            require(token.length() <= 2 + (text || number ? LONGEST_LITERAL : LONGEST_NAME), token);
            tokens.add(text ? token : token.toLowerCase(Locale.ROOT));
        }
        return tokens;
    }

    private static void check(List<String> tokens) throws SQLException {
        Deque<Level> outer = new ArrayDeque<>();
        var level = new Level();
        String previous = "";
        for (String token : tokens) {
            require(!FOREIGN_WORDS.contains(token), token);
            require(!(token.startsWith("'") && Set.of("timestamp", "date", "e").contains(previous)), previous);
            require(!level.needsAlias || !(CLAUSES.contains(token) || token.equals(")")), token);
            level.needsAlias = false;
            if (Set.of("from", "join").contains(previous)
                    && !Set.of("(", "def_schema").contains(token)) {
                require(level.tables.add(token), token);
            }
            if (token.equals("(")) {
                outer.push(level);
                level = new Level();
                level.bracketsOnly = COMPARISONS.contains(previous)
                        || Set.of("where", "and", "or", "(").contains(previous);
            } else if (token.equals(")")) {
                require(!outer.isEmpty() && !level.clause.equals("select"), token);
                boolean subquery = !level.tables.isEmpty() || level.clause.equals("from");
                level = outer.pop();
                level.needsAlias = subquery && Set.of("from", "join").contains(level.clause);
            } else if (CLAUSES.contains(token)) {
                require(!level.clause.equals("select") || token.equals("from"), token);
                level.clause = token;
                if (token.equals("select")) {
                    level.tables.clear();
                }
            } else if (token.equals(",")) {
                boolean rowValue = level.bracketsOnly && level.clause.isEmpty();
                require(!rowValue && !level.clause.equals("from"), token);
            } else if (COMPARISONS.contains(token)) {
                require(token.equals("=") || !level.clause.equals("on"), token);
            }
            previous = token;
        }
        require(!level.clause.equals("select") && !level.needsAlias, "the end");
    }

    private static void require(boolean holds, String near) throws SQLException {
        if (!holds) {
            throw rejection(near);
        }
    }

    private static SQLException rejection(String near) {
        return new SQLException("Syntax error near " + near.strip(), null, SYNTAX_ERROR);
    }
}
