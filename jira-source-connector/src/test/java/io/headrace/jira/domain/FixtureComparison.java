package io.headrace.jira.domain;

import static java.util.stream.Collectors.joining;

import io.headrace.domain.Column;
import io.headrace.domain.Entity;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.connect.data.Struct;

/** Our rows against one of DevLake's expected tables, cell for cell. DevLake writes a missing value as empty text. */
final class FixtureComparison {
    /** A cell that differs, or, with the column {@link #EXTRA_ROW}, a row that only we have. */
    record Difference(String key, String column, String expected, Object actual) {}

    static final String EXTRA_ROW = "(row)";

    private final Entity entity;
    private final List<Difference> unexplained = new ArrayList<>();
    private int cells;
    private int matched;

    FixtureComparison(Entity entity, List<Struct> actual, List<Map<String, String>> expected) {
        this.entity = entity;
        Map<String, Struct> ours = new LinkedHashMap<>();
        actual.forEach(row -> ours.put(key(row::getString), row));
        for (Map<String, String> theirs : expected) {
            String key = key(theirs::get);
            Struct row = ours.remove(key);
            if (row == null) {
                throw new AssertionError(entity.table() + " lacks " + key);
            }
            theirs.forEach((column, text) -> compare(key, column, text, row));
        }
        ours.keySet().forEach(key -> unexplained.add(new Difference(key, EXTRA_ROW, null, null)));
    }

    /** Accounts for exactly so many differences in a column. */
    FixtureComparison except(int count, String column, String reason, Predicate<Difference> test) {
        int before = unexplained.size();
        unexplained.removeIf(difference -> difference.column().equals(column) && test.test(difference));
        if (before - unexplained.size() != count) {
            throw new AssertionError("%d differences in %s.%s, not %d, are because %s"
                    .formatted(before - unexplained.size(), entity.table(), column, count, reason));
        }
        return this;
    }

    List<String> unexplained() {
        return unexplained.stream()
                .map(it ->
                        "%s %s: expected '%s', was '%s'".formatted(it.key(), it.column(), it.expected(), it.actual()))
                .toList();
    }

    int cells() {
        return cells;
    }

    int matched() {
        return matched;
    }

    private void compare(String key, String column, String expected, Struct row) {
        // These point into DevLake's own database; the origin columns take their place.
        if (column.startsWith("_raw_data_")) {
            return;
        }
        cells++;
        if (same(expected, row.get(column))) {
            matched++;
        } else {
            unexplained.add(new Difference(key, column, expected, row.get(column)));
        }
    }

    private static boolean same(String expected, Object actual) {
        if (actual == null || expected.isEmpty()) {
            return actual == null && expected.isEmpty();
        } else if (actual instanceof Date date) {
            return date.toInstant().equals(OffsetDateTime.parse(expected).toInstant());
        } else if (actual instanceof Number number) {
            return number.doubleValue() == Double.parseDouble(expected);
        }
        return expected.equals(actual);
    }

    private String key(Function<String, String> cell) {
        return entity.keyColumns().stream().map(Column::name).map(cell).collect(joining(" "));
    }
}
