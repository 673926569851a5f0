package io.headrace.sandbox.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.headrace.sandbox.cluster.Project;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares each view of views.sql with what the simulator holds, or with figures worked out by hand. */
final class ViewChecks {
    /** At any hour, the date in one of these differs from UTC's. */
    private static final List<String> ZONES = List.of("Pacific/Kiritimati", "Pacific/Pago_Pago");

    private static final Pattern QUERY = Pattern.compile("```sql\n([^`]+)```");

    private final Map<JiraSimulator, Map<String, List<List<?>>>> workedOut = new HashMap<>();

    /** Adds to a site what the checks need. Call this before the load. */
    void script(JiraSimulator jira) {
        AwkwardIssues.addTo(jira);
        Map<String, List<List<?>>> answers = new HashMap<>(new ScriptedSprints(jira).answers());
        answers.putAll(new ScriptedSlas(jira).answers());
        workedOut.put(jira, answers);
    }

    /** @param jira a scripted site, whose tables are up to date */
    void assertViewsAreRight(Warehouse warehouse, JiraSimulator jira) throws IOException, SQLException {
        warehouse.createViews();
        try (Connection connection = warehouse.connect();
                Statement statement = connection.createStatement()) {
            // One transaction has one now().
            connection.setAutoCommit(false);
            Map<String, List<List<?>>> answers = new HashMap<>(answers(new ExpectedViews(jira, now(statement))));
            answers.putAll(Objects.requireNonNull(workedOut.get(jira)));
            for (String zone : ZONES) {
                statement.execute("SET LOCAL TIME ZONE '" + zone + "'");
                for (Map.Entry<String, List<List<?>>> answer : answers.entrySet()) {
                    assertSameRows(
                            answer.getKey() + " in " + zone, rows(statement, answer.getKey()), answer.getValue());
                }
            }
        }
    }

    static void assertTheManualsQueriesGiveRows(Warehouse warehouse) throws IOException, SQLException {
        String page = Files.readString(Project.root().resolve("docs/warehouse.md"))
                + Files.readString(Project.root().resolve("docs/domain-layer.md"));
        List<String> queries =
                QUERY.matcher(page).results().map(match -> match.group(1)).toList();
        assertThat(queries).isNotEmpty();
        for (String query : queries) {
            assertThat(warehouse.query(query)).as(query).isNotEmpty();
        }
    }

    private static Map<String, List<List<?>>> answers(ExpectedViews expected) {
        return Map.of(
                "SELECT issue_key, start_date, done_date, cycle_days, lead_days FROM cycle_time",
                expected.cycleTime(),
                "SELECT issue_key, status_id, status, coalesce(status_category, ''), stays, is_current, days"
                        + " FROM time_in_status",
                expected.timeInStatus(),
                "SELECT day, project_key, status_id, status, issues FROM cumulative_flow",
                expected.cumulativeFlow(),
                "SELECT week, project_key, issues, story_points FROM throughput",
                expected.throughput(),
                "SELECT day, issue_key, author_id, author_name, hours FROM work_logged",
                expected.workLogged(),
                "SELECT epic_key, summary, issues, subtasks, done_issues, story_points, done_story_points, hours_logged"
                        + " FROM epic_rollup",
                expected.epicRollup());
    }

    private static Instant now(Statement statement) throws SQLException {
        try (ResultSet result = statement.executeQuery("SELECT now()")) {
            result.next();
            return result.getObject(1, OffsetDateTime.class).toInstant();
        }
    }

    private static List<List<?>> rows(Statement statement, String query) throws SQLException {
        List<List<?>> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(value(result, column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static @Nullable Object value(ResultSet result, int column) throws SQLException {
        if (result.getObject(column) == null) {
            return null;
        }
        return switch (result.getMetaData().getColumnTypeName(column)) {
            case "timestamp" -> result.getObject(column, LocalDateTime.class).toInstant(ZoneOffset.UTC);
            case "date" -> result.getObject(column, LocalDate.class);
            default -> result.getObject(column);
        };
    }

    /** Fractions come last in each query, so their rounding cannot change the order. */
    private static void assertSameRows(String what, List<List<?>> actual, List<List<?>> expected) {
        List<List<?>> found = sorted(actual);
        List<List<?>> wanted = sorted(expected);
        assertThat(wanted).as(what).isNotEmpty();
        for (int row = 0; row < Math.min(found.size(), wanted.size()); row++) {
            for (int column = 0; column < wanted.get(row).size(); column++) {
                Object value = found.get(row).get(column);
                Object right = wanted.get(row).get(column);
                boolean same = (value instanceof Number a && right instanceof Number b)
                        ? Math.abs(a.doubleValue() - b.doubleValue()) < 1e-9
                        : Objects.equals(value, right);
                if (!same) {
                    fail("%s gives %s, not %s", what, found.get(row), wanted.get(row));
                }
            }
        }
        assertThat(found.size()).as("rows of %s", what).isEqualTo(wanted.size());
    }

    private static List<List<?>> sorted(List<List<?>> rows) {
        return rows.stream().sorted(Comparator.comparing(Object::toString)).toList();
    }
}
