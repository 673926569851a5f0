package io.headrace.sandbox.domain;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** An H2 database of domain rows, whose tables, foreign keys and queries are all read from the manual's page. */
final class DomainDatabase implements AutoCloseable {
    private static final Pattern TABLE = Pattern.compile("(?m)^\\| `(\\w+)` \\| (\\*\\*.*) \\|$");
    private static final Pattern COLUMN = Pattern.compile("`(\\w+)`\\**(?: → (\\w+)| (\\w+))?");
    private static final Map<String, String> SQL_TYPES = Map.of(
            "int32", "INTEGER",
            "int64", "BIGINT",
            "float64", "DOUBLE PRECISION",
            "boolean", "BOOLEAN",
            "timestamp", "TIMESTAMP WITH TIME ZONE");

    private record ForeignKey(String table, String column, String target) {}

    private final String page = Files.readString(Project.root().resolve("docs/domain-layer.md"));
    private final Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
    private final Map<String, Map<String, String>> typesByTable = new HashMap<>();
    private final List<ForeignKey> foreignKeys = new ArrayList<>();

    DomainDatabase() throws IOException, SQLException {
        for (MatchResult table : TABLE.matcher(page).results().toList()) {
            Map<String, String> types = new LinkedHashMap<>(Map.of("id", "VARCHAR PRIMARY KEY"));
            COLUMN.matcher(table.group(2)).results().forEach(column -> {
                types.putIfAbsent(
                        column.group(1), column.group(3) == null ? "VARCHAR" : SQL_TYPES.get(column.group(3)));
                if (column.group(2) != null) {
                    foreignKeys.add(new ForeignKey(table.group(1), column.group(1), column.group(2)));
                }
            });
            List.of("origin_source", "origin_stream", "origin_key")
                    .forEach(name -> types.put(name, "VARCHAR NOT NULL"));
            typesByTable.put(table.group(1), types);
            try (Statement statement = connection.createStatement()) {
                statement.execute(types.entrySet().stream()
                        .map(column -> column.getKey() + " " + column.getValue())
                        .collect(joining(", ", "CREATE TABLE " + table.group(1) + " (", ")")));
            }
        }
    }

    void load(String table, Collection<JsonNode> rows) throws SQLException {
        Map<String, String> types = typesByTable.get(table);
        String insert = types.keySet().stream()
                .map(name -> "?")
                .collect(joining(", ", "INSERT INTO " + table + " VALUES (", ")"));
        try (PreparedStatement statement = connection.prepareStatement(insert)) {
            for (JsonNode row : rows) {
                int index = 1;
                for (Map.Entry<String, String> column : types.entrySet()) {
                    JsonNode cell = row.required(column.getKey());
                    boolean isTime = cell.isNumber() && column.getValue().startsWith("TIMESTAMP");
                    statement.setObject(index++, isTime ? Instant.ofEpochMilli(cell.asLong()) : cell.asText(null));
                }
                statement.execute();
            }
        }
    }

    /** Runs the query printed under a heading. */
    Map<String, Double> metricByBoard(String heading) throws SQLException {
        String opening = "### " + heading + "\n\n```sql\n";
        int start = page.indexOf(opening) + opening.length();
        Map<String, Double> values = new HashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(
                        page.substring(start, page.indexOf("```", start)).replace("jira_domain_", ""))) {
            while (result.next()) {
                values.put(result.getString(1), result.getDouble(2));
            }
        }
        return values;
    }

    /** For each foreign key, the ids that it holds and its target lacks. */
    Map<String, List<String>> danglingIds() throws SQLException {
        Map<String, List<String>> dangling = new HashMap<>();
        for (ForeignKey key : foreignKeys) {
            List<String> ids = new ArrayList<>();
            String query = "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL EXCEPT SELECT id FROM %3$s"
                    .formatted(key.column(), key.table(), key.target());
            try (Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery(query)) {
                while (result.next()) {
                    ids.add(result.getString(1));
                }
            }
            dangling.put(key.table() + "." + key.column(), ids);
        }
        return dangling;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
