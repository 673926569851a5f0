package io.headrace.simulator.jethro.driver;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A connection: no socket, no transactions, and two threads that live until it is closed. */
final class Session extends Imitation {
    private final Login login;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    Session(Login login) throws SQLException {
        this.login = login;
        Collections.shuffle(login.hosts());
        try (var version = new Exchange(login)) {
            version.send("SHOW VERSION");
        } catch (SQLException e) {
            throw new SQLException(
                    e.getCause() == null
                            ? "Jethro: empty host list, failed to connect."
                            : "Error from server " + login.hosts().get(0).getHostString() + ", "
                                    + e.getCause().getMessage());
        }
        Exchange.startThread("connection", closed::join);
        Exchange.startThread("hosts", closed::join);
    }

    @Override
    @Nullable
    Object answer(String method, Object[] arguments) throws SQLException {
        return switch (method) {
            case "createStatement" -> {
                if (arguments.length > 0
                        && !(arguments[0].equals(ResultSet.TYPE_FORWARD_ONLY)
                                && arguments[1].equals(ResultSet.CONCUR_READ_ONLY))) {
                    throw unsupported(method);
                }
                yield new Command(login).as(Statement.class);
            }
            case "prepareStatement" ->
                new PreparedCommand(new Command(login), (String) arguments[0]).as(PreparedStatement.class);
            case "close" -> closed.complete(true);
            case "isClosed" -> closed.isDone();
            case "isValid" -> !closed.isDone();
            case "getAutoCommit", "isReadOnly" -> false;
            case "getNetworkTimeout" -> 0;
            case "getTransactionIsolation" -> Connection.TRANSACTION_NONE;
            case "getMetaData" -> new Product().as(DatabaseMetaData.class);
            case "setAutoCommit",
                    "setReadOnly",
                    "commit",
                    "rollback",
                    "setTransactionIsolation",
                    "setNetworkTimeout",
                    "setSchema",
                    "abort" -> null;
            default -> throw unsupported(method);
        };
    }

    private static final class Product extends Imitation {
        @Override
        @Nullable
        Object answer(String method, Object[] arguments) throws SQLException {
            return switch (method) {
                case "getDatabaseProductName" -> "JethroData";
                case "getIdentifierQuoteString" -> "\"";
                case "getURL" -> null;
                case "supportsTransactions", "supportsOuterJoins" -> false;
                default -> throw unsupported(method);
            };
        }
    }
}
