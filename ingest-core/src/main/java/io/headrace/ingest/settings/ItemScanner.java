package io.headrace.ingest.settings;

/** Walks over items between commas, semicolons or line breaks. Inside quotes, a doubled quote stands for one. */
final class ItemScanner {
    record Item(String text, boolean quoted) {}

    private static final String SEPARATORS = ",;\n";

    private final String text;
    private int position;

    ItemScanner(String text) {
        this.text = text;
    }

    boolean hasNext() {
        while (position < text.length() && (atSeparator() || Character.isWhitespace(text.charAt(position)))) {
            position++;
        }
        return position < text.length();
    }

    /** Reads the {@code name=} of a pair. */
    String nextName() {
        String name = readUntil(SEPARATORS + "=");
        if (position == text.length() || atSeparator()) {
            throw new IllegalArgumentException("'" + name
                    + "' has no value. Write name=value, and quote a value that holds a comma or semicolon.");
        }
        position++;
        return name;
    }

    Item next() {
        skipBlanks();
        if (position == text.length() || "\"'".indexOf(text.charAt(position)) < 0) {
            return new Item(readUntil(SEPARATORS), false);
        }
        String item = readQuoted(text.charAt(position++));
        skipBlanks();
        if (position < text.length() && !atSeparator()) {
            throw new IllegalArgumentException(
                    "Put a comma after the quoted item '" + item + "', or double a quote that is part of it.");
        }
        return new Item(item, true);
    }

    private String readQuoted(char quote) {
        StringBuilder item = new StringBuilder();
        while (true) {
            int close = text.indexOf(quote, position);
            if (close < 0) {
                throw new IllegalArgumentException("A quote (" + quote + ") is never closed.");
            }
            item.append(text, position, close);
            position = close + 1;
            if (position == text.length() || text.charAt(position) != quote) {
                return item.toString();
            }
            item.append(quote);
            position++;
        }
    }

    private String readUntil(String stops) {
        int start = position;
        while (position < text.length() && stops.indexOf(text.charAt(position)) < 0) {
            position++;
        }
        return text.substring(start, position).strip();
    }

    private void skipBlanks() {
        while (position < text.length() && !atSeparator() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }

    private boolean atSeparator() {
        return SEPARATORS.indexOf(text.charAt(position)) >= 0;
    }
}
