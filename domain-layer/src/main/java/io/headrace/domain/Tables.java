package io.headrace.domain;

import static io.headrace.domain.Column.bool;
import static io.headrace.domain.Column.float64;
import static io.headrace.domain.Column.id;
import static io.headrace.domain.Column.int32;
import static io.headrace.domain.Column.int64;
import static io.headrace.domain.Column.reference;
import static io.headrace.domain.Column.text;
import static io.headrace.domain.Column.timestamp;
import static io.headrace.domain.Entity.ACCOUNTS;
import static io.headrace.domain.Entity.BOARDS;
import static io.headrace.domain.Entity.ISSUES;
import static io.headrace.domain.Entity.PULL_REQUESTS;
import static io.headrace.domain.Entity.REPOS;
import static io.headrace.domain.Entity.SPRINTS;
import static io.headrace.domain.Sensitivity.FIELD_VALUE;
import static io.headrace.domain.Sensitivity.FREE_TEXT;
import static io.headrace.domain.Sensitivity.NONE;
import static io.headrace.domain.Sensitivity.PERSON_DETAIL;
import static io.headrace.domain.Sensitivity.PERSON_ID;
import static io.headrace.domain.Sensitivity.PERSON_NAME;

import java.util.List;

/** The columns of each entity, under DevLake's names. */
final class Tables {
    private static final Column RESULT = text("result", NONE, "SUCCESS", "FAILURE");
    private static final Column RUN_STATUS = text("status", NONE, "IN_PROGRESS", "DONE");
    private static final Column ENVIRONMENT = text("environment", NONE, "PRODUCTION", "STAGING", "TESTING");

    private Tables() {}

    static List<Column> columnsOf(Entity entity) {
        return switch (entity) {
            case ISSUES ->
                List.of(
                        id(),
                        text("url", NONE),
                        text("icon_url", NONE),
                        text("issue_key", NONE),
                        text("title", FREE_TEXT),
                        text("description", FREE_TEXT),
                        text("epic_key", NONE),
                        text("type", NONE),
                        text("original_type", NONE),
                        text("status", NONE),
                        text("original_status", NONE),
                        float64("story_point"),
                        timestamp("resolution_date"),
                        timestamp("created_date"),
                        timestamp("updated_date"),
                        int64("lead_time_minutes"),
                        int64("original_estimate_minutes"),
                        int64("time_spent_minutes"),
                        int64("time_remaining_minutes"),
                        reference("creator_id", ACCOUNTS),
                        text("creator_name", PERSON_NAME),
                        reference("assignee_id", ACCOUNTS),
                        text("assignee_name", PERSON_NAME),
                        reference("parent_issue_id", ISSUES),
                        text("priority", NONE),
                        text("severity", NONE),
                        text("urgency", NONE),
                        text("component", NONE),
                        text("fix_versions", NONE),
                        text("original_project", NONE),
                        bool("is_subtask"),
                        timestamp("due_date"));
            case BOARDS ->
                List.of(
                        id(),
                        text("name", NONE),
                        text("description", FREE_TEXT),
                        text("url", NONE),
                        timestamp("created_date"),
                        text("type", NONE));
            case BOARD_ISSUES ->
                List.of(
                        reference("board_id", BOARDS).asKey(),
                        reference("issue_id", ISSUES).asKey());
            case SPRINTS ->
                List.of(
                        id(),
                        text("name", NONE),
                        text("url", NONE),
                        text("status", NONE, "FUTURE", "ACTIVE", "CLOSED"),
                        timestamp("started_date"),
                        timestamp("ended_date"),
                        timestamp("completed_date"),
                        reference("original_board_id", BOARDS),
                        float64("committed_story_point"),
                        float64("completed_story_point"));
            case BOARD_SPRINTS ->
                List.of(
                        reference("board_id", BOARDS).asKey(),
                        reference("sprint_id", SPRINTS).asKey());
            case SPRINT_ISSUES ->
                List.of(
                        reference("sprint_id", SPRINTS).asKey(),
                        reference("issue_id", ISSUES).asKey());
            case ISSUE_COMMENTS ->
                List.of(
                        id(),
                        reference("issue_id", ISSUES),
                        text("body", FREE_TEXT),
                        reference("account_id", ACCOUNTS),
                        timestamp("created_date"),
                        timestamp("updated_date"));
            case ISSUE_CHANGELOGS ->
                List.of(
                        id(),
                        reference("issue_id", ISSUES),
                        reference("author_id", ACCOUNTS),
                        text("author_name", PERSON_NAME),
                        text("field_id", NONE),
                        text("field_name", NONE),
                        text("original_from_value", FIELD_VALUE),
                        text("original_to_value", FIELD_VALUE),
                        text("from_value", NONE),
                        text("to_value", NONE),
                        timestamp("created_date"));
            case ISSUE_WORKLOGS ->
                List.of(
                        id(),
                        reference("author_id", ACCOUNTS),
                        text("comment", FREE_TEXT),
                        int32("time_spent_minutes"),
                        timestamp("logged_date"),
                        timestamp("started_date"),
                        reference("issue_id", ISSUES));
            case ISSUE_LABELS ->
                List.of(
                        reference("issue_id", ISSUES).asKey(),
                        text("label_name", NONE).asKey());
            case ISSUE_ASSIGNEES ->
                List.of(
                        reference("issue_id", ISSUES).asKey(),
                        reference("assignee_id", ACCOUNTS).asKey(),
                        text("assignee_name", PERSON_NAME));
            case ISSUE_RELATIONSHIPS ->
                List.of(
                        reference("source_issue_id", ISSUES).asKey(),
                        reference("target_issue_id", ISSUES).asKey(),
                        text("original_type", NONE).asKey());
            case ACCOUNTS ->
                List.of(
                        text(Column.ID, PERSON_ID).asKey(),
                        text("email", PERSON_DETAIL),
                        text("full_name", PERSON_NAME),
                        text("user_name", PERSON_NAME),
                        text("avatar_url", PERSON_DETAIL),
                        text("organization", PERSON_DETAIL),
                        timestamp("created_date"),
                        int32("status"));
            case ISSUE_COMMITS ->
                List.of(
                        reference("issue_id", ISSUES).asKey(),
                        text("commit_sha", NONE).asKey());
            case ISSUE_REPO_COMMITS ->
                List.of(
                        reference("issue_id", ISSUES).asKey(),
                        text("repo_url", NONE).asKey(),
                        text("commit_sha", NONE).asKey(),
                        text("host", NONE),
                        text("namespace", NONE),
                        text("repo_name", NONE));
            case REPOS ->
                List.of(
                        id(),
                        text("name", NONE),
                        text("url", NONE),
                        text("description", FREE_TEXT),
                        reference("owner_id", ACCOUNTS),
                        text("language", NONE),
                        text("forked_from", NONE),
                        timestamp("created_date"),
                        timestamp("updated_date"),
                        bool("deleted"));
            case COMMITS ->
                List.of(
                        text("sha", NONE).asKey(),
                        int32("additions"),
                        int32("deletions"),
                        int32("dev_eq"),
                        text("message", FREE_TEXT),
                        text("author_name", PERSON_NAME),
                        text("author_email", PERSON_DETAIL),
                        timestamp("authored_date"),
                        reference("author_id", ACCOUNTS),
                        text("committer_name", PERSON_NAME),
                        text("committer_email", PERSON_DETAIL),
                        timestamp("committed_date"),
                        reference("committer_id", ACCOUNTS));
            case PULL_REQUESTS ->
                List.of(
                        id(),
                        reference("base_repo_id", REPOS),
                        reference("head_repo_id", REPOS),
                        text("status", NONE, "OPEN", "CLOSED", "MERGED"),
                        text("original_status", NONE),
                        text("title", FREE_TEXT),
                        text("description", FREE_TEXT),
                        text("url", NONE),
                        text("author_name", PERSON_NAME),
                        reference("author_id", ACCOUNTS),
                        text("merged_by_name", PERSON_NAME),
                        reference("merged_by_id", ACCOUNTS),
                        reference("parent_pr_id", PULL_REQUESTS),
                        int32("pull_request_key"),
                        timestamp("created_date"),
                        timestamp("merged_date"),
                        timestamp("closed_date"),
                        text("type", NONE),
                        text("component", NONE),
                        text("merge_commit_sha", NONE),
                        text("head_ref", NONE),
                        text("base_ref", NONE),
                        text("base_commit_sha", NONE),
                        text("head_commit_sha", NONE),
                        int32("additions"),
                        int32("deletions"),
                        bool("is_draft"));
            case CICD_PIPELINES ->
                List.of(
                        id(),
                        text("name", NONE),
                        text("display_title", FREE_TEXT),
                        text("url", NONE),
                        RESULT,
                        RUN_STATUS,
                        text("original_status", NONE),
                        text("original_result", NONE),
                        text("type", NONE),
                        float64("duration_sec"),
                        float64("queued_duration_sec"),
                        ENVIRONMENT,
                        reference("cicd_scope_id", REPOS),
                        bool("is_child"),
                        timestamp("created_date"),
                        timestamp("queued_date"),
                        timestamp("started_date"),
                        timestamp("finished_date"));
            case CICD_DEPLOYMENTS ->
                List.of(
                        id(),
                        reference("cicd_scope_id", REPOS),
                        text("name", NONE),
                        text("display_title", FREE_TEXT),
                        text("url", NONE),
                        RESULT,
                        RUN_STATUS,
                        text("original_status", NONE),
                        text("original_result", NONE),
                        ENVIRONMENT,
                        text("original_environment", NONE),
                        float64("duration_sec"),
                        float64("queued_duration_sec"),
                        text("subtask_name", NONE),
                        timestamp("created_date"),
                        timestamp("queued_date"),
                        timestamp("started_date"),
                        timestamp("finished_date"));
        };
    }
}
