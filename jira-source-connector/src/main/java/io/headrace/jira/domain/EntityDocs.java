package io.headrace.jira.domain;

import io.headrace.domain.Entity;

/** What each domain stream holds when Jira fills it, for the stream reference. */
public final class EntityDocs {
    private EntityDocs() {}

    public static String of(Entity entity) {
        return switch (entity) {
            case ISSUES -> """
                    An issue. `component` and `fix_versions` are sorted. The lead time is null if it was resolved before
                    its creation. As in DevLake, `due_date` is midnight in the time zone of the connector's account.""";
            case ISSUE_CHANGELOGS -> """
                    One field's change. Upsert it by its key, so that tombstones find their rows. If one edit changes a
                    field twice, the second id ends in `:2`. A status that no workflow uses has no standard value unless
                    `domain.statuses` names it. Ids in the `original_` values may name sprints and people that are gone.""";
            case ISSUE_COMMENTS ->
                "A comment, as `jira:JiraIssueComment:1:<issue>:<comment>`. DevLake keeps only one for each issue.";
            case ISSUE_WORKLOGS ->
                "Work logged on an issue. Unlike DevLake's, it has its comment, and `logged_date` is its creation.";
            case BOARDS -> """
                    A board. Issues that are on none get a stand-in of type `project`:
                    `jira:JiraBoard:1:project-<project id>`.""";
            case BOARD_ISSUES -> """
                    An issue on a board, as in [`board_issues`](#board_issues). Each read lists every issue's id twice,
                    so lengthen the interval on a very large site.""";
            case SPRINTS -> """
                    A sprint. `original_board_id` is null if its board is deleted or private. The point totals need
                    `sprint_reports` in `streams`, and a board that estimates in points. A sprint that only issues
                    mention arrives about 15 seconds after the next offset flush, and outlasts those issues.""";
            case ACCOUNTS -> """
                    A person. One who leaves the user list keeps a row with only the id. One whom only issues mention
                    arrives about 15 seconds after the next offset flush. Accounts are never deleted.""";
            case ISSUE_COMMITS, ISSUE_REPO_COMMITS ->
                "A [link to a commit](links.md). Unlike in DevLake, it needs no configured pattern.";
            default -> "A row of the domain layer's `" + entity.table() + "`.";
        };
    }
}
