-- Views for PostgreSQL over the tables that a JDBC sink makes from record.layout=flat.
-- Run this file at any time, and as often as you like:
--     psql -f views.sql
-- With a topic.prefix other than jira, such as acme:
--     sed -E 's/(EXISTS|FROM|JOIN) jira_/\1 acme_/' views.sql | psql
--
-- The sink writes times in UTC, without a zone. Days and weeks are UTC's, whatever the session's zone.
-- Durations are calendar time.

-- A sink makes a table at its first record, and a stream may have none. These hold the keys and
-- what the views read. The sink adds the other columns.

CREATE TABLE IF NOT EXISTS jira_issues (
    id bigint NOT NULL,
    jira_key text,
    summary text,
    project_key text,
    issue_type text,
    is_subtask boolean,
    status_id bigint,
    status text,
    status_category text,
    update_date timestamp,
    resolution text,
    resolution_date timestamp,
    parent_id bigint,
    epic_id bigint,
    epic_key text,
    story_points double precision,
    PRIMARY KEY (id)
);

CREATE TABLE IF NOT EXISTS jira_issue_status_periods (
    issue_id bigint NOT NULL,
    sequence bigint NOT NULL,
    status_id bigint,
    status text,
    start_date timestamp,
    end_date timestamp,
    PRIMARY KEY (issue_id, sequence)
);

CREATE TABLE IF NOT EXISTS jira_statuses (
    id bigint NOT NULL,
    name text,
    category text,
    PRIMARY KEY (id)
);

CREATE TABLE IF NOT EXISTS jira_worklogs (
    issue_id bigint NOT NULL,
    id bigint NOT NULL,
    author_id text,
    start_date timestamp,
    time_spent_seconds bigint,
    PRIMARY KEY (issue_id, id)
);

CREATE TABLE IF NOT EXISTS jira_users (
    account_id text NOT NULL,
    display_name text,
    PRIMARY KEY (account_id)
);

CREATE TABLE IF NOT EXISTS jira_sprints (
    id bigint NOT NULL,
    name text,
    state text,
    origin_board_id bigint,
    start_date timestamp,
    end_date timestamp,
    complete_date timestamp,
    activated_date timestamp,
    PRIMARY KEY (id)
);

-- A table that an older connector filled lacks this column.
ALTER TABLE IF EXISTS jira_sprints ADD COLUMN IF NOT EXISTS activated_date timestamp;

CREATE TABLE IF NOT EXISTS jira_issue_field_periods (
    issue_id bigint NOT NULL,
    ordinal bigint NOT NULL,
    field_id text,
    value_id text,
    value text,
    number_value double precision,
    is_story_points boolean,
    start_date timestamp,
    end_date timestamp,
    PRIMARY KEY (issue_id, ordinal)
);

CREATE TABLE IF NOT EXISTS jira_issue_sprint_periods (
    issue_id bigint NOT NULL,
    ordinal bigint NOT NULL,
    sprint_id bigint,
    start_date timestamp,
    end_date timestamp,
    PRIMARY KEY (issue_id, ordinal)
);

CREATE TABLE IF NOT EXISTS jira_issue_slas (
    issue_id bigint NOT NULL,
    field_id text NOT NULL,
    cycle bigint NOT NULL,
    name text,
    ongoing boolean,
    breached boolean,
    start_date timestamp,
    PRIMARY KEY (issue_id, field_id, cycle)
);

-- Each stay of an issue in a status, with the status's present name and category. Jira does not list
-- a status that was deleted or left every workflow: that one is named as it was last seen, and has a
-- category only while some issue is in it.
CREATE OR REPLACE VIEW status_stays AS
WITH sightings AS (
    SELECT id, name, category, 1 AS preference, NULL::timestamp AS seen FROM jira_statuses
    UNION ALL
    SELECT status_id, status, status_category, 2, max(update_date) FROM jira_issues GROUP BY 1, 2, 3
    UNION ALL
    SELECT status_id, status, NULL, 3, max(start_date) FROM jira_issue_status_periods GROUP BY 1, 2
), statuses AS (
    SELECT DISTINCT ON (id) id, name, category FROM sightings ORDER BY id, preference, seen DESC, name
)
SELECT p.issue_id,
       p.status_id,
       coalesce(s.name, p.status) AS status,
       s.category AS status_category,
       -- An imported issue can have history from before its creation.
       least(p.start_date, p.end_date) AS start_date,
       p.end_date
FROM jira_issue_status_periods p
LEFT JOIN statuses s ON s.id = p.status_id;

-- Each issue that is done now. It started when it first entered a status of the category In Progress,
-- and was done when it last entered the category Done: a reopened issue counts once, with all its time.
-- One that was created as done was done at its resolution, or else at its creation.
-- cycle_days runs from the start, and is null without one. lead_days runs from the creation.
CREATE OR REPLACE VIEW cycle_time AS
WITH finished AS (
    SELECT issue_id,
           min(start_date) AS creation_date,
           min(start_date) FILTER (WHERE status_category = 'indeterminate') AS start_date,
           max(end_date) FILTER (WHERE status_category IS DISTINCT FROM 'done') AS done_date
    FROM status_stays
    GROUP BY issue_id
    HAVING bool_or(end_date IS NULL AND status_category = 'done')
)
SELECT i.id AS issue_id,
       i.jira_key AS issue_key,
       i.project_key,
       i.issue_type,
       i.is_subtask,
       i.resolution,
       i.story_points,
       f.start_date,
       d.done_date,
       date_part('epoch', d.done_date - f.start_date) / 86400 AS cycle_days,
       date_part('epoch', d.done_date - f.creation_date) / 86400 AS lead_days
FROM finished f
JOIN jira_issues i ON i.id = f.issue_id
CROSS JOIN LATERAL (SELECT coalesce(f.done_date, greatest(i.resolution_date, f.creation_date)) AS done_date) d;

-- Each issue and each status it has been in: how often, and for how long. The present stay counts up to now.
CREATE OR REPLACE VIEW time_in_status AS
SELECT i.id AS issue_id,
       i.jira_key AS issue_key,
       i.project_key,
       i.issue_type,
       s.status_id,
       s.status,
       s.status_category,
       count(*) AS stays,
       date_part('epoch', sum(coalesce(s.end_date, greatest(now() AT TIME ZONE 'UTC', s.start_date)) - s.start_date))
           / 86400 AS days,
       bool_or(s.end_date IS NULL) AS is_current
FROM status_stays s
JOIN jira_issues i ON i.id = s.issue_id
GROUP BY i.id, i.jira_key, i.project_key, i.issue_type, s.status_id, s.status, s.status_category;

-- How many of a project's issues, subtasks aside, were in a status at the end of each day: from the day
-- when the first one entered it until today. An issue's whole history counts for its present project.
CREATE OR REPLACE VIEW cumulative_flow AS
WITH changes AS (
    SELECT i.project_key, s.status_id, s.status, s.status_category, move.day, sum(move.change) AS change
    FROM status_stays s
    JOIN jira_issues i ON i.id = s.issue_id AND i.is_subtask IS NOT TRUE
    CROSS JOIN LATERAL (VALUES (s.start_date::date, 1), (s.end_date::date, -1)) move (day, change)
    WHERE move.day IS NOT NULL
    GROUP BY 1, 2, 3, 4, 5
), levels AS (
    SELECT *,
           (sum(change) OVER by_day)::bigint AS issues,
           least(lead(day) OVER by_day - 1, (now() AT TIME ZONE 'UTC')::date) AS last_day
    FROM changes
    WINDOW by_day AS (PARTITION BY project_key, status_id, status ORDER BY day)
)
SELECT day + n AS day, project_key, status_id, status, status_category, issues
FROM levels
CROSS JOIN generate_series(0, last_day - day) n;

-- How many of a project's issues in cycle_time, subtasks aside, were done in the week from each Monday:
-- from the week of its first one until this week, with zeros for the weeks without any.
CREATE OR REPLACE VIEW throughput AS
WITH busy_weeks AS (
    SELECT project_key,
           date_trunc('week', done_date)::date AS week,
           count(*) AS issues,
           coalesce(sum(story_points), 0) AS story_points
    FROM cycle_time
    WHERE is_subtask IS NOT TRUE
    GROUP BY 1, 2
), spans AS (
    SELECT *,
           coalesce(lead(week) OVER (PARTITION BY project_key ORDER BY week) - 1,
                    greatest((now() AT TIME ZONE 'UTC')::date, week)) AS last_day
    FROM busy_weeks
)
SELECT week + n AS week,
       project_key,
       CASE n WHEN 0 THEN issues ELSE 0 END AS issues,
       CASE n WHEN 0 THEN story_points ELSE 0 END AS story_points
FROM spans
CROSS JOIN generate_series(0, last_day - week, 7) n;

-- The hours that a person logged on an issue, by the day on which the work began.
CREATE OR REPLACE VIEW work_logged AS
SELECT w.start_date::date AS day,
       i.id AS issue_id,
       i.jira_key AS issue_key,
       i.project_key,
       w.author_id,
       u.display_name AS author_name,
       sum(w.time_spent_seconds)::double precision / 3600 AS hours
FROM jira_worklogs w
JOIN jira_issues i ON i.id = w.issue_id
LEFT JOIN jira_users u ON u.account_id = w.author_id
GROUP BY 1, 2, 3, 4, 5, 6;

-- Each epic that has issues. Counts and story points are those of its issues and their subtasks; hours
-- also include the work logged on the epic itself. An epic that the connector does not read has no summary.
CREATE OR REPLACE VIEW epic_rollup AS
WITH logged AS (
    SELECT issue_id, sum(time_spent_seconds) AS seconds FROM jira_worklogs GROUP BY issue_id
), members AS (
    -- An issue outside any epic is grouped under its parent or itself, which is how an epic joins its own group.
    SELECT coalesce(parent.epic_id, i.epic_id, parent.id, i.id) AS epic_id,
           coalesce(parent.epic_key, i.epic_key) AS epic_key,
           coalesce(parent.epic_id, i.epic_id) IS NOT NULL AS names_epic,
           i.id,
           i.is_subtask,
           i.status_category = 'done' AS is_done,
           i.story_points,
           logged.seconds
    FROM jira_issues i
    LEFT JOIN jira_issues parent ON parent.id = i.parent_id AND i.is_subtask
    LEFT JOIN logged ON logged.issue_id = i.id
), totals AS (
    SELECT epic_id,
           max(epic_key) FILTER (WHERE names_epic) AS epic_key,
           count(*) FILTER (WHERE id <> epic_id) AS issues,
           count(*) FILTER (WHERE is_subtask) AS subtasks,
           count(*) FILTER (WHERE id <> epic_id AND is_done) AS done_issues,
           sum(story_points) FILTER (WHERE id <> epic_id) AS story_points,
           sum(story_points) FILTER (WHERE id <> epic_id AND is_done) AS done_story_points,
           sum(seconds) AS seconds
    FROM members
    GROUP BY epic_id
    HAVING bool_or(names_epic)
)
SELECT t.epic_id,
       coalesce(epic.jira_key, t.epic_key) AS epic_key,
       epic.summary,
       t.issues,
       t.subtasks,
       t.done_issues,
       coalesce(t.story_points, 0) AS story_points,
       coalesce(t.done_story_points, 0) AS done_story_points,
       coalesce(t.seconds, 0)::double precision / 3600 AS hours_logged
FROM totals t
LEFT JOIN jira_issues epic ON epic.id = t.epic_id;

-- Each stretch of time in which an issue had story points.
CREATE OR REPLACE VIEW story_point_periods AS
SELECT issue_id, number_value AS story_points, start_date, end_date
FROM jira_issue_field_periods
WHERE is_story_points AND number_value IS NOT NULL;

-- Every value that a field had at a time in UTC, with a row for each element of a list:
--     SELECT * FROM fields_as_of('2026-03-31 17:00') WHERE field_id = 'labels'
-- A date alone means the start of that day. A change counts from its own instant on.
CREATE OR REPLACE FUNCTION fields_as_of(instant timestamp)
RETURNS TABLE (issue_id bigint, field_id text, value_id text, value text)
LANGUAGE sql STABLE AS $$
SELECT p.issue_id, p.field_id, p.value_id, p.value
FROM jira_issue_field_periods p
WHERE p.start_date <= instant AND (p.end_date IS NULL OR p.end_date > instant)
$$;

-- Each issue that existed at a time in UTC, as it was then. Its key and the name of its status are today's.
CREATE OR REPLACE FUNCTION issues_as_of(instant timestamp)
RETURNS TABLE (issue_id bigint, issue_key text, summary text, issue_type text, priority text, status text,
               status_category text, resolution text, assignee_id text, assignee_name text,
               story_points double precision, sprint_ids bigint[])
LANGUAGE sql STABLE AS $$
WITH fields AS (
    SELECT f.issue_id,
           max(f.value) FILTER (WHERE f.field_id = 'summary') AS summary,
           max(f.value) FILTER (WHERE f.field_id = 'issuetype') AS issue_type,
           max(f.value) FILTER (WHERE f.field_id = 'priority') AS priority,
           max(f.value) FILTER (WHERE f.field_id = 'resolution') AS resolution,
           max(f.value_id) FILTER (WHERE f.field_id = 'assignee') AS assignee_id,
           max(f.value) FILTER (WHERE f.field_id = 'assignee') AS assignee_name
    FROM fields_as_of(instant) f
    WHERE f.field_id IN ('summary', 'issuetype', 'priority', 'resolution', 'assignee')
    GROUP BY f.issue_id
), sprints AS (
    SELECT m.issue_id, array_agg(m.sprint_id ORDER BY m.sprint_id) AS ids
    FROM jira_issue_sprint_periods m
    WHERE m.start_date <= instant AND (m.end_date IS NULL OR m.end_date > instant)
    GROUP BY m.issue_id
)
SELECT i.id, i.jira_key, f.summary, f.issue_type, f.priority, s.status, s.status_category, f.resolution,
       f.assignee_id, f.assignee_name, p.story_points, coalesce(sprints.ids, '{}')
FROM jira_issues i
JOIN status_stays s ON s.issue_id = i.id AND s.start_date <= instant AND (s.end_date IS NULL OR s.end_date > instant)
LEFT JOIN story_point_periods p
    ON p.issue_id = i.id AND p.start_date <= instant AND (p.end_date IS NULL OR p.end_date > instant)
LEFT JOIN fields f ON f.issue_id = i.id
LEFT JOIN sprints ON sprints.issue_id = i.id
$$;

-- Each sprint that has started. It is judged from its real start, which only Data Center tells from the
-- planned one, until its close, or until now while it is active.
CREATE OR REPLACE VIEW sprint_spans AS
SELECT s.id AS sprint_id,
       s.name AS sprint_name,
       s.origin_board_id AS board_id,
       s.state,
       d.start_date,
       d.complete_date,
       greatest(d.start_date, coalesce(d.complete_date, now() AT TIME ZONE 'UTC')) AS judged_date
FROM jira_sprints s
CROSS JOIN LATERAL (
    SELECT coalesce(s.activated_date, s.start_date) AS start_date,
           -- A reopened sprint may keep the date of its first close.
           CASE s.state WHEN 'closed' THEN coalesce(s.complete_date, s.end_date) END AS complete_date
) d
WHERE s.state <> 'future' AND d.start_date IS NOT NULL;

-- Each stay of an issue, subtasks aside, in a sprint while that ran. Jira leaves a closed sprint in its
-- issues' Sprint field, so end_date is set only if the issue was taken out before the close.
CREATE OR REPLACE VIEW sprint_stays AS
SELECT s.sprint_id,
       m.issue_id,
       greatest(m.start_date, s.start_date) AS start_date,
       CASE WHEN m.end_date <= s.judged_date THEN m.end_date END AS end_date,
       m.start_date <= s.start_date AS is_committed,
       s.state,
       s.judged_date
FROM sprint_spans s
JOIN jira_issue_sprint_periods m
    ON m.sprint_id = s.sprint_id AND m.start_date <= s.judged_date AND (m.end_date IS NULL OR m.end_date > s.start_date)
JOIN jira_issues i ON i.id = m.issue_id AND i.is_subtask IS NOT TRUE;

-- Each sprint and each issue that was in it while it ran. The issue was committed if it was there at the
-- start, and else added. Its outcome is one of:
--     removed       not in the sprint at the close; one that left and returned is not removed
--     completed     done at the close
--     already_done  done when it entered, and ever since
--     carried_over  not done at the close, whether it went to another sprint or to the backlog
--     open          not done, in a sprint that is still active
-- entry_points is its estimate at the start or when it was added, and final_points at the close or its removal.
CREATE OR REPLACE VIEW sprint_issue_outcomes AS
WITH members AS (
    SELECT sprint_id,
           issue_id,
           state,
           bool_or(is_committed) AS is_committed,
           bool_and(end_date IS NOT NULL) AS is_removed,
           min(start_date) AS entry_date,
           max(coalesce(end_date, judged_date)) AS final_date
    FROM sprint_stays
    GROUP BY 1, 2, 3
), judged AS (
    SELECT m.*,
           bool_and(s.is_done) AS stayed_done,
           bool_or(s.is_done AND (s.end_date IS NULL OR s.end_date > m.final_date)) AS ended_done
    FROM members m
    LEFT JOIN (SELECT *, status_category IS NOT DISTINCT FROM 'done' AS is_done FROM status_stays) s
        ON s.issue_id = m.issue_id
        AND s.start_date <= m.final_date AND (s.end_date IS NULL OR s.end_date > m.entry_date)
    GROUP BY 1, 2, 3, 4, 5, 6, 7
)
SELECT j.sprint_id,
       j.issue_id,
       i.jira_key AS issue_key,
       j.is_committed,
       CASE WHEN j.is_removed THEN 'removed'
            WHEN j.stayed_done THEN 'already_done'
            WHEN j.ended_done THEN 'completed'
            WHEN j.state = 'closed' THEN 'carried_over'
            ELSE 'open'
       END AS outcome,
       j.entry_date,
       coalesce(at_entry.story_points, 0) AS entry_points,
       coalesce(at_end.story_points, 0) AS final_points
FROM judged j
JOIN jira_issues i ON i.id = j.issue_id
LEFT JOIN story_point_periods at_entry
    ON at_entry.issue_id = j.issue_id
    AND at_entry.start_date <= j.entry_date AND (at_entry.end_date IS NULL OR at_entry.end_date > j.entry_date)
LEFT JOIN story_point_periods at_end
    ON at_end.issue_id = j.issue_id
    AND at_end.start_date <= j.final_date AND (at_end.end_date IS NULL OR at_end.end_date > j.final_date);

-- The totals of each sprint that has started. In points, committed + added + reestimated is the sum of the outcomes.
CREATE OR REPLACE VIEW sprint_outcomes AS
SELECT s.sprint_id,
       s.sprint_name,
       s.board_id,
       s.state,
       s.start_date,
       s.complete_date,
       count(*) FILTER (WHERE o.is_committed) AS committed_issues,
       coalesce(sum(o.entry_points) FILTER (WHERE o.is_committed), 0) AS committed_points,
       count(*) FILTER (WHERE NOT o.is_committed) AS added_issues,
       coalesce(sum(o.entry_points) FILTER (WHERE NOT o.is_committed), 0) AS added_points,
       coalesce(sum(o.final_points - o.entry_points), 0) AS reestimated_points,
       count(*) FILTER (WHERE o.outcome = 'removed') AS removed_issues,
       coalesce(sum(o.final_points) FILTER (WHERE o.outcome = 'removed'), 0) AS removed_points,
       count(*) FILTER (WHERE o.outcome = 'completed') AS completed_issues,
       coalesce(sum(o.final_points) FILTER (WHERE o.outcome = 'completed'), 0) AS completed_points,
       count(*) FILTER (WHERE o.outcome = 'already_done') AS already_done_issues,
       coalesce(sum(o.final_points) FILTER (WHERE o.outcome = 'already_done'), 0) AS already_done_points,
       count(*) FILTER (WHERE o.outcome = 'carried_over') AS carried_over_issues,
       coalesce(sum(o.final_points) FILTER (WHERE o.outcome = 'carried_over'), 0) AS carried_over_points,
       count(*) FILTER (WHERE o.outcome = 'open') AS open_issues,
       coalesce(sum(o.final_points) FILTER (WHERE o.outcome = 'open'), 0) AS open_points
FROM sprint_spans s
LEFT JOIN sprint_issue_outcomes o ON o.sprint_id = s.sprint_id
GROUP BY 1, 2, 3, 4, 5, 6;

-- What was in a sprint at the end of each of its days, and how much of that was not done. The last day
-- ends at the close, or now.
CREATE OR REPLACE VIEW sprint_burndown AS
WITH issue_spans AS (
    SELECT m.sprint_id,
           m.issue_id,
           m.judged_date,
           s.status_category IS DISTINCT FROM 'done' AS is_open,
           greatest(m.start_date, s.start_date) AS start_date,
           least(m.end_date, s.end_date) AS end_date
    FROM sprint_stays m
    JOIN status_stays s ON s.issue_id = m.issue_id
), spans AS (
    SELECT sprint_id, judged_date, is_open, 1 AS issues, 0 AS points, start_date, end_date FROM issue_spans
    UNION ALL
    -- As decimals, so that what is added and taken away again leaves exactly 0.
    SELECT s.sprint_id, s.judged_date, s.is_open, 0, p.story_points::numeric,
           greatest(s.start_date, p.start_date), least(s.end_date, p.end_date)
    FROM issue_spans s
    JOIN story_point_periods p ON p.issue_id = s.issue_id
), changes AS (
    SELECT sprint_id, move.at::date AS day, is_open, move.sign * issues AS issues, move.sign * points AS points
    FROM spans
    CROSS JOIN LATERAL (VALUES (start_date, 1), (end_date, -1)) move (at, sign)
    WHERE move.at <= judged_date AND (end_date IS NULL OR end_date > start_date)
    UNION ALL
    -- A day without changes has a row too.
    SELECT sprint_id, start_date::date + n, true, 0, 0
    FROM sprint_spans
    CROSS JOIN generate_series(0, judged_date::date - start_date::date) n
)
SELECT sprint_id,
       day,
       (sum(sum(issues)) OVER by_day)::bigint AS scope_issues,
       (sum(sum(points)) OVER by_day)::double precision AS scope_points,
       (sum(sum(issues) FILTER (WHERE is_open)) OVER by_day)::bigint AS remaining_issues,
       (sum(sum(points) FILTER (WHERE is_open)) OVER by_day)::double precision AS remaining_points
FROM changes
GROUP BY sprint_id, day
WINDOW by_day AS (PARTITION BY sprint_id ORDER BY day);

-- Each closed sprint, under the board on which it was created. mean_completed_points is over this sprint
-- and the two that closed there before it.
CREATE OR REPLACE VIEW velocity AS
SELECT board_id,
       sprint_id,
       sprint_name,
       complete_date,
       committed_issues,
       committed_points,
       completed_issues,
       completed_points,
       avg(completed_points) OVER (PARTITION BY board_id ORDER BY complete_date, sprint_id ROWS 2 PRECEDING)
           AS mean_completed_points
FROM sprint_outcomes
WHERE state = 'closed';

-- The cycles of each SLA that began in a month, by project. A breach counts at once, even if the cycle goes
-- on; one that is running within its goal is not yet in attainment, which is met / (met + breached).
CREATE OR REPLACE VIEW sla_attainment AS
WITH counts AS (
    SELECT date_trunc('month', c.start_date)::date AS month,
           i.project_key,
           c.field_id,
           max(c.name) AS sla,
           count(*) FILTER (WHERE c.breached IS NOT TRUE AND c.ongoing IS NOT TRUE) AS met,
           count(*) FILTER (WHERE c.breached) AS breached,
           count(*) FILTER (WHERE c.breached IS NOT TRUE AND c.ongoing) AS running
    FROM jira_issue_slas c
    JOIN jira_issues i ON i.id = c.issue_id
    GROUP BY 1, 2, 3
)
SELECT *, met::double precision / nullif(met + breached, 0) AS attainment FROM counts;
