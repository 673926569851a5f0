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
