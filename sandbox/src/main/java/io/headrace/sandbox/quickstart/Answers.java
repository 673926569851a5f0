package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.warehouse.Warehouse;
import java.sql.SQLException;
import java.util.List;

/** A few questions, answered from the views of {@code config/warehouse/views.sql}. */
public final class Answers {
    private record Question(String title, String sql) {}

    private static final List<Question> QUESTIONS = List.of(
            new Question("How long does an issue take, once started? (cycle_time)", """
                    SELECT issue_type AS type, count(*) AS done,
                           percentile_cont(0.5) WITHIN GROUP (ORDER BY cycle_days) AS median_days,
                           percentile_cont(0.85) WITHIN GROUP (ORDER BY cycle_days) AS p85_days
                    FROM cycle_time WHERE cycle_days IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5"""),
            new Question("Where do issues wait? (time_in_status)", """
                    SELECT status, count(*) FILTER (WHERE is_current) AS issues_now, avg(days) AS mean_days
                    FROM time_in_status WHERE status_category <> 'done' GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 5"""),
            new Question("How far along are the largest epics? (epic_rollup)", """
                    SELECT epic_key AS epic, summary, issues, done_issues AS done, hours_logged
                    FROM epic_rollup ORDER BY issues DESC, epic_id LIMIT 3"""),
            new Question("Who logged the most work? (work_logged)", """
                    SELECT coalesce(author_name, author_id) AS person, count(DISTINCT issue_id) AS issues, sum(hours) AS hours
                    FROM work_logged GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 3"""),
            new Question("How many issues were done each week? (throughput)", """
                    WITH weeks AS (
                        SELECT week, sum(issues) AS done FROM throughput
                        WHERE week <= (SELECT max(week) FROM throughput WHERE issues > 0)
                        GROUP BY 1 ORDER BY 1 DESC LIMIT 10)
                    SELECT week, done, repeat('#', ceil(40 * done / max(done) OVER ())::int) AS " "
                    FROM weeks ORDER BY 1"""),
            new Question("How did the last sprints go, in story points? (sprint_outcomes)", """
                    SELECT sprint_name AS sprint, committed_points AS committed, added_points AS added,
                           removed_points AS removed, completed_points AS completed, carried_over_points AS carried_over
                    FROM sprint_outcomes WHERE state = 'closed' ORDER BY complete_date DESC LIMIT 5"""),
            new Question("How did the last one burn down? (sprint_burndown)", """
                    SELECT day, remaining_points,
                           repeat('#', ceil(40 * remaining_points / nullif(max(remaining_points) OVER (), 0))::int) AS " "
                    FROM sprint_burndown
                    WHERE sprint_id = (SELECT sprint_id FROM sprint_spans WHERE state = 'closed'
                                       ORDER BY complete_date DESC LIMIT 1)
                    ORDER BY day LIMIT 31"""),
            new Question("Are the SLAs met? (sla_attainment)", """
                    SELECT max(sla) AS sla, sum(met) AS met, sum(breached) AS breached,
                           100 * sum(met)::float8 / nullif(sum(met + breached), 0) AS percent
                    FROM sla_attainment GROUP BY field_id ORDER BY 2 DESC, 1 LIMIT 5"""));

    private Answers() {}

    public static String from(Warehouse warehouse) throws SQLException {
        StringBuilder text = new StringBuilder();
        for (Question question : QUESTIONS) {
            text.append("\n" + question.title() + "\n"
                    + TextTable.of(warehouse.query(question.sql())).indent(2));
        }
        return text.toString();
    }
}
