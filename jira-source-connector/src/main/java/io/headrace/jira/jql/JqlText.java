package io.headrace.jira.jql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** JQL as a person wrote it, read just far enough to embed it safely. Judging its grammar is left to Jira. */
final class JqlText {
    private static final String SYMBOLS = "(),=!<>~&|";
    private static final Pattern CLOCK_FUNCTION =
            Pattern.compile("now|(start|end)of(day|week|month|year)|(current|last)login|elapsed|remaining");
    private static final Pattern PERIOD = Pattern.compile("[-+]?(\\d++(\\.\\d++)?[wdhm]\\s*+){1,8}|-\\d++");
    private static final Set<String> BEFORE_A_DATE = Set.of("<", ">", "after", "before", "on", "during");
    private static final Set<String> SAVED_FILTER = Set.of("filter", "savedfilter", "request", "searchrequest");
    private static final Pattern DATE_FIELD = Pattern.compile("(created|updated|due|resolution)(date)?|resolved");
    private static final Pattern WORK_FIELD = Pattern.compile("estimate|spent");

    private final String condition;
    private final List<Token> tokens;

    private JqlText(String condition, List<Token> tokens) {
        this.condition = condition;
        this.tokens = tokens;
    }

    /** A word, a symbol, or the inside of a quoted text; in lower case. */
    private record Token(String text, boolean quoted, int start) {
        boolean is(String word) {
            return !quoted && text.equals(word);
        }
    }

    static JqlText parse(String text) {
        List<Token> tokens = tokens(text);
        int depth = 0;
        int end = 0;
        for (; end < tokens.size(); end++) {
            Token token = tokens.get(end);
            if (depth == 0
                    && token.is("order")
                    && end + 1 < tokens.size()
                    && tokens.get(end + 1).is("by")) {
                break;
            }
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (depth < 0) {
                throw new IllegalArgumentException("The ) at character " + (token.start() + 1) + " closes nothing.");
            }
        }
        if (depth > 0) {
            throw new IllegalArgumentException("A ( is never closed.");
        }
        String condition =
                end == tokens.size() ? text : text.substring(0, tokens.get(end).start());
        return new JqlText(condition.strip(), tokens.subList(0, end));
    }

    /** The query without its ORDER BY. */
    String condition() {
        return condition;
    }

    /** Whether the passing of time alone can take an issue out of the result. */
    boolean isRelative() {
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean call = i + 1 < tokens.size() && tokens.get(i + 1).is("(");
            if ((call && CLOCK_FUNCTION.matcher(token.text()).matches()) || isPeriodAsDate(i) || namesSavedFilter(i)) {
                return true;
            }
        }
        return false;
    }

    /** A saved filter counts as relative, since its query is not known here and can be edited. */
    private boolean namesSavedFilter(int index) {
        return SAVED_FILTER.contains(tokens.get(index).text())
                && index + 1 < tokens.size()
                && Set.of("=", "!", "in", "not").stream().anyMatch(tokens.get(index + 1)::is);
    }

    private boolean isPeriodAsDate(int index) {
        String period = tokens.get(index).text().strip();
        if (!PERIOD.matcher(period).matches()) {
            return false;
        }
        int before = index - 1;
        boolean compared = false;
        while (before >= 0 && isOperator(tokens.get(before))) {
            compared |= BEFORE_A_DATE.contains(tokens.get(before--).text());
        }
        String field = before < 0 ? "" : tokens.get(before).text();
        if (DATE_FIELD.matcher(field).matches()) {
            return true;
        }
        // Without a unit, "-5" is a plain number. Without a sign, "2h" may be an estimate or a label.
        return Character.isLetter(period.charAt(period.length() - 1))
                && !field.equals("~")
                && (!Character.isDigit(period.charAt(0))
                        || (compared && !WORK_FIELD.matcher(field).find()));
    }

    private static boolean isOperator(Token token) {
        return !token.quoted() && (BEFORE_A_DATE.contains(token.text()) || "=!(".contains(token.text()));
    }

    private static List<Token> tokens(String text) {
        List<Token> tokens = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            char first = text.charAt(start);
            boolean quoted = isQuote(first);
            int end = quoted ? endOfQuoted(text, start) : endsWord(first) ? start + 1 : endOfWord(text, start);
            if (!Character.isWhitespace(first)) {
                String content = quoted ? text.substring(start + 1, end - 1) : text.substring(start, end);
                tokens.add(new Token(content.toLowerCase(Locale.ROOT), quoted, start));
            }
            start = end;
        }
        return tokens;
    }

    private static int endOfQuoted(String text, int start) {
        int at = start + 1;
        while (at < text.length() && text.charAt(at) != text.charAt(start)) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        if (at >= text.length()) {
            throw new IllegalArgumentException("The quote at character " + (start + 1) + " is never closed.");
        }
        return at + 1;
    }

    private static int endOfWord(String text, int start) {
        int at = start;
        while (at < text.length() && !endsWord(text.charAt(at))) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        if (at > text.length()) {
            throw new IllegalArgumentException("It ends in a backslash.");
        }
        return at;
    }

    private static boolean endsWord(char character) {
        return Character.isWhitespace(character) || isQuote(character) || SYMBOLS.indexOf(character) >= 0;
    }

    private static boolean isQuote(char character) {
        return character == '"' || character == '\'';
    }
}
