package io.headrace.simulator.jira.jql;

import java.util.HexFormat;
import java.util.List;

/** Splits JQL into words, quoted strings and symbols. */
final class Lexer {
    enum Type {
        WORD,
        STRING,
        SYMBOL,
        END
    }

    record Token(Type type, String text) {
        boolean is(String expected) {
            return type != Type.STRING && text.equalsIgnoreCase(expected);
        }
    }

    private static final String SYMBOLS = "(),=!<>~&|";
    private static final String RESERVED_CHARACTERS = "{}*/%+^$#@?;\\";
    private static final List<String> PAIRS = List.of("!=", "!~", "<=", ">=", "&&", "||");

    private final String jql;
    private int position;

    Lexer(String jql) {
        this.jql = jql;
    }

    Token next() {
        while (position < jql.length() && Character.isWhitespace(jql.charAt(position))) {
            position++;
        }
        if (position == jql.length()) {
            return new Token(Type.END, "");
        }
        char first = jql.charAt(position);
        if (isQuote(first)) {
            return string(first);
        }
        if (SYMBOLS.indexOf(first) < 0) {
            return word();
        }
        int start = position;
        position += PAIRS.stream().anyMatch(pair -> jql.startsWith(pair, start)) ? 2 : 1;
        return new Token(Type.SYMBOL, jql.substring(start, position));
    }

    JqlException error(String problem) {
        return new JqlException("Error in the JQL Query: " + problem + " (line 1, character " + position + ")");
    }

    private Token word() {
        int start = position;
        for (; position < jql.length(); position++) {
            char c = jql.charAt(position);
            if (Character.isWhitespace(c) || isQuote(c) || SYMBOLS.indexOf(c) >= 0) {
                break;
            }
            if (RESERVED_CHARACTERS.indexOf(c) >= 0) {
                throw error("The character '" + c + "' is a reserved JQL character. You must enclose it in a string.");
            }
        }
        return new Token(Type.WORD, jql.substring(start, position));
    }

    private Token string(char quote) {
        StringBuilder text = new StringBuilder();
        position++;
        for (char c = quoted(); c != quote; c = quoted()) {
            if (c == '\n' || c == '\r') {
                throw error("A line break in a quoted string must be escaped.");
            }
            text.append(c == '\\' ? escaped() : c);
        }
        return new Token(Type.STRING, text.toString());
    }

    private char escaped() {
        char c = quoted();
        return switch (c) {
            case '"', '\'', '\\', ' ' -> c;
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'u' -> codeUnit();
            default -> throw error("'\\" + c + "' is an illegal JQL escape sequence.");
        };
    }

    private char codeUnit() {
        String digits = new String(new char[] {quoted(), quoted(), quoted(), quoted()});
        if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw error("'" + digits + "' is an illegal JQL escape sequence.");
        }
        return (char) HexFormat.fromHexDigits(digits);
    }

    private char quoted() {
        if (position == jql.length()) {
            throw error("The quoted string has not been completed.");
        }
        return jql.charAt(position++);
    }

    private static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }
}
