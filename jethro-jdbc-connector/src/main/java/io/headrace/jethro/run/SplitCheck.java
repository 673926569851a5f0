package io.headrace.jethro.run;

import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.DatabaseException;
import io.headrace.jethro.database.TableFiles;
import io.headrace.jethro.split.DescribedQuery;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.SplitPosition;
import io.headrace.jethro.split.Tally;
import io.headrace.jethro.sql.SqlDialect;
import java.util.List;
import java.util.Optional;

/**
 * Finds out whether a run's splits may have missed a row. Splits that see different states of a table miss a row that
 * moves from an unread range into a read one. A resumed split misses rows if its column sorts in one order and compares
 * in another, as MySQL's ENUM does.
 */
record SplitCheck(RunSettings settings, Database database, DescribedQuery query, Plan plan) {
    /** Whether the splits must hash their rows, for this check or for the one before a post-run query. */
    boolean needsDigest() {
        return canMissRows()
                || (settings.actions().recount()
                        && !settings.actions().afterSuccess().isEmpty());
    }

    /** @param files as they were before the snapshot; a resumed run no longer knows them */
    boolean mayHaveMissedRows(List<SplitPosition> splits, Optional<TableFiles> files) {
        Tally sent = Tally.of(splits);
        if (files.filter(TableFiles::haveChanged).isPresent()) {
            return !sent.matches(planned(Optional.empty()));
        }

        String snapshot = splits.get(0).snapshot();
        if (snapshot == null || !splits.stream().allMatch(split -> snapshot.equals(split.snapshot()))) {
            return canMissRows() && !sent.matches(planned(Optional.empty()));
        }
        // Where the files are not known, a shortfall is the only sign of a rewritten table.
        try {
            return sent.rows() < plan.expectedRows()
                    && (sent.rows() == 0 || !sent.matches(planned(Optional.of(snapshot))));
        } catch (DatabaseException e) {
            if (e.kind() != DatabaseException.Kind.SNAPSHOT_LOST) {
                throw e;
            }
            return true;
        }
    }

    private Tally planned(Optional<String> snapshotId) {
        return Tally.read(database, query, plan.bounds(), plan.window(), plan.sent(), snapshotId);
    }

    /** Jethro updates no row, a key does not move, and a row whose incremental column moves is read by the next run. */
    private boolean canMissRows() {
        ImportSettings importing = settings.importing().orElseThrow();
        boolean staysInPlace =
                settings.splitsByKey() || (importing.incrementalColumn().isPresent() && importing.growsBySplitColumn());
        boolean sortsAsItCompares = database.dialect() == SqlDialect.POSTGRESQL
                || query.splitColumn().stream().noneMatch(DescribedQuery.NamedColumn::isText);
        return plan.ordered() && database.dialect() != SqlDialect.JETHRO && !(staysInPlace && sortsAsItCompares);
    }
}
