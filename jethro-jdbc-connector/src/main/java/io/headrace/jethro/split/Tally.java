package io.headrace.jethro.split;

import static java.util.Objects.requireNonNull;

import io.headrace.jethro.database.Database;
import io.headrace.jethro.sql.Select;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A summary of the rows that were read.
 *
 * @param digest the sum of their hashes; null if they were not hashed
 */
public record Tally(long rows, @Nullable Long digest) {
    public static Tally of(Collection<SplitPosition> splits) {
        boolean hashed = splits.stream().allMatch(split -> split.digest() != null);
        return new Tally(
                splits.stream().mapToLong(SplitPosition::rows).sum(),
                hashed
                        ? splits.stream()
                                .mapToLong(split -> requireNonNull(split.digest()))
                                .sum()
                        : null);
    }

    /** Reads the rows in one statement, which sees one state of the database. */
    public static Tally read(Database database, Select select, Optional<String> snapshotId) {
        return database.retrying(() -> database.stream(select.sql(), snapshotId, cursor -> {
            long rows = 0;
            long digest = 0;
            for (var row = cursor.next(); row != null; row = cursor.next()) {
                rows++;
                digest += RowDigest.of(row, row.length);
            }
            return new Tally(rows, digest);
        }));
    }

    /** Where either lacks a digest, only the counts are compared. */
    public boolean matches(Tally other) {
        return rows == other.rows && (digest == null || other.digest == null || digest.equals(other.digest));
    }
}
