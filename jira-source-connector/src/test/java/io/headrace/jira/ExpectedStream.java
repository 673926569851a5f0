package io.headrace.jira;

import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.ObjectRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some columns of a stream, and what a site's truth says that they hold.
 *
 * @param rows takes the site, and its issues that are within the filter
 */
record ExpectedStream(
        String name, List<String> columns, BiFunction<JiraSimulator, List<IssueTruth>, Stream<List<?>>> rows) {
    static final List<ExpectedStream> OF_ISSUES = List.of(
            owned(
                    "issues",
                    List.of("id", "key", "summary", "status", "updateDate"),
                    issue -> Stream.of(List.of(
                            issue.id(), issue.key(), issue.summary(), issue.status(), Date.from(issue.updated())))),
            owned(
                    "comments",
                    List.of("issueId", "id"),
                    issue -> issue.comments().stream().map(comment -> List.of(issue.id(), comment.id()))),
            owned(
                    "worklogs",
                    List.of("issueId", "id", "timeSpentSeconds"),
                    issue -> issue.worklogs().stream()
                            .map(worklog -> List.of(issue.id(), worklog.id(), worklog.seconds()))),
            owned(
                    "issue_changelogs",
                    List.of("issueId", "historyId", "itemIndex"),
                    issue -> issue.histories().stream()
                            .flatMap(history -> IntStream.range(
                                            0, history.changes().size())
                                    .mapToObj(item -> List.of(issue.id(), history.id(), item)))),
            owned(
                    "issue_labels",
                    List.of("issueId", "label"),
                    issue -> issue.labels().stream().map(label -> List.of(issue.id(), label))),
            owned(
                    "domain.issues",
                    List.of("id", "issue_key", "title"),
                    issue -> Stream.of(List.of(domainId(issue), issue.key(), issue.summary()))),
            owned(
                    "domain.issue_labels",
                    List.of("issue_id", "label_name"),
                    issue -> issue.labels().stream().map(label -> List.of(domainId(issue), label))),
            owned(
                    "domain.issue_comments",
                    List.of("id"),
                    issue -> issue.comments().stream()
                            .map(comment -> List.of("jira:JiraIssueComment:1:" + issue.id() + ":" + comment.id()))));

    static final ExpectedStream SLAS = new ExpectedStream(
            "issue_slas",
            List.of("issueId", "ongoing", "paused", "breached", "goalMillis"),
            (jira, issues) -> issues.stream()
                    .flatMap(issue -> jira.slas().cycles(issue.id()).stream()
                            .map(cycle -> List.of(
                                    issue.id(),
                                    cycle.ongoing(),
                                    cycle.paused(),
                                    jira.slas().isBreached(cycle),
                                    cycle.goal().toMillis()))));

    /** The fields whose periods are compared. */
    static final Set<String> FOLLOWED_FIELDS = Set.of("status", "summary", "priority");

    static final List<ExpectedStream> OF_PERIODS = List.of(
            owned(
                    "issue_field_periods",
                    List.of("issueId", "fieldId", "value", "startDate", "endDate"),
                    issue -> Map.of(
                                    "status",
                                    issue.status(),
                                    "summary",
                                    issue.summary(),
                                    "priority",
                                    String.valueOf(issue.priority()))
                            .entrySet()
                            .stream()
                            .flatMap(field -> periods(issue, field.getKey(), field.getValue()))),
            owned(
                    "issue_status_periods",
                    List.of("issueId", "status", "startDate", "endDate"),
                    issue -> periods(issue, "status", issue.status())
                            .map(row -> Arrays.asList(row.get(0), row.get(2), row.get(3), row.get(4)))),
            owned(
                    "issue_sprint_periods",
                    List.of("issueId", "sprintId"),
                    issue -> issue.sprints().stream().map(sprint -> List.of(issue.id(), sprint.id()))));

    static final Map<Kind, ExpectedStream> OF_CATALOGUE = Map.of(
            Kind.VERSIONS, numbered("project_versions"),
            Kind.BOARDS, numbered("boards"),
            Kind.SPRINTS, numbered("sprints"),
            Kind.GROUPS, listed("groups", "groups", List.of("name"), row -> List.of(row.label())),
            Kind.USERS,
                    listed(
                            "domain.accounts",
                            "users",
                            List.of("id", "full_name"),
                            row -> List.of("jira:JiraAccount:1:" + row.key().get(0), row.label())));

    String topic() {
        return "jira." + name;
    }

    private static ExpectedStream owned(String name, List<String> columns, Function<IssueTruth, Stream<List<?>>> rows) {
        return new ExpectedStream(
                name, columns, (jira, issues) -> issues.stream().flatMap(rows));
    }

    private static Stream<List<?>> periods(IssueTruth issue, String field, String present) {
        List<List<?>> periods = new ArrayList<>();
        Date start = Date.from(issue.created());
        for (var entry : issue.histories()) {
            for (var change : entry.changes()) {
                if (change.field().equals(field) && !Objects.equals(change.fromText(), change.toText())) {
                    periods.add(Arrays.asList(issue.id(), field, change.fromText(), start, Date.from(entry.created())));
                    start = Date.from(entry.created());
                }
            }
        }
        periods.add(Arrays.asList(issue.id(), field, present, start, null));
        return periods.stream();
    }

    private static ExpectedStream numbered(String name) {
        return listed(
                name,
                name,
                List.of("id", "name"),
                row -> List.of(Long.valueOf(row.key().get(row.key().size() - 1)), row.label()));
    }

    private static ExpectedStream listed(
            String name, String object, List<String> columns, Function<ObjectRow, List<?>> row) {
        return new ExpectedStream(
                name,
                columns,
                (jira, issues) -> jira.objects().rows(object).stream().map(row));
    }

    private static String domainId(IssueTruth issue) {
        return "jira:JiraIssue:1:" + issue.id();
    }
}
