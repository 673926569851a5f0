package io.headrace.jethro.split;

import static java.util.Objects.requireNonNull;

import io.headrace.jethro.database.Database;
import io.headrace.jethro.sql.Select;
import java.util.Collection;
import java.util.List;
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

    /** Reads the rows that a plan's splits should send, in one statement, which sees one state of the database. */
    public static Tally read(
            Database database,
            DescribedQuery query,
            List<String> bounds,
            List<String> window,
            String sent,
            Optional<String> snapshotId) {
        Select all = query.within(bounds).where(window);
        Select select = sent.isEmpty() ? all : new RowHashes(query, sent).selectedIn(all);
        int added = select.items().size() - all.items().size();
        return database.retrying(() -> database.stream(select.sql(), snapshotId, cursor -> {
            var earlier = new RowHashes(query, sent);
            long rows = 0;
            long digest = 0;
            for (var row = cursor.next(); row != null; row = cursor.next()) {
                if (!earlier.wasSent(row)) {
                    rows++;
                    digest += RowDigest.of(row, row.length - added);
                }
            }
            return new Tally(rows, digest);
        }));
    }

    /** Where either lacks a digest, only the counts are compared. */
    public boolean matches(Tally other) {
        return rows == other.rows && (digest == null || other.digest == null || digest.equals(other.digest));
    }
}
