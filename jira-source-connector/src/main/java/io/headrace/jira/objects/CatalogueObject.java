package io.headrace.jira.objects;

import io.headrace.jira.table.Column;
import io.headrace.jira.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One of Jira's objects: where it is listed, who may read it, and its columns. */
public record CatalogueObject(String name, String doc, JiraList source, Access access, Table table) {
    static CatalogueObject of(String name, String doc, JiraList source, Access access, Column... columns) {
        return of(name, doc, source, access, List.of(columns));
    }

    static CatalogueObject of(String name, String doc, JiraList source, Access access, List<Column> columns) {
        String structName = Arrays.stream(name.split("_", -1))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining("", "", "Row"));
        return new CatalogueObject(name, doc, source, access, Table.of(structName, columns));
    }

    public boolean isLog() {
        return LogObjects.ALL.contains(this);
    }

    public boolean isByProject() {
        return source.root() == ProjectObjects.PROJECTS;
    }
}
