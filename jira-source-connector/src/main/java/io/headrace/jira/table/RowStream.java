package io.headrace.jira.table;

import io.headrace.mirror.KeyedStream;
import java.util.List;
import org.apache.kafka.connect.data.Schema;

/** One kind of keyed row, sent to one topic. */
public interface RowStream extends KeyedStream {
    Schema keySchema();

    /** The schema that its rows have at present. */
    Schema valueSchema();

    /** One sentence on what a row is. */
    String doc();

    /** The columns to document; none for a stream that is not declared as a {@link Table}. */
    default List<Column> columns() {
        return List.of();
    }
}
