package io.headrace.jethro.output;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jethro.database.ColumnType;
import io.headrace.jethro.database.ResultColumn;
import java.util.List;

/** How the rows of one result become records. */
public interface RecordFormat {
    /** Throws {@link InvalidSetting} if the columns do not fit the settings. */
    static RecordFormat of(OutputSettings settings, List<ResultColumn> columns) {
        for (ResultColumn column : columns) {
            if (column.type() == ColumnType.UNKNOWN) {
                throw new InvalidSetting(
                        "import.query",
                        "Column " + column.label() + " has the type " + column.typeName()
                                + ", which has no mapping. Cast it to text, or leave it out.");
            }
        }
        if (settings.entity().isPresent()) {
            return new DomainFormat(settings, columns);
        }
        return settings.chunkRows() > 0 ? new CsvFormat(settings, columns) : new RowFormat(settings, columns);
    }

    /** The name that each of the result's columns has in the output. */
    List<String> fieldNames();

    RowBatch newBatch();
}
