package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.util.regex.Pattern;

/** Tells whether a command that failed is sure to have changed nothing. A procedure can commit, and then raise any error. */
final class AtomicCommands {
    private static final Pattern COMMITS_IN_POSTGRESQL =
            Pattern.compile("(?is)\\W*(?:CALL|DO|VACUUM|CLUSTER|REINDEX)\\b.*|.*\\bCONCURRENTLY\\b.*");

    /** A DROP of several tables, and a replacement, can stop half way. */
    private static final Pattern PLAIN = Pattern.compile(
            "(?is)\\s*(?:(?:INSERT|UPDATE|DELETE|MERGE|REPLACE|TRUNCATE|ALTER|RENAME|CREATE)\\b(?!\\s+OR\\s+(?:FAIL|REPLACE\\s+TABLE)).*|DROP\\b[^,]*)");

    private static final String SYNTAX_OR_ACCESS = "42";

    private AtomicCommands() {}

    static boolean leftNothing(String command, String sqlState, SqlDialect dialect) {
        if (dialect == SqlDialect.JETHRO) {
            return true;
        }
        if (dialect == SqlDialect.POSTGRESQL) {
            return !COMMITS_IN_POSTGRESQL.matcher(command).matches();
        }
        // A table without transactions, as MyISAM's, keeps the rows written before a bad one.
        boolean noRowKept = dialect == SqlDialect.H2 || sqlState.isEmpty() || sqlState.startsWith(SYNTAX_OR_ACCESS);
        return noRowKept && PLAIN.matcher(command).matches();
    }
}
