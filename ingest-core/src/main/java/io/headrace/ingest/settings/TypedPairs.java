package io.headrace.ingest.settings;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Pairs such as {@code limit=10; day=2024-01-31; code="007"}. Names ignore case, and a quoted value is text. */
final class TypedPairs {
    private TypedPairs() {}

    static Map<String, Object> parse(String text) {
        Map<String, Object> pairs = new LinkedHashMap<>();
        ItemScanner scanner = new ItemScanner(text);
        while (scanner.hasNext()) {
            String name = scanner.nextName().toLowerCase(Locale.ROOT);
            if (!name.matches("[a-z_][\\w.-]*")) {
                throw new IllegalArgumentException(
                        "'" + name + "' is not a name. Use letters, digits and underscores, starting with a letter.");
            }
            ItemScanner.Item value = scanner.next();
            if (pairs.put(name, value.quoted() ? value.text() : typed(value.text())) != null) {
                throw new IllegalArgumentException("'" + name + "' is given twice. Keep one.");
            }
        }
        return pairs;
    }

    private static Object typed(String text) {
        if (text.matches("-?(0|[1-9]\\d{0,37})(\\.\\d{1,38})?")) {
            return new BigDecimal(text);
        }
        if (text.matches("(?i)true|false")) {
            return Boolean.valueOf(text);
        }
        if (text.matches("\\d{4}[-/]\\d\\d?[-/]\\d\\d?")) {
            return LocalDate.ofInstant(Dates.start(text), ZoneOffset.UTC);
        }
        return text.matches("\\d{4}[-/]\\d\\d?[-/]\\d\\d?[Tt ]\\d\\d?:.*") ? Dates.start(text) : text;
    }
}
