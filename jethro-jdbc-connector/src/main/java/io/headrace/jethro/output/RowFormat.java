package io.headrace.jethro.output;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Spelling;
import io.headrace.jethro.database.ResultColumn;
import io.headrace.mirror.row.StructFields;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Each row as a struct of its columns, keyed by {@code key.columns} if there are any. */
final class RowFormat implements KeyedFormat {
    private final String topic;
    private final List<String> names;
    private final FieldType[] types;
    private final Schema valueSchema;
    private final StructFields fields;
    private final int[] keyColumns;
    private final Schema keySchema;
    private final StructFields keyFields;
    private final RecordLimit limit;

    RowFormat(OutputSettings settings, List<ResultColumn> columns) {
        topic = settings.topic();
        names = FieldNames.distinct(ResultColumn.labels(columns));
        types = columns.stream()
                .map(column -> FieldType.of(column, settings.precision()))
                .toArray(FieldType[]::new);
        keyColumns = settings.keyColumns().stream()
                .mapToInt(name -> position(name, columns))
                .distinct()
                .toArray();
        String namespace = "io.headrace.jethro." + FieldNames.legal(settings.referenceName());
        SchemaBuilder value = SchemaBuilder.struct().name(namespace + ".Value");
        for (int i = 0; i < types.length; i++) {
            value.field(names.get(i), types[i].schema());
        }
        SchemaBuilder key = SchemaBuilder.struct().name(namespace + ".Key");
        for (int column : keyColumns) {
            key.field(names.get(column), types[column].schema());
        }
        valueSchema = value.build();
        keySchema = key.build();
        limit = new RecordLimit(settings, valueSchema);
        fields = new StructFields(valueSchema);
        keyFields = new StructFields(keySchema);
    }

    private int position(String name, List<ResultColumn> columns) {
        List<Integer> positions = ResultColumn.positionsOf(name, columns);
        if (positions.size() == 1) {
            return positions.get(0);
        }
        if (positions.isEmpty() && names.contains(name)) {
            return names.indexOf(name);
        }
        throw new InvalidSetting(
                OutputSettings.KEY_COLUMNS,
                positions.isEmpty()
                        ? "The result has no column " + name + "." + Spelling.suggestion(name, names)
                        : "The result has several columns called " + name + ". Give them aliases.");
    }

    @Override
    public List<String> fieldNames() {
        return names;
    }

    @Override
    public RowBatch newBatch() {
        return new RecordBatch(this, topic);
    }

    @Override
    public int[] keyColumns() {
        return keyColumns.clone();
    }

    @Override
    public Schema valueSchema() {
        return valueSchema;
    }

    @Override
    public Struct value(@Nullable Object[] row) {
        var value = new Struct(valueSchema);
        for (int i = 0; i < types.length; i++) {
            Object cell = row[i];
            if (cell != null) {
                fields.put(value, i, types[i].convert().apply(cell));
            }
        }
        return value;
    }

    @Override
    public Struct key(@Nullable Object[] keyCells) {
        var key = new Struct(keySchema);
        for (int i = 0; i < keyColumns.length; i++) {
            Object cell = keyCells[i];
            if (cell != null) {
                keyFields.put(key, i, types[keyColumns[i]].convert().apply(cell));
            }
        }
        return key;
    }

    @Override
    public IngestionRecord record(String topic, @Nullable Struct key, Struct value, int size) {
        return limit.record(topic, key, value, size);
    }
}
