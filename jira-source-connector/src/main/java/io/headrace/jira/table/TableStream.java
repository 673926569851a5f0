package io.headrace.jira.table;

import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Column.Trait;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A stream whose key and shape follow from its table. It is {@link #ordinal} if its one key column has that name. */
public class TableStream implements RowStream {
    private final String name;
    private final String doc;
    private final Table table;
    private final List<Column> keyColumns;
    private final Schema keySchema;
    private final boolean ordinal;
    private final int shape;
    private final Set<Integer> restrictions;
    private final @Nullable Column editDate;

    /** A stream that no setting but {@code personal.data} shapes. It takes {@link Privacy#shape()}. */
    public TableStream(String name, String doc, Table table, int privacyShape) {
        this(name, doc, table, privacyShape, table.holdsText() ? Privacy.restrictions(privacyShape) : Set.of());
    }

    /** Takes a hash of the settings that shape the rows, and the stream's {@link #restrictions()}. */
    public TableStream(String name, String doc, Table table, int settingsShape, Set<Integer> restrictions) {
        this.restrictions = restrictions;
        editDate = table.columns().stream()
                .filter(column -> column.is(Trait.EDIT_DATE) && column.isCounted())
                .findFirst()
                .orElse(null);
        this.name = name;
        this.doc = doc;
        this.table = table;
        keyColumns = table.columns().stream().filter(Column::isKey).toList();
        keySchema = Table.struct(table.name() + "Key", keyColumns).build();
        ordinal = keyColumns.stream()
                .filter(column -> column.is(Trait.KEY))
                .map(Column::name)
                .toList()
                .equals(List.of("ordinal"));
        shape = Fingerprint.of(keySchema, table.schema(), settingsShape);
    }

    public final Table table() {
        return table;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final int shape() {
        return shape;
    }

    @Override
    public boolean ordinal() {
        return ordinal;
    }

    @Override
    public @Nullable Instant changedAt(Struct value) {
        return editDate != null && value.get(editDate.name()) instanceof Date date ? date.toInstant() : null;
    }

    @Override
    public Set<Integer> restrictions() {
        return restrictions;
    }

    @Override
    public final Schema keySchema() {
        return keySchema;
    }

    @Override
    public Schema valueSchema() {
        return table.schema();
    }

    @Override
    public final Struct key(long issueId, RowKey key) {
        Struct struct = new Struct(keySchema);
        Iterator<Object> parts = key.parts().iterator();
        for (Column column : keyColumns) {
            struct.put(column.name(), column.is(Trait.OWNER_ID) ? issueId : parts.next());
        }
        return struct;
    }

    @Override
    public final String doc() {
        return doc;
    }

    @Override
    public final List<Column> columns() {
        return table.columns();
    }

    @Override
    public final String toString() {
        return name;
    }
}
