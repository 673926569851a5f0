package io.headrace.jira.stream;

import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.connect.data.Struct;

/** Adds to the {@code warnings} of a row that is already built. */
public final class RowWarnings {
    private static final String FIELD = "warnings";

    private RowWarnings() {}

    /** The warnings count as a change. A row that has no such column is returned as it is. */
    public static Row add(Row row, List<String> warnings) {
        Struct original = row.value();
        if (original.schema().field(FIELD) == null) {
            return row;
        }
        Struct value = new Struct(original.schema());
        original.schema().fields().forEach(field -> value.put(field, original.get(field)));
        List<String> all = new ArrayList<>(Objects.requireNonNullElse(original.<String>getArray(FIELD), List.of()));
        all.addAll(warnings);
        value.put(FIELD, all);
        return new Row(
                row.key(),
                value,
                Fingerprint.of(row.hash(), warnings),
                Row.of(row.key(), value).bytes());
    }
}
