package io.headrace.jira.issue;

import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An issue and the rows that it owns, as of one reading.
 *
 * @param rows for each enabled stream, and for comments and worklogs when they spill; empty lists if withheld
 * @param warnings the oddities met in any of the rows
 */
public record Family(
        long id,
        String key,
        @Nullable Instant created,
        @Nullable Instant updated,
        Map<RowStream, List<Row>> rows,
        List<String> warnings) {}
