package io.headrace.simulator.jethro.driver;

import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A prepared statement: text substitution that escapes nothing and writes milliseconds in the JVM's zone. */
final class PreparedCommand extends Imitation {
    private static final DateTimeFormatter MILLIS = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS");

    private final Command command;
    private final String template;
    private final Map<Object, String> parameters = new HashMap<>();

    PreparedCommand(Command command, String template) {
        this.command = command;
        this.template = template;
    }

    @Override
    @Nullable
    Object answer(String method, Object[] arguments) throws SQLException {
        return switch (method) {
            case "setString" -> {
                if (arguments[1].equals("")) {
                    throw new StringIndexOutOfBoundsException(0);
                }
                yield parameters.put(arguments[0], "'" + arguments[1] + "'");
            }
            case "setTimestamp" ->
                parameters.put(arguments[0], "'" + MILLIS.format(((Timestamp) arguments[1]).toLocalDateTime()) + "'");
            case "setInt", "setLong", "setFloat", "setDouble" -> parameters.put(arguments[0], arguments[1].toString());
            case "setObject", "setBigDecimal", "setBoolean", "getMetaData" -> null;
            case "isClosed", "isPoolable", "isCloseOnCompletion" -> throw new StackOverflowError();
            case "execute", "executeQuery" -> command.answer(method, new Object[] {filled()});
            default -> command.answer(method, arguments);
        };
    }

    private String filled() throws SQLException {
        String[] parts = template.split("\\?", -1);
        var sql = new StringBuilder(parts[0]);
        for (int i = 1; i < parts.length; i++) {
            if (!parameters.containsKey(i)) {
                throw new SQLException("Parameter " + i + " is NULL");
            }
            sql.append(parameters.get(i)).append(parts[i]);
        }
        return sql.toString();
    }
}
