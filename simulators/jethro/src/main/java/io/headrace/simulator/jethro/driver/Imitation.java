package io.headrace.simulator.jethro.driver;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A JDBC object that answers calls by name, as the interfaces have hundreds of methods and the driver few answers. */
abstract class Imitation implements InvocationHandler {
    private static final Object[] NO_ARGUMENTS = {};

    abstract @Nullable Object answer(String method, Object[] arguments) throws SQLException;

    final <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(Imitation.class.getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A JDBC object equals only itself.
    public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws SQLException {
        Object[] arguments = given == null ? NO_ARGUMENTS : given;
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> hashCode();
            case "toString" -> getClass().getSimpleName();
            case "getWarnings", "clearWarnings" -> null;
            default -> answer(method.getName(), arguments);
        };
    }

    static SQLException unsupported(String method) {
        return new SQLException("Method not supported: " + method);
    }
}
