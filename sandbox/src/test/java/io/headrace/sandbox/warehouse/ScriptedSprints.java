package io.headrace.sandbox.warehouse;

import static io.headrace.sandbox.warehouse.AwkwardIssues.STORY_POINTS;
import static java.time.ZoneOffset.UTC;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.IssueEdit;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Two closed sprints, an active one and a future one, and their figures as worked out by hand. */
final class ScriptedSprints {
    private static final long BOARD = 1;

    @SuppressWarnings("TimeInStaticInitializer") // The views count from today, and all figures must share one.
    private static final LocalDate FIRST_DAY = LocalDate.now(UTC).minusDays(40);

    private static final Instant FIRST_CLOSE = at(4, 12);
    private static final Instant SECOND_CLOSE = at(6, 12);

    private final JiraSimulator jira;
    private final Map<String, Long> issues = new HashMap<>();
    private final long first;
    private final long second;
    private final long active;
    private final long future;

    /** Call this before the load: the edits are dated in the past. */
    ScriptedSprints(JiraSimulator jira) {
        this.jira = jira;
        first = sprint("First", "closed", at(0, 12), at(3, 12));
        second = sprint("Second", "closed", at(4, 14), at(8, 0));
        active = sprint("Active", "active", at(6, 14), at(9, 0));
        future = sprint("Future", "future", at(9, 0), at(12, 0));
        jira.catalogue().set(Kind.SPRINTS, first, "completeDate", FIRST_CLOSE);
        jira.catalogue().set(Kind.SPRINTS, second, "completeDate", SECOND_CLOSE);
        addCommitted();
        addLatecomers();
        addBystanders();
    }

    private void addCommitted() {
        create("created in it", 3, first).then(1, 10, status("Done"));
        create("between plan and fact", 3).then(-1, 15, in(first)).then(3, 20, status("Done"));
        create("re-estimated", 2, first)
                .then(-1, 16, points(5))
                .then(2, 10, points(8))
                .then(4, 11, status("Done"))
                .then(5, 0, points(13));
        create("removed", 13, first).then(1, 15, in()).then(2, 0, points(20)).then(3, 0, status("Done"));
        create("returned", 2, first).then(1, 9, in()).then(3, 9, in(first)).then(3, 10, status("Done"));
        create("carried over", 8, first)
                .then(1, 0, status("In Progress"))
                .then(FIRST_CLOSE, in(first, second))
                .then(4, 13, points(5))
                .then(5, 10, status("Done"));
        create("already done", 4, first).then(-2, 0, status("Done"));
        create("reopened", 2, first)
                .then(1, 12, status("Done"))
                .then(3, 12, status("To Do"))
                .then(FIRST_CLOSE.plusSeconds(1), in(first, second))
                .then(SECOND_CLOSE.minusSeconds(1), in(first, second, active));
        create("unestimated", in(first)).then(2, 11, status("Done")).then(5, 0, status("To Do"));
    }

    private void addLatecomers() {
        create("added", 5).then(2, 9, in(first)).then(2, 23, status("Done"));
        create("created during it", points(1.5).andThen(in(first)).andThen(issue -> issue.created(at(2, 12))));
        create("added and removed", 1).then(1, 8, in(first)).then(2, 8, in());
    }

    /** None of these counts. */
    private void addBystanders() {
        create("left before the start", 40, first).then(0, 11, in());
        create("joined after the close", 40).then(5, 0, in(first));
        create("planned", 40, future);
        create(
                "subtask",
                points(40)
                        .andThen(in(first))
                        .andThen(issue -> issue.type("Sub-task").parent(id("returned"))));
    }

    /** Queries, each with its rows. */
    Map<String, List<List<?>>> answers() {
        String ours = " WHERE sprint_id IN (%d, %d, %d, %d)".formatted(first, second, active, future);
        String reestimated = " WHERE issue_id = " + id("re-estimated");
        return Map.of(
                "SELECT sprint_id, issue_id, is_committed, outcome, entry_points, final_points"
                        + " FROM sprint_issue_outcomes" + ours,
                List.of(
                        row(first, id("created in it"), true, "completed", 3, 3),
                        row(first, id("between plan and fact"), true, "completed", 3, 3),
                        row(first, id("re-estimated"), true, "completed", 5, 8),
                        row(first, id("removed"), true, "removed", 13, 13),
                        row(first, id("returned"), true, "completed", 2, 2),
                        row(first, id("carried over"), true, "carried_over", 8, 8),
                        row(first, id("already done"), true, "already_done", 4, 4),
                        row(first, id("reopened"), true, "carried_over", 2, 2),
                        row(first, id("unestimated"), true, "completed", 0, 0),
                        row(first, id("added"), false, "completed", 5, 5),
                        row(first, id("created during it"), false, "carried_over", 1.5, 1.5),
                        row(first, id("added and removed"), false, "removed", 1, 1),
                        row(second, id("carried over"), true, "completed", 5, 5),
                        row(second, id("reopened"), true, "carried_over", 2, 2),
                        row(active, id("reopened"), true, "open", 2, 2)),
                "SELECT sprint_name, start_date, complete_date, committed_issues, added_issues, removed_issues,"
                        + " completed_issues, already_done_issues, carried_over_issues, open_issues"
                        + " FROM sprint_outcomes" + ours,
                List.of(
                        row("First", at(0, 12), FIRST_CLOSE, 9, 3, 2, 6, 1, 3, 0),
                        row("Second", at(4, 14), SECOND_CLOSE, 2, 0, 0, 1, 0, 1, 0),
                        row("Active", at(6, 14), null, 1, 0, 0, 0, 0, 0, 1)),
                "SELECT sprint_name, committed_points, added_points, reestimated_points, removed_points,"
                        + " completed_points, already_done_points, carried_over_points, open_points"
                        + " FROM sprint_outcomes" + ours,
                List.of(
                        row("First", 40, 7.5, 3, 14, 21, 4, 11.5, 0),
                        row("Second", 7, 0, 0, 0, 5, 0, 2, 0),
                        row("Active", 2, 0, 0, 0, 0, 0, 0, 2)),
                "SELECT sprint_id, day, scope_issues, scope_points, remaining_issues, remaining_points"
                        + " FROM sprint_burndown" + ours + " AND day <= '" + day(7) + "'",
                List.of(
                        row(first, day(0), 9, 40, 8, 36),
                        row(first, day(1), 8, 26, 5, 17),
                        row(first, day(2), 9, 34.5, 4, 20.5),
                        row(first, day(3), 10, 36.5, 4, 19.5),
                        row(first, day(4), 10, 36.5, 3, 11.5),
                        row(second, day(4), 2, 7, 2, 7),
                        row(second, day(5), 2, 7, 1, 2),
                        row(second, day(6), 2, 7, 1, 2),
                        row(active, day(6), 1, 2, 1, 2),
                        row(active, day(7), 1, 2, 1, 2)),
                "SELECT sprint_id, remaining_points FROM sprint_burndown" + ours
                        + " AND day >= (now() AT TIME ZONE 'UTC')::date",
                List.of(row(active, 2)),
                "SELECT sprint_name, board_id, committed_points, completed_points, mean_completed_points"
                        + " FROM velocity" + ours,
                List.of(row("First", BOARD, 40, 21, 21), row("Second", BOARD, 7, 5, 13)),
                "SELECT summary, status, status_category, resolution, sprint_ids::text, story_points"
                        + " FROM issues_as_of('%s') WHERE issue_id IN (%d, %d, %d, %d, %d)"
                                .formatted(
                                        at(1, 10),
                                        id("created in it"),
                                        id("removed"),
                                        id("returned"),
                                        id("unestimated"),
                                        id("created during it")),
                List.of(
                        row("created in it", "Done", "done", "Done", "{" + first + "}", 3),
                        row("removed", "To Do", "new", null, "{" + first + "}", 13),
                        row("returned", "To Do", "new", null, "{}", 2),
                        row("unestimated", "To Do", "new", null, "{" + first + "}", null)),
                ("SELECT hour, value::float8 FROM generate_series(9, 10) hour,"
                                + " fields_as_of(timestamp '%s' + hour * interval '1 hour')%s AND field_id = '%s'")
                        .formatted(day(2), reestimated, STORY_POINTS),
                List.of(row(9, 5), row(10, 8)));
    }

    /** On Data Center, which keeps both dates, each sprint starts a day later than planned. */
    private long sprint(String name, String state, Instant start, Instant plannedEnd) {
        Instant planned = jira.deployment() == Deployment.CLOUD ? start : start.minus(Duration.ofDays(1));
        long id = jira.catalogue().add(Kind.SPRINTS, name, BOARD, "state", state, "startDate", planned);
        jira.catalogue().set(Kind.SPRINTS, id, "activatedDate", start);
        jira.catalogue().set(Kind.SPRINTS, id, "endDate", plannedEnd);
        return id;
    }

    private Edits create(String summary, double points, long... sprints) {
        return create(summary, points(points).andThen(in(sprints)));
    }

    private Edits create(String summary, Consumer<IssueEdit> values) {
        long id = jira.site()
                .create("ALPHA", issue -> values.accept(issue.summary(summary).created(at(-5, 0))));
        issues.put(summary, id);
        return new Edits(jira, id);
    }

    private long id(String summary) {
        return Objects.requireNonNull(issues.get(summary), summary);
    }

    private record Edits(JiraSimulator jira, long id) {
        Edits then(int day, int hour, Consumer<IssueEdit> change) {
            return then(at(day, hour), change);
        }

        Edits then(Instant time, Consumer<IssueEdit> change) {
            jira.site().edit(id, change.andThen(issue -> issue.updated(time)));
            return this;
        }
    }

    private static Consumer<IssueEdit> status(String name) {
        return issue -> issue.transition(name);
    }

    private static Consumer<IssueEdit> points(double points) {
        return issue -> issue.field(STORY_POINTS, points);
    }

    private static Consumer<IssueEdit> in(long... sprints) {
        return issue -> issue.sprints(sprints);
    }

    private static LocalDate day(int day) {
        return FIRST_DAY.plusDays(day);
    }

    private static Instant at(int day, int hour) {
        return day(day).atTime(hour, 0).toInstant(UTC);
    }

    private static List<?> row(@Nullable Object... cells) {
        return Arrays.asList(cells);
    }
}
