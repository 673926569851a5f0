package io.headrace.sandbox.quickstart;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays rows out in columns: text to the left, numbers to the right. */
final class TextTable {
    private TextTable() {}

    static String of(List<Map<String, @Nullable Object>> rows) {
        if (rows.isEmpty()) {
            return "(no rows)";
        }
        List<StringBuilder> lines =
                Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
        for (String column : rows.get(0).keySet()) {
            List<String> cells = Stream.concat(
                            Stream.of(column.replace('_', ' ')), rows.stream().map(row -> text(row.get(column))))
                    .toList();
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            boolean numbers = rows.stream().anyMatch(row -> row.get(column) instanceof Number);
            for (int line = 0; line < cells.size(); line++) {
                String padding = " ".repeat(width - cells.get(line).length());
                lines.get(line)
                        .append(numbers ? padding + cells.get(line) : cells.get(line) + padding)
                        .append("   ");
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).collect(joining("\n"));
    }

    static String text(@Nullable Object cell) {
        if (cell instanceof Number number) {
            return String.format(Locale.ROOT, cell instanceof Double ? "%,.1f" : "%,.0f", number.doubleValue());
        }
        return cell == null ? "" : RecordLine.oneLine(cell.toString());
    }
}
