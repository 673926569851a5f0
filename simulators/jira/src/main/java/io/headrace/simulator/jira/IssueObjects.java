package io.headrace.simulator.jira;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects that are issues, belong to one, or list them. Changes go to the last issue that suits. */
final class IssueObjects {
    private final SiteState state;
    private final Site site;
    private final Truth truth;
    private final Map<String, SiteObjects.Definition> definitions = new HashMap<>();

    IssueObjects(JiraSimulator jira) {
        this.state = jira.state();
        this.site = jira.site();
        this.truth = jira.truth();
    }

    Map<String, SiteObjects.Definition> definitions() {
        define(
                "issues",
                each(issue -> List.of(issue), (issue, same) -> ObjectRow.of(issue.summary(), issue.id())),
                label -> site.edit(last("").id(), edit -> edit.summary(label)),
                () -> site.delete(last("project = GAMMA").id()));
        define(
                "issue_changelogs",
                () -> truth.issues().stream()
                        .flatMap(issue -> issue.histories().stream())
                        .flatMap(history -> IntStream.range(0, history.changes().size())
                                .mapToObj(index -> ObjectRow.of(
                                        history.changes().get(index).field(), history.id(), index))),
                label -> site.edit(last("").id(), edit -> edit.summary(label)),
                () -> site.delete(last("project = DELTA").id()));
        define(
                "issue_transitions",
                each(IssueTruth::transitions, (issue, id) -> ObjectRow.of("", issue.id(), id)),
                label -> site.edit(last("status = 10000").id(), edit -> edit.transition("In Progress")),
                () -> site.edit(last("status = 3").id(), edit -> edit.transition("In Review")));
        children();
        memberships();
        people();
        agile();
        return definitions;
    }

    private void children() {
        define(
                "comments",
                each(IssueTruth::comments, (issue, comment) -> ObjectRow.of(comment.body(), comment.id())),
                label -> editLast(IssueTruth::comments, (edit, comment) -> edit.editComment(comment.id(), label)),
                () -> editLast(IssueTruth::comments, (edit, comment) -> edit.deleteComment(comment.id())));
        Runnable deleteWorklog =
                () -> editLast(IssueTruth::worklogs, (edit, worklog) -> edit.deleteWorklog(worklog.id()));
        define(
                "worklogs",
                each(IssueTruth::worklogs, (issue, worklog) -> ObjectRow.of(worklog.comment(), worklog.id())),
                label -> editLast(IssueTruth::worklogs, (edit, worklog) -> edit.describeWorklog(worklog.id(), label)),
                deleteWorklog);
        define(
                "worklog_deleted",
                () -> state.deletedWorklogs.keySet().stream().map(id -> ObjectRow.of("", id)),
                label -> deleteWorklog.run(),
                null);
        define(
                "attachments",
                each(
                        IssueTruth::attachments,
                        (issue, attachment) -> ObjectRow.of(attachment.filename(), attachment.id())),
                label -> site.attach(last("").id(), label, 100),
                () -> editLast(IssueTruth::attachments, (edit, attachment) -> edit.detach(attachment.id())));
        define(
                "issue_links",
                each(IssueTruth::links, (issue, link) -> ObjectRow.of("", issue.id(), link.id())),
                label -> site.link(
                        last("project = ALPHA").id(), last("project = BETA").id()),
                () -> site.unlink(
                        having(IssueTruth::links).id(),
                        SiteObjects.last(having(IssueTruth::links).links()).id()));
        define(
                "issue_subtasks",
                each(IssueTruth::subtasks, (issue, subtask) -> ObjectRow.of("", issue.id(), subtask)),
                label -> site.create(
                        "ALPHA",
                        edit -> edit.summary(label)
                                .type("Sub-task")
                                .parent(last("project = ALPHA AND issuetype in (Story, Task, Bug)")
                                        .id())),
                () -> editLast(IssueTruth::subtasks, (edit, subtask) -> site.delete(subtask)));
    }

    private void memberships() {
        long[] ofAlpha = {StandardCatalogue.FIRST};
        membership(
                "issue_components",
                IssueTruth::components,
                "component",
                edit -> edit.components(ofAlpha),
                IssueEdit::components);
        membership(
                "issue_fix_versions",
                IssueTruth::fixVersions,
                "fixVersion",
                edit -> edit.fixVersions(ofAlpha),
                IssueEdit::fixVersions);
        membership(
                "issue_affected_versions",
                IssueTruth::affectedVersions,
                "affectedVersion",
                edit -> edit.affectedVersions(ofAlpha),
                IssueEdit::affectedVersions);
    }

    private void membership(
            String name,
            Function<IssueTruth, List<Item>> items,
            String field,
            Consumer<IssueEdit> join,
            Consumer<IssueEdit> leave) {
        define(
                name,
                each(items, (issue, item) -> ObjectRow.of(item.label(), issue.id(), item.id())),
                label -> site.edit(
                        last("project = ALPHA AND " + field + " is EMPTY").id(), join),
                () -> site.edit(having(items).id(), leave));
    }

    private void people() {
        define(
                "votes",
                each(IssueTruth::voters, (issue, user) -> ObjectRow.of("", issue.id(), state.people.id(user))),
                label -> site.edit(last("voter is EMPTY").id(), edit -> edit.issue.voters = List.of(5L)),
                () -> editLast(
                        IssueTruth::voters,
                        (edit, user) -> edit.issue.voters = Issue.without(edit.issue.voters, user::equals)));
        define(
                "watchers",
                each(IssueTruth::watchers, (issue, user) -> ObjectRow.of("", issue.id(), state.people.id(user))),
                label -> site.edit(last("watcher is EMPTY").id(), edit -> edit.issue.watchers = List.of(5L)),
                () -> editLast(
                        IssueTruth::watchers,
                        (edit, user) -> edit.issue.watchers = Issue.without(edit.issue.watchers, user::equals)));
    }

    private void agile() {
        define(
                "sprint_issues",
                each(IssueTruth::sprints, (issue, sprint) -> ObjectRow.of("", sprint.id(), issue.id())),
                label -> site.edit(last("project = ALPHA AND sprint is EMPTY").id(), edit -> edit.sprints(2)),
                () -> site.edit(having(IssueTruth::sprints).id(), IssueEdit::sprints));
        define(
                "board_issues",
                () -> boards().flatMap(board ->
                        truth.ids(AgileEndpoints.jql(board)).stream().map(id -> ObjectRow.of("", board.id(), id))),
                label -> site.create("BETA", edit -> edit.summary(label)),
                () -> site.edit(last("project = BETA").id(), edit -> edit.move("TO")));
        define(
                "epics",
                () -> boards().flatMap(
                                board -> truth.issues(AgileEndpoints.jql(board) + " AND issuetype = Epic").stream())
                        .map(epic -> ObjectRow.of(epic.summary(), epic.id())),
                label -> site.edit(last("issuetype = Epic").id(), edit -> edit.summary(label)),
                () -> site.edit(last("issuetype = Epic").id(), edit -> edit.type("Story")));
    }

    private Stream<Item> boards() {
        return AgileEndpoints.openBoards(state.catalogue).stream();
    }

    private <T> Supplier<Stream<ObjectRow>> each(
            Function<IssueTruth, List<T>> parts, BiFunction<IssueTruth, T, ObjectRow> row) {
        return () -> truth.issues().stream()
                .flatMap(issue -> parts.apply(issue).stream().map(part -> row.apply(issue, part)));
    }

    private <T> void editLast(Function<IssueTruth, List<T>> parts, BiConsumer<IssueEdit, T> change) {
        IssueTruth issue = having(parts);
        site.edit(issue.id(), edit -> change.accept(edit.updated(state.stamp()), SiteObjects.last(parts.apply(issue))));
    }

    private <T> IssueTruth having(Function<IssueTruth, List<T>> parts) {
        return SiteObjects.last(
                Issue.without(truth.issues(), issue -> parts.apply(issue).isEmpty()));
    }

    private IssueTruth last(String jql) {
        return truth.issue(SiteObjects.last(truth.ids(jql)));
    }

    private void define(
            String name, Supplier<Stream<ObjectRow>> rows, Consumer<String> change, @Nullable Runnable delete) {
        definitions.put(name, new SiteObjects.Definition(rows, change, delete));
    }
}
