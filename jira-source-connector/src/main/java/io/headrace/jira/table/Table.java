package io.headrace.jira.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.table.Column.Trait;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.JsonSize;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import io.headrace.mirror.row.StructFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/**
 * Named columns, from which come a schema and its rows. Thread-safe.
 *
 * <p>The columns' documentation stays out of the schema, which JsonConverter repeats in every record.
 */
public final class Table {
    private static final String NAMESPACE = "io.headrace.jira.";

    private final String name;
    private final List<Column> columns;
    private final List<String> names;
    private final Schema schema;
    private final Schema optionalSchema;
    private final StructFields fields;
    private final long schemaBytes;
    private final Map<String, List<String>> labelsByParent = new ConcurrentHashMap<>();

    private Table(String name, List<Column> columns) {
        this.name = name;
        this.columns = List.copyOf(columns);
        names = columns.stream().map(Column::name).toList();
        schema = struct(name, columns).build();
        optionalSchema = struct(name, columns).optional().build();
        fields = new StructFields(schema);
        schemaBytes = JsonSize.ofSchema(schema);
    }

    /** The name is that of the struct, within {@code io.headrace.jira}; no two tables may share one. */
    public static Table of(String name, Column... columns) {
        return new Table(name, List.of(columns));
    }

    public static Table of(String name, List<Column> columns) {
        return new Table(name, columns);
    }

    static SchemaBuilder struct(String name, List<Column> columns) {
        SchemaBuilder builder = SchemaBuilder.struct().name(NAMESPACE + name);
        for (Column column : columns) {
            builder.field(column.name(), column.content().schema(!column.is(Trait.REQUIRED)));
        }
        return builder;
    }

    public String name() {
        return name;
    }

    public List<Column> columns() {
        return columns;
    }

    /** Whether {@code personal.data} can alter any column: an address can be typed into any text. */
    public boolean holdsText() {
        return columns.stream().anyMatch(Column::holdsText);
    }

    /** Whether any column is declared to hold people or what they wrote. */
    public boolean isPersonal() {
        return columns.stream().anyMatch(Column::isPersonal);
    }

    public Schema schema() {
        return schema;
    }

    /**
     * Reads one row. A value that does not fit its column becomes null and a warning. There is no row if a required
     * value is missing, as a key that names a person is when personal data is dropped.
     */
    public Optional<Row> row(JsonNode element, Reading reading) {
        Struct value = read(element, schema, names, reading);
        for (Field field : schema.fields()) {
            if (!field.schema().isOptional() && value.get(field) == null) {
                return Optional.empty();
            }
        }
        return Optional.of(row(value));
    }

    /** The row of a struct that has this table's schema. */
    public Row row(Struct value) {
        List<Object> key = new ArrayList<>(2);
        for (Column column : columns) {
            if (column.is(Trait.KEY)) {
                key.add(value.get(column.name()));
            }
        }
        Fingerprint fingerprint = new Fingerprint();
        hash(value, fingerprint);
        return new Row(new RowKey(key), value, fingerprint.value(), JsonSize.ofRecord(schemaBytes, value));
    }

    /** Reads a value, to be amended before it is made a {@link #row(Struct)}. */
    public Struct value(JsonNode element, Reading reading) {
        return read(element, schema, names, reading);
    }

    Schema nestedSchema(boolean optional) {
        return optional ? optionalSchema : schema;
    }

    Struct readNested(JsonNode element, boolean optional, String parentLabel, Reading reading) {
        List<String> labels = labelsByParent.computeIfAbsent(
                parentLabel,
                parent -> names.stream().map(own -> parent + "." + own).toList());
        return read(element, nestedSchema(optional), labels, reading);
    }

    private Struct read(JsonNode element, Schema as, List<String> labels, Reading reading) {
        Struct struct = new Struct(as);
        for (int i = 0; i < columns.size(); i++) {
            Object value = columns.get(i).read(element, labels.get(i), reading);
            if (value != null) {
                fields.put(struct, i, value);
            }
        }
        return struct;
    }

    /** Null columns leave no trace, so that a new column changes the hash only of rows that fill it. */
    void hash(Struct struct, Fingerprint fingerprint) {
        List<Field> declared = struct.schema().fields();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Object value = column.isCounted() ? struct.get(declared.get(i)) : null;
            if (value != null) {
                fingerprint.mix(column.name().hashCode());
                column.content().hash(value, fingerprint);
            }
        }
        fingerprint.mix(0);
    }
}
