package io.headrace.domain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/** An entity's columns and schemas, built once: converters cache by schema. */
record Layout(
        List<Column> columns,
        List<Column> keyColumns,
        Map<String, Column> byName,
        Schema keySchema,
        Schema valueSchema) {
    private static final Map<Entity, Layout> ALL =
            Arrays.stream(Entity.values()).collect(toUnmodifiableMap(Function.identity(), Layout::build));

    static Layout of(Entity entity) {
        return requireNonNull(ALL.get(entity));
    }

    @Nullable
    Column column(String name) {
        return byName.get(name);
    }

    private static Layout build(Entity entity) {
        List<Column> columns = Tables.columnsOf(entity);
        List<Column> keyColumns = columns.stream().filter(Column::key).toList();
        String name = "io.headrace.domain." + entity.noun();

        SchemaBuilder key = SchemaBuilder.struct().name(name + "Key");
        // Only an id names the connection, so a key without one, such as a commit's hash, gives way to the row's id.
        boolean holdsAnId = keyColumns.stream().anyMatch(column -> column.references() != null);
        (holdsAnId ? keyColumns : List.of(Column.id())).forEach(column -> key.field(column.name(), column.schema()));

        SchemaBuilder value = SchemaBuilder.struct().name(name).field(Column.ID, Schema.STRING_SCHEMA);
        columns.stream()
                .filter(column -> !column.name().equals(Column.ID))
                .forEach(column -> value.field(column.name(), column.schema()));
        Origin.COLUMNS.forEach(column -> value.field(column, Schema.STRING_SCHEMA));

        Map<String, Column> byName = columns.stream().collect(toUnmodifiableMap(Column::name, Function.identity()));
        return new Layout(columns, keyColumns, byName, key.build(), value.build());
    }
}
