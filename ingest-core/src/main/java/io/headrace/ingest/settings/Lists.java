package io.headrace.ingest.settings;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lists as people type them. A quote counts only at the start of an item, so O'Brien needs none. */
final class Lists {
    private Lists() {}

    static List<String> parse(String text) {
        boolean jsonArray = text.matches("(?s)\\[\\s*(\".*\"\\s*)?]");
        ItemScanner scanner = new ItemScanner(jsonArray ? text.substring(1, text.length() - 1) : text);
        Set<String> items = new LinkedHashSet<>();
        while (scanner.hasNext()) {
            items.add(scanner.next().text());
        }
        items.remove("");
        return List.copyOf(items);
    }
}
