package io.headrace.jethro.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * A whole statement, or what lies between one pair of its parentheses or square brackets.
 *
 * @param code its text with quotations and inner pairs masked, character for character
 */
record SqlScope(int start, String code) {
    /** Every scope of a statement, the whole statement last. */
    static List<SqlScope> of(SqlText sql) {
        List<SqlScope> scopes = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        var code = new StringBuilder(sql.masked());
        for (int i = 0; i < code.length(); i++) {
            int step = depthChange(code.charAt(i));
            if (step > 0) {
                open.push(i + 1);
            } else if (step < 0) {
                int start = open.pop();
                scopes.add(new SqlScope(start, code.substring(start, i)));
                for (int inside = start; inside < i; inside++) {
                    code.setCharAt(inside, '_');
                }
            }
        }
        scopes.add(new SqlScope(0, code.toString()));
        return scopes;
    }

    static int depthChange(char character) {
        return switch (character) {
            case '(', '[' -> 1;
            case ')', ']' -> -1;
            default -> 0;
        };
    }

    static SqlScope top(SqlText sql) {
        List<SqlScope> scopes = of(sql);
        return scopes.get(scopes.size() - 1);
    }

    boolean contains(int position) {
        return position >= start && position < start + code.length();
    }
}
