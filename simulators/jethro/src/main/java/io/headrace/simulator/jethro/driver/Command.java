package io.headrace.simulator.jethro.driver;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** A statement. Only {@code execute(sql)} and {@code executeQuery} send anything. */
final class Command extends Imitation {
    private final Login login;
    private volatile @Nullable Exchange exchange;
    private volatile boolean cancelled;
    private @Nullable ResultSet result;

    Command(Login login) {
        this.login = login;
    }

    @Override
    @Nullable
    Object answer(String method, Object[] arguments) throws SQLException {
        return switch (method) {
            case "execute" -> arguments.length == 1 && send((String) arguments[0]) != null;
            case "executeQuery" -> send((String) arguments[0]);
            case "executeUpdate", "getQueryTimeout", "getMaxRows" -> 0;
            case "executeBatch" -> new int[0];
            case "getResultSet" -> result;
            case "getUpdateCount" -> -1;
            case "getMoreResults" -> false;
            case "isClosed" -> result == null;
            case "cancel" -> {
                cancelled = true;
                Exchange current = exchange;
                if (current != null) {
                    current.cancel();
                }
                yield null;
            }
            case "close", "addBatch", "setQueryTimeout", "setFetchSize", "setMaxRows" -> null;
            default -> throw unsupported(method);
        };
    }

    private ResultSet send(String sql) throws SQLException {
        Collections.rotate(login.hosts(), 1);
        var started = new Exchange(login);
        exchange = started;
        if (cancelled) {
            started.cancel();
        }
        result = new Rows(started, started.send(sql)).as(ResultSet.class);
        return result;
    }
}
