package io.headrace.simulator.jira.jql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Parses JQL, apart from the history operators WAS and CHANGED. */
public final class JqlParser {
    private static final Set<String> RESERVED = Set.of(
            "a", "an", "add", "after", "all", "and", "any", "are", "as", "asc", "before", "by", "cf", "changed", "desc",
            "do", "empty", "end", "for", "from", "go", "if", "in", "into", "is", "not", "null", "of", "on", "or",
            "order", "select", "set", "to", "was", "where", "with");
    private static final Map<String, Operator> OPERATORS = Map.of(
            "=",
            Operator.EQUALS,
            "!=",
            Operator.NOT_EQUALS,
            "<",
            Operator.LESS,
            "<=",
            Operator.AT_MOST,
            ">",
            Operator.GREATER,
            ">=",
            Operator.AT_LEAST,
            "~",
            Operator.CONTAINS,
            "!~",
            Operator.NOT_CONTAINS);

    private final Lexer lexer;
    private Lexer.Token token;

    private JqlParser(String jql) {
        lexer = new Lexer(jql);
        token = lexer.next();
    }

    public static Query parse(String jql) {
        return new JqlParser(jql).query();
    }

    private Query query() {
        Condition where = token.type() == Lexer.Type.END || token.is("order") ? new Condition.And(List.of()) : or();
        List<Query.Sort> sorts = new ArrayList<>();
        if (accept("order")) {
            expect("by");
            do {
                String field = field();
                sorts.add(new Query.Sort(field, !accept("asc") && accept("desc")));
            } while (accept(","));
        }
        if (token.type() != Lexer.Type.END) {
            throw unexpected(sorts.isEmpty() ? "either 'OR' or 'AND'" : "','");
        }
        return new Query(where, sorts);
    }

    private Condition or() {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(and());
        } while (accept("or") || accept("||") || accept("|"));
        return parts.size() == 1 ? parts.get(0) : new Condition.Or(parts);
    }

    private Condition and() {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(term());
        } while (accept("and") || accept("&&") || accept("&"));
        return parts.size() == 1 ? parts.get(0) : new Condition.And(parts);
    }

    private Condition term() {
        if (accept("not") || accept("!")) {
            return new Condition.Not(term());
        }
        if (accept("(")) {
            Condition inner = or();
            expect(")");
            return inner;
        }
        return clause(field());
    }

    private Condition clause(String field) {
        if (accept("is")) {
            Operator operator = accept("not") ? Operator.NOT_EQUALS : Operator.EQUALS;
            if (!token.is("empty") && !token.is("null")) {
                throw unexpected("'EMPTY'");
            }
            return new Condition.Clause(field, operator, List.of(operand()));
        }
        if (token.is("not") || token.is("in")) {
            Operator operator = accept("not") ? Operator.NOT_EQUALS : Operator.EQUALS;
            expect("in");
            return new Condition.Clause(field, operator, list());
        }
        Operator operator = token.type() == Lexer.Type.SYMBOL ? OPERATORS.get(token.text()) : null;
        if (operator == null) {
            throw unexpected("operator");
        }
        advance();
        return new Condition.Clause(field, operator, List.of(operand()));
    }

    private List<Operand> list() {
        if (!accept("(")) {
            Operand function = operand();
            if (function.form() != Operand.Form.FUNCTION) {
                throw lexer.error("Operator 'in' does not support the non-list value '" + function.text() + "'.");
            }
            return List.of(function);
        }
        List<Operand> operands = new ArrayList<>();
        do {
            operands.add(operand());
        } while (accept(","));
        expect(")");
        return operands;
    }

    private Operand operand() {
        if (accept("empty") || accept("null")) {
            return new Operand(Operand.Form.EMPTY, "", List.of());
        }
        Operand.Form form = token.type() == Lexer.Type.STRING ? Operand.Form.QUOTED : Operand.Form.BARE;
        String text = text("a value, list or function");
        if (!accept("(")) {
            return new Operand(form, text, List.of());
        }
        List<String> arguments = new ArrayList<>();
        while (!accept(")")) {
            if (!arguments.isEmpty()) {
                expect(",");
            }
            arguments.add(text("an argument"));
        }
        return new Operand(Operand.Form.FUNCTION, text, arguments);
    }

    private String field() {
        return text("a field name").toLowerCase(Locale.ROOT);
    }

    private String text(String expected) {
        if (token.type() == Lexer.Type.WORD && RESERVED.contains(token.text().toLowerCase(Locale.ROOT))) {
            throw lexer.error(
                    "'" + token.text() + "' is a reserved JQL word. You must surround it in quotation marks.");
        }
        if (token.type() != Lexer.Type.WORD && token.type() != Lexer.Type.STRING) {
            throw unexpected(expected);
        }
        String text = token.text();
        advance();
        return text;
    }

    private void expect(String text) {
        if (!accept(text)) {
            throw unexpected("'" + text + "'");
        }
    }

    private boolean accept(String text) {
        boolean found = token.is(text);
        if (found) {
            advance();
        }
        return found;
    }

    private void advance() {
        token = lexer.next();
    }

    private JqlException unexpected(String expected) {
        return lexer.error("Expecting " + expected + " but got '" + token.text() + "'.");
    }
}
