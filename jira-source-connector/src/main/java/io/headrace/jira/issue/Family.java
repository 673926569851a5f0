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
 * @param warnings about values that could not be sent as they were, in any of the rows
 * @param withheld 0 if nothing is withheld; otherwise a stable hash of the issue's security level, or of the ids of its
 *     withheld comments, worklogs and attachments
 */
public record Family(
        long id,
        String key,
        @Nullable Instant created,
        @Nullable Instant updated,
        Map<RowStream, List<Row>> rows,
        List<String> warnings,
        int withheld) {
    /** Empty for an issue that came without a key. */
    public String projectKey() {
        return projectKeyOf(key);
    }

    /** Whether a {@link #withheld()} hash is that of a security level, which alone is even. */
    public static boolean isWithheldWhole(int withheld) {
        return withheld != 0 && withheld % 2 == 0;
    }

    public static String projectKeyOf(String key) {
        return key.substring(0, Math.max(0, key.lastIndexOf('-')));
    }
}
