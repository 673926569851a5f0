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

import java.util.List;

/** The columns of each entity, under DevLake's names. */
final class Tables {
    private static final Column RESULT = text("result", "SUCCESS", "FAILURE");
    private static final Column RUN_STATUS = text("status", "IN_PROGRESS", "DONE");
    private static final Column ENVIRONMENT = text("environment", "PRODUCTION", "STAGING", "TESTING");

    private Tables() {}

    static List<Column> columnsOf(Entity entity) {
        return switch (entity) {
            case ISSUES ->
                List.of(
                        id(),
                        text("url"),
                        text("icon_url"),
                        text("issue_key"),
                        text("title"),
                        text("description"),
                        text("epic_key"),
                        text("type"),
                        text("original_type"),
                        text("status"),
                        text("original_status"),
                        float64("story_point"),
                        timestamp("resolution_date"),
                        timestamp("created_date"),
                        timestamp("updated_date"),
                        int64("lead_time_minutes"),
                        int64("original_estimate_minutes"),
                        int64("time_spent_minutes"),
                        int64("time_remaining_minutes"),
                        reference("creator_id", ACCOUNTS),
                        text("creator_name"),
                        reference("assignee_id", ACCOUNTS),
                        text("assignee_name"),
                        reference("parent_issue_id", ISSUES),
                        text("priority"),
                        text("severity"),
                        text("urgency"),
                        text("component"),
                        text("fix_versions"),
                        text("original_project"),
                        bool("is_subtask"),
                        timestamp("due_date"));
            case BOARDS ->
                List.of(id(), text("name"), text("description"), text("url"), timestamp("created_date"), text("type"));
            case BOARD_ISSUES ->
                List.of(
                        reference("board_id", BOARDS).asKey(),
                        reference("issue_id", ISSUES).asKey());
            case SPRINTS ->
                List.of(
                        id(),
                        text("name"),
                        text("url"),
                        text("status", "FUTURE", "ACTIVE", "CLOSED"),
                        timestamp("started_date"),
                        timestamp("ended_date"),
                        timestamp("completed_date"),
                        reference("original_board_id", BOARDS));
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
                        text("body"),
                        reference("account_id", ACCOUNTS),
                        timestamp("created_date"),
                        timestamp("updated_date"));
            case ISSUE_CHANGELOGS ->
                List.of(
                        id(),
                        reference("issue_id", ISSUES),
                        reference("author_id", ACCOUNTS),
                        text("author_name"),
                        text("field_id"),
                        text("field_name"),
                        text("original_from_value"),
                        text("original_to_value"),
                        text("from_value"),
                        text("to_value"),
                        timestamp("created_date"));
            case ISSUE_WORKLOGS ->
                List.of(
                        id(),
                        reference("author_id", ACCOUNTS),
                        text("comment"),
                        int32("time_spent_minutes"),
                        timestamp("logged_date"),
                        timestamp("started_date"),
                        reference("issue_id", ISSUES));
            case ISSUE_LABELS ->
                List.of(
                        reference("issue_id", ISSUES).asKey(),
                        text("label_name").asKey());
            case ISSUE_ASSIGNEES ->
                List.of(
                        reference("issue_id", ISSUES).asKey(),
                        reference("assignee_id", ACCOUNTS).asKey(),
                        text("assignee_name"));
            case ISSUE_RELATIONSHIPS ->
                List.of(
                        reference("source_issue_id", ISSUES).asKey(),
                        reference("target_issue_id", ISSUES).asKey(),
                        text("original_type").asKey());
            case ACCOUNTS ->
                List.of(
                        id(),
                        text("email"),
                        text("full_name"),
                        text("user_name"),
                        text("avatar_url"),
                        text("organization"),
                        timestamp("created_date"),
                        int32("status"));
            case REPOS ->
                List.of(
                        id(),
                        text("name"),
                        text("url"),
                        text("description"),
                        reference("owner_id", ACCOUNTS),
                        text("language"),
                        text("forked_from"),
                        timestamp("created_date"),
                        timestamp("updated_date"),
                        bool("deleted"));
            case COMMITS ->
                List.of(
                        text("sha").asKey(),
                        int32("additions"),
                        int32("deletions"),
                        int32("dev_eq"),
                        text("message"),
                        text("author_name"),
                        text("author_email"),
                        timestamp("authored_date"),
                        reference("author_id", ACCOUNTS),
                        text("committer_name"),
                        text("committer_email"),
                        timestamp("committed_date"),
                        reference("committer_id", ACCOUNTS));
            case PULL_REQUESTS ->
                List.of(
                        id(),
                        reference("base_repo_id", REPOS),
                        reference("head_repo_id", REPOS),
                        text("status", "OPEN", "CLOSED", "MERGED"),
                        text("original_status"),
                        text("title"),
                        text("description"),
                        text("url"),
                        text("author_name"),
                        reference("author_id", ACCOUNTS),
                        text("merged_by_name"),
                        reference("merged_by_id", ACCOUNTS),
                        reference("parent_pr_id", PULL_REQUESTS),
                        int32("pull_request_key"),
                        timestamp("created_date"),
                        timestamp("merged_date"),
                        timestamp("closed_date"),
                        text("type"),
                        text("component"),
                        text("merge_commit_sha"),
                        text("head_ref"),
                        text("base_ref"),
                        text("base_commit_sha"),
                        text("head_commit_sha"),
                        int32("additions"),
                        int32("deletions"),
                        bool("is_draft"));
            case CICD_PIPELINES ->
                List.of(
                        id(),
                        text("name"),
                        text("display_title"),
                        text("url"),
                        RESULT,
                        RUN_STATUS,
                        text("original_status"),
                        text("original_result"),
                        text("type"),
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
                        text("name"),
                        text("display_title"),
                        text("url"),
                        RESULT,
                        RUN_STATUS,
                        text("original_status"),
                        text("original_result"),
                        ENVIRONMENT,
                        text("original_environment"),
                        float64("duration_sec"),
                        float64("queued_duration_sec"),
                        text("subtask_name"),
                        timestamp("created_date"),
                        timestamp("queued_date"),
                        timestamp("started_date"),
                        timestamp("finished_date"));
        };
    }
}
