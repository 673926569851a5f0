package io.headrace.jethro;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/**
 * H2 under a PostgreSQL URL. It fails where a streaming driver would load a whole result: a query with no fetch size or
 * in autocommit, and any use of a connection while a result is open.
 */
public final class StrictDriver extends org.h2.Driver {
    @Override
    public Connection connect(String url, Properties properties) throws SQLException {
        Connection connection =
                super.connect(url.replace("jdbc:postgresql:", "jdbc:h2:mem:") + ";DB_CLOSE_DELAY=-1", properties);
        ResultSet[] open = {null};
        return checked(Connection.class, connection, (method, result) -> {
            if (open[0] != null && !open[0].isClosed()) {
                throw new SQLException(method + " while a result streams");
            }
            if (!(result instanceof Statement statement)) {
                return result;
            }
            return checked(Statement.class, statement, (call, answer) -> {
                if (answer instanceof ResultSet rows) {
                    if (connection.getAutoCommit() || statement.getFetchSize() <= 0) {
                        throw new SQLException("The whole result would be loaded");
                    }
                    open[0] = rows;
                }
                return answer;
            });
        });
    }

    private interface Check {
        Object after(String method, Object result) throws SQLException;
    }

    private static <T> T checked(Class<T> type, T target, Check check) {
        return type.cast(Proxy.newProxyInstance(
                StrictDriver.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        return check.after(method.getName(), method.invoke(target, arguments));
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                }));
    }
}
