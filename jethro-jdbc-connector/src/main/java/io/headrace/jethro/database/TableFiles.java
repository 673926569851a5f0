package io.headrace.jethro.database;

import io.headrace.jethro.sql.Select;
import io.headrace.jethro.sql.SqlDialect;
import java.util.List;
import java.util.Optional;

/**
 * The files that hold a query's tables in PostgreSQL. A table gets a new one when it is truncated, rewritten or
 * replaced, and from then on looks empty to an earlier snapshot. Locking the tables would prevent that, but a split
 * could then wait behind an ALTER TABLE that waits for the lock.
 */
public final class TableFiles {
    private final Database database;
    private final String sql;
    private final List<?> files;

    private TableFiles(Database database, Select query) {
        this.database = database;
        // A statement locks each table that it names, also through views and partitions.
        sql = "SELECT CAST(array_agg(DISTINCT pg_relation_filenode(relation)) AS text) FROM pg_locks"
                + " WHERE pid = pg_backend_pid() AND NOT EXISTS (" + query.probe() + ")";
        files = database.firstRows(sql, 1);
    }

    /** Call it before the snapshot is taken. Empty for other databases, and for those that only speak like PostgreSQL. */
    public static Optional<TableFiles> of(Select query, Database database) {
        try {
            return database.dialect() == SqlDialect.POSTGRESQL
                    ? Optional.of(new TableFiles(database, query))
                    : Optional.empty();
        } catch (DatabaseException e) {
            if (e.kind() != DatabaseException.Kind.REJECTED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    public boolean haveChanged() {
        return !files.equals(database.firstRows(sql, 1));
    }

    /** Fails with {@link DatabaseException.Kind#SNAPSHOT_LOST} if what a snapshot showed since cannot be trusted. */
    public void requireUnchanged() {
        if (haveChanged()) {
            throw new DatabaseException(
                    DatabaseException.Kind.SNAPSHOT_LOST, "A table was rewritten while it was read.");
        }
    }
}
