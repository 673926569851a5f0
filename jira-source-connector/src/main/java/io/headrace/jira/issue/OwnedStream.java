package io.headrace.jira.issue;

import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import java.util.List;

/** A stream whose rows each belong to one issue, and are computed from that issue alone. */
public interface OwnedStream extends RowStream {
    /** What must be fetched for {@link #rows}. */
    Needs needs(FieldCatalog catalog);

    /** All of the issue's rows, with distinct keys. */
    List<Row> rows(IssueView issue);

    /** Whether every issue has exactly one row, with an empty key. */
    default boolean isOnePerIssue() {
        return false;
    }

    /** Whether many issues yield the same row. Such rows are handed to the stream's one writer, and not sent. */
    default boolean isMentioned() {
        return false;
    }
}
