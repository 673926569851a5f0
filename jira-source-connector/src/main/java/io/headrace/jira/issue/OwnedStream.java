package io.headrace.jira.issue;

import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;

/** A stream whose rows each belong to one issue, and are computed from that issue alone. */
public interface OwnedStream extends RowStream {
    /** What must be fetched for {@link #rows}. */
    Needs needs(FieldCatalog catalog);

    /** All of the issue's rows, with distinct keys. */
    List<Row> rows(IssueView issue);

    /** When a row came to be, if it says: the first that it has of the columns which streams use for that. */
    default Optional<Instant> createdAt(Struct value) {
        for (String name : List.of("creationDate", "created_date", "logged_date", "startDate")) {
            Field field = value.schema().field(name);
            if (field != null) {
                return Optional.ofNullable((Date) value.get(field)).map(Date::toInstant);
            }
        }
        return Optional.empty();
    }

    /** Whether every issue has exactly one row, with an empty key. */
    default boolean isOnePerIssue() {
        return false;
    }

    /** Whether many issues yield the same row. Such rows are handed to the stream's one writer, and not sent. */
    default boolean isMentioned() {
        return false;
    }
}
