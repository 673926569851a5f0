package io.headrace.ingest.settings;

import java.util.Locale;

/** A pattern for names, in which {@code *} and {@code %} stand for any text. Letter case is ignored. */
public record Wildcard(String pattern) {
    /** Whether the pattern is a plain name. */
    public boolean isLiteral() {
        return pattern.indexOf('*') < 0 && pattern.indexOf('%') < 0;
    }

    public boolean matches(String name) {
        String text = name.toLowerCase(Locale.ROOT);
        String[] pieces = pattern.toLowerCase(Locale.ROOT).split("[*%]", -1);
        if (pieces.length == 1) {
            return text.equals(pieces[0]);
        }
        if (!text.startsWith(pieces[0])) {
            return false;
        }
        int position = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            int found = text.indexOf(pieces[i], position);
            if (found < 0) {
                return false;
            }
            position = found + pieces[i].length();
        }
        return text.substring(position).endsWith(pieces[pieces.length - 1]);
    }

    @Override
    public String toString() {
        return pattern;
    }
}
