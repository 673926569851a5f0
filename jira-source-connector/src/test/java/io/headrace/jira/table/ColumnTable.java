package io.headrace.jira.table;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Columns as the reference pages show them. */
public final class ColumnTable {
    private ColumnTable() {}

    public static String markdown(List<Column> columns) {
        return columns.stream()
                .map(column -> "| `%s` | `%s` | %s |\n"
                        .formatted(
                                column.name(), column.typeName(), column.doc().replace("|", "\\|")))
                .collect(joining("", "| Field | Type | Meaning |\n|---|---|---|\n", ""));
    }
}
