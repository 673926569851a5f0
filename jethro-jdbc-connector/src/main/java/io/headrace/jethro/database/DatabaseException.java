package io.headrace.jethro.database;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;

/** A statement failed. Its kind says whether to try again, and whether a command may have taken effect. */
public final class DatabaseException extends ConnectException {
    private static final long serialVersionUID = 1;
    private static final int DEEPEST_CAUSE = 8;

    /** Lost connections, deadlocks, too many clients and shutdowns. The last three are H2's. */
    private static final Pattern TRANSIENT_STATE =
            Pattern.compile("08(?!004).*|25P03|40.*|53300|57P0.|90067|90098|90121");

    private static final String NOT_SENT = "Can't connect to any server";

    /** Jethro's driver words a broken login like a refused one, with the JDK's or protobuf's message as the detail. */
    private static final String BROKEN_LOGIN =
            "Error from server [^,]*, (?:null$|Connection (?:reset|timed out|refused|closed|abort)|Broken pipe"
                    + "|Socket (?:is )?closed|Read timed out|Software caused|An (?:established|existing) connection|No route to host|Network is"
                    + "|While parsing a protocol message|Protocol message)";

    /** Jethro's driver sets no SQLState, so its failures are recognised by their messages. */
    private static final Pattern TRANSIENT_TEXT = Pattern.compile(
            "Connection with server was lost|empty host list, failed to connect|" + NOT_SENT + "|" + BROKEN_LOGIN);

    public enum Kind {
        /** No server answered, and nothing was sent. */
        UNREACHABLE,
        LOGIN_REFUSED,
        /** The transaction that held a shared snapshot has ended, or a table was rewritten under it. */
        SNAPSHOT_LOST,
        /** The server refused the statement at once. */
        REJECTED,
        /** The connection broke after the statement was sent. */
        LOST,
        /** The statement timed out, or failed part of the way through. */
        UNFINISHED
    }

    private final Kind kind;
    private final String sqlState;

    DatabaseException(Kind kind, String message) {
        this(kind, message, "");
    }

    DatabaseException(Kind kind, String message, String sqlState) {
        super(message);
        this.kind = kind;
        this.sqlState = sqlState;
    }

    /** Empty if the driver gave none. */
    String sqlState() {
        return sqlState;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isTransient() {
        return kind == Kind.UNREACHABLE || kind == Kind.LOST;
    }

    public boolean mayHaveRun() {
        return kind == Kind.LOST || kind == Kind.UNFINISHED;
    }

    static boolean isTransient(SQLException failure) {
        return TRANSIENT_TEXT.matcher(String.valueOf(failure.getMessage())).find()
                || TRANSIENT_STATE
                        .matcher(String.valueOf(failure.getSQLState()))
                        .matches()
                || failure.getCause() instanceof IOException
                || failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException;
    }

    /** Jethro's driver opens a socket for each statement, and so can find its servers gone after signing in. */
    static boolean wasNeverSent(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains(NOT_SENT);
    }

    /** Joins the messages of all causes, because Jethro's driver puts the server's message in one of them. */
    static String describe(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .map(cause ->
                        Objects.toString(cause.getMessage(), cause.getClass().getSimpleName()))
                .distinct()
                .collect(Collectors.joining(" "));
    }
}
