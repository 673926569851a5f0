package io.headrace.jira.flat;

import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.JsonSize;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;

/**
 * One version of a stream's schemas in a {@link RecordFormat}, and the conversion to them. A value has the key's
 * columns first, under the same names, and all its other columns are optional. Thread-safe.
 */
public final class RecordForm {
    private static final String DELETED = "deleted";
    private static final String READ_AT = "readAt";

    private final RecordFormat format;
    private final Schema source;
    private final List<FormColumn> keyColumns;
    private final List<FormColumn> columns = new ArrayList<>();
    private final Schema keySchema;
    private final Schema valueSchema;
    private final long schemaBytes;

    private RecordForm(RecordFormat format, RowStream stream, Schema source) {
        this.format = format;
        this.source = source;
        Schema key = stream.keySchema();
        keyColumns = key.fields().stream().map(FormColumn::of).toList();
        source.fields().stream()
                .filter(field -> key.field(field.name()) == null)
                .forEach(field -> columns.addAll(
                        format.flat() ? FormColumn.flattened(field, stream.columns()) : List.of(FormColumn.of(field))));
        keySchema = format.flat() ? withKeyColumns(key, key).build() : key;
        SchemaBuilder value = withKeyColumns(source, key);
        if (format.deletionRows()) {
            add(value, DELETED, Schema.BOOLEAN_SCHEMA);
            add(value, READ_AT, Timestamp.SCHEMA);
        }
        columns.forEach(column -> add(value, apartFromMarks(column.name()), column.schema(format.flat())));
        valueSchema = value.build();
        schemaBytes = JsonSize.ofSchema(valueSchema);
    }

    /**
     * Throws an {@code IllegalArgumentException} if a name is too long, or two columns would share one.
     *
     * @param rows the schema of the stream's rows, which can change with the site's custom fields
     */
    public static RecordForm of(RecordFormat format, RowStream stream, Schema rows) {
        return new RecordForm(format, stream, rows);
    }

    private SchemaBuilder withKeyColumns(Schema original, Schema key) {
        SchemaBuilder struct = SchemaBuilder.struct().name(original.name() + (format.flat() ? "Flat" : ""));
        key.fields().forEach(field -> add(struct, field.name(), field.schema()));
        return struct;
    }

    /** A stream's own {@code deleted} would be taken for the mark. */
    private String apartFromMarks(String name) {
        return format.deletionRows() && name.equals(DELETED) ? "jiraDeleted" : name;
    }

    private void add(SchemaBuilder struct, String field, Schema schema) {
        String name = format.flat() ? SqlNames.column(field) : field;
        if (struct.field(name) != null) {
            throw new IllegalArgumentException("Two columns would be named " + name + ".");
        }
        if (format.flat() && name.length() > SqlNames.LONGEST) {
            throw new IllegalArgumentException(
                    "The column " + name + " would have more than " + SqlNames.LONGEST + " characters.");
        }
        struct.field(name, schema);
    }

    public boolean isOf(Schema rows) {
        return source.equals(rows);
    }

    public Schema keySchema() {
        return keySchema;
    }

    public Schema valueSchema() {
        return valueSchema;
    }

    public Struct key(Struct key) {
        return format.flat() ? keyed(keySchema, key) : key;
    }

    /** The row as it is sent. Its hash stays, so {@code readAt} is never a reason to send it again. */
    public Row row(Struct key, Row row, Instant readAt) {
        Struct value = marked(key, false, readAt);
        List<Field> fields = valueSchema.fields();
        int first = fields.size() - columns.size();
        for (int i = 0; i < columns.size(); i++) {
            Object content = columns.get(i).valueIn(row.value(), format.flat());
            if (content != null) {
                value.put(fields.get(first + i), content);
            }
        }
        return new Row(row.key(), value, row.hash(), JsonSize.ofRecord(schemaBytes, value));
    }

    /** The row that tells of a deletion. */
    public Row deletion(Struct key, Instant readAt) {
        Struct value = marked(key, true, readAt);
        return new Row(RowKey.EMPTY, value, 0, JsonSize.ofRecord(schemaBytes, value));
    }

    private Struct marked(Struct key, boolean deleted, Instant readAt) {
        Struct value = keyed(valueSchema, key);
        if (format.deletionRows()) {
            value.put(DELETED, deleted).put(valueSchema.fields().get(keyColumns.size() + 1), Date.from(readAt));
        }
        return value;
    }

    private Struct keyed(Schema schema, Struct key) {
        Struct struct = new Struct(schema);
        for (int i = 0; i < keyColumns.size(); i++) {
            struct.put(schema.fields().get(i), keyColumns.get(i).valueIn(key, format.flat()));
        }
        return struct;
    }
}
