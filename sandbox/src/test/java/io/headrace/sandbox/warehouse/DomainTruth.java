package io.headrace.sandbox.warehouse;

import static java.util.stream.Collectors.joining;

import io.headrace.simulator.jira.Comment;
import io.headrace.simulator.jira.History;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the domain tables of a warehouse should hold of one site. */
record DomainTruth(WarehousedSite reader, JiraSimulator jira, int connection) {
    /** The commit that the site's first issue links to. */
    static final String SHA = "0f".repeat(20);

    static final String REPOSITORY = "https://git.example.com/shop/cart";

    /** Waits until all 15 tables have this site's rows. Other sites' rows may be beside them. */
    void await() {
        List<IssueTruth> issues = jira.truth().issues();
        await(
                "issues",
                "id, issue_key, title, original_status",
                issues.stream().map(issue -> List.of(id(issue), issue.key(), issue.summary(), issue.status())));
        await(
                "issue_comments",
                "issue_id, body",
                parts(issues, issue -> issue.comments().stream().map(Comment::body)));
        await(
                "issue_worklogs",
                "issue_id, time_spent_minutes",
                parts(issues, issue -> issue.worklogs().stream().map(worklog -> worklog.seconds() / 60)));
        await("issue_labels", "issue_id, label_name", parts(issues, issue -> issue.labels().stream()));
        await(
                "issue_changelogs",
                "issue_id, field_name",
                parts(
                        issues,
                        issue -> issue.histories().stream()
                                .flatMap(history -> history.changes().stream())
                                .map(History.Change::field)));
        await(
                "issue_assignees",
                "issue_id, assignee_id",
                parts(
                        issues,
                        issue -> Stream.of(issue.assignee())
                                .filter(user -> user >= 0)
                                .map(user -> id("Account", jira.people().id(user)))));
        await(
                "issue_relationships",
                "source_issue_id, target_issue_id",
                parts(issues, issue -> issue.links().stream().map(link -> id("Issue", link.otherIssueId()))));
        await(
                "sprint_issues",
                "issue_id, sprint_id",
                parts(issues, issue -> issue.sprints().stream().map(sprint -> id("Sprint", sprint.id()))));
        await("issue_commits", "issue_id, commit_sha", Stream.of(List.of(id(issues.get(0)), SHA)));
        await(
                "issue_repo_commits",
                "issue_id, repo_url, commit_sha",
                Stream.of(List.of(id(issues.get(0)), REPOSITORY, SHA)));
        awaitLists();
    }

    /** These tables also have stand-ins for what only issues mention, which are left out here. */
    private void awaitLists() {
        await("boards", "id, name", "type <> 'project'", labelled("boards", "Board"));
        await("sprints", "id, name", "original_board_id IS NOT NULL", labelled("sprints", "Sprint"));
        await(
                "board_issues",
                "board_id, issue_id",
                "board_id NOT LIKE '%project-%'",
                onBoards("board_issues", "Issue"));
        await("board_sprints", "board_id, sprint_id", onBoards("board_sprints", "Sprint"));
        List<List<?>> users = labelled("users", "Account").toList();
        String listed = users.stream().map(user -> "'" + user.get(0) + "'").collect(joining(", ", "id IN (", ")"));
        await("accounts", "id, full_name", listed, users.stream());
    }

    private void await(String table, String columns, Stream<? extends List<?>> rows) {
        await(table, columns, "true", rows);
    }

    private void await(String table, String columns, String condition, Stream<? extends List<?>> rows) {
        reader.awaitRows(
                "SELECT %s FROM jira_domain_%s WHERE split_part(%s, ':', 3) = '%d' AND %s"
                        .formatted(columns, table, columns.substring(0, columns.indexOf(',')), connection, condition),
                rows);
    }

    private Stream<List<?>> parts(List<IssueTruth> issues, Function<IssueTruth, Stream<?>> parts) {
        return issues.stream().flatMap(issue -> parts.apply(issue).map(part -> List.of(id(issue), part)));
    }

    private Stream<List<?>> labelled(String stream, String entity) {
        return jira.objects().rows(stream).stream()
                .map(row -> List.of(id(entity, row.key().get(0)), row.label()));
    }

    private Stream<List<?>> onBoards(String stream, String entity) {
        return jira.objects().rows(stream).stream()
                .map(row -> List.of(
                        id("Board", row.key().get(0)), id(entity, row.key().get(1))));
    }

    private String id(IssueTruth issue) {
        return id("Issue", issue.id());
    }

    private String id(String entity, Object key) {
        return "jira:Jira" + entity + ":" + connection + ":" + key;
    }
}
