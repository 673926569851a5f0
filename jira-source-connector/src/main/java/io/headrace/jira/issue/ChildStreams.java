package io.headrace.jira.issue;

import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.date;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.issue.Needs.Extra;
import io.headrace.jira.json.Elements;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Table;
import io.headrace.mirror.row.Fingerprint;
import java.util.ArrayList;
import java.util.List;

/** The streams that hold an issue's lists. */
final class ChildStreams {
    private static final Table ATTACHMENT = keyedById("AttachmentRow", IssueParts.ATTACHMENT);
    private static final Table COMMENT = keyedById("CommentRow", IssueParts.COMMENT);
    private static final Table WORKLOG = keyedById(
            "WorklogRow", IssueParts.WORKLOG, int64("timeSpentSeconds", "timeSpentSeconds", "The exact time logged."));

    private static final List<Column> VERSION = List.of(
            int64("versionId", "id", "The version's id.").key(),
            impersonal("name", "name", "The version's name."),
            bool("released", "released", "Whether it is released."),
            bool("archived", "archived", "Whether it is archived."),
            date("releaseDate", "releaseDate", "The day of its release, planned or past."));

    private static final List<Column> COMPONENT = List.of(
            int64("componentId", "id", "The component's id.").key(),
            impersonal("name", "name", "The component's name."));

    private static final List<Column> LINK = List.of(
            IssueParts.LINK_ID.key(),
            IssueParts.LINK_PHRASE,
            int64("typeId", "type.id", "The link type's id."),
            IssueParts.LINK_TYPE_NAME,
            IssueParts.LINK_DIRECTION,
            int64("linkedIssueId", "inwardIssue.id|outwardIssue.id", "The other issue's id."),
            impersonal("linkedIssueKey", "inwardIssue.key|outwardIssue.key", "The other issue's key."));

    private static final List<Column> SUBTASK = List.of(
            int64("subtaskId", "id", "The subtask's id.").key(),
            impersonal("subtaskKey", "key", "The subtask's key."),
            string("summary", "fields.summary", "The subtask's summary.").freeText(),
            impersonal("issueType", "fields.issuetype.name", "The name of the subtask's type."),
            impersonal("status", "fields.status.name", "The name of the subtask's status."));

    private static final List<Column> TRANSITION = List.of(
            int64("id", "id", "The transition's id in its workflow.").key(),
            impersonal("name", "name", "The transition's name."),
            int64("toStatusId", "to.id", "The status it leads to."),
            impersonal("toStatus", "to.name", "That status's name."),
            impersonal("toStatusCategory", "to.statusCategory.key", "`new`, `indeterminate` or `done`."),
            bool("hasScreen", "hasScreen", "Whether it asks for input.").cloudOnly(),
            bool("isGlobal", "isGlobal", "Whether it is open from every status.")
                    .cloudOnly());

    private static final List<Column> SPRINT = List.of(
            int64("sprintId", "id", "The sprint's id.").key(),
            int64("boardId", "boardId", "The board the sprint was created on."));

    private static final List<Column> PERSON = List.of(
            string("accountId", ".", "The account id on Cloud, the user key on Data Center.")
                    .personId()
                    .key(),
            string("name", ".", "What JQL accepts for the person.").personName(),
            string("displayName", ".", "The full name.").personDisplayName(),
            bool("active", "active", "False for a deactivated account.").personDetail());

    private ChildStreams() {}

    static List<OwnedStream> all(RecordSettings settings) {
        return List.of(
                AttachmentContents.stream(settings),
                new ChildStream(
                                "attachments",
                                "The metadata of a file attached to an issue.",
                                IssueList.field("attachment"),
                                ATTACHMENT,
                                settings)
                        .neverEdited(),
                new ChildStream(
                        "comments",
                        "A comment on an issue.",
                        new IssueList(RestrictedParts.COMMENT_MARKS.and(RichText.needs(settings)), RichText::comments),
                        COMMENT,
                        settings,
                        Fingerprint.of(settings.disclosureShape(), settings.textFormat())),
                new ChildStream(
                        "issue_affected_versions",
                        "A version that an issue affects.",
                        IssueList.field("versions"),
                        ChildStream.table("IssueAffectedVersionRow", VERSION),
                        settings),
                HistoryStreams.changelogs(settings),
                new ChildStream(
                        "issue_components",
                        "A component of an issue.",
                        IssueList.field("components"),
                        ChildStream.table("IssueComponentRow", COMPONENT),
                        settings),
                HistoryStreams.fieldPeriods(settings),
                new FieldValueStream(settings),
                new ChildStream(
                        "issue_fix_versions",
                        "A version that fixes an issue.",
                        IssueList.field("fixVersions"),
                        ChildStream.table("IssueFixVersionRow", VERSION),
                        settings),
                new ChildStream(
                        "issue_labels",
                        "A label of an issue.",
                        new IssueList(Needs.fields("labels"), issue -> issue.field("labels")),
                        ChildStream.table(
                                "IssueLabelRow",
                                List.of(impersonal("label", ".", "The label.").key())),
                        settings),
                new ChildStream(
                        "issue_links",
                        "One end of a link between two issues.",
                        IssueList.LINKS,
                        ChildStream.table("IssueLinkRow", LINK),
                        settings),
                HistoryStreams.sprintPeriods(settings),
                HistoryStreams.statusPeriods(settings),
                new ChildStream(
                        "issue_subtasks",
                        "A subtask of an issue.",
                        new IssueList(Needs.fields("subtasks"), ChildStreams::subtasks),
                        ChildStream.table("IssueSubtaskRow", SUBTASK),
                        settings),
                new ChildStream(
                        "issue_transitions",
                        "A move that the connector's account could now make with an issue.",
                        IssueList.at("/transitions", Needs.of(Extra.TRANSITIONS)),
                        ChildStream.table("IssueTransitionRow", TRANSITION),
                        settings),
                new ChildStream(
                        "sprint_issues",
                        "An issue's place in a sprint, open or closed.",
                        IssueList.SPRINTS,
                        ChildStream.table("SprintIssueRow", SPRINT),
                        settings),
                new ChildStream(
                        "votes",
                        "A person's vote for an issue.",
                        IssueList.at(
                                "/fields/votes/voters", Needs.fields("votes").and(Needs.of(Extra.VOTERS))),
                        ChildStream.table("VoteRow", PERSON),
                        settings),
                new ChildStream(
                        "watchers",
                        "A person who watches an issue.",
                        IssueList.at(
                                "/fields/watches/watchers",
                                Needs.fields("watches").and(Needs.of(Extra.WATCHERS))),
                        ChildStream.table("WatcherRow", PERSON),
                        settings),
                new ChildStream(
                        "worklogs",
                        "Work logged on an issue. Worklogs made through Tempo may have the Tempo app as their"
                                + " author; only Tempo's own API, which is not read, names the person.",
                        RichText.worklogList(settings),
                        WORKLOG,
                        settings,
                        settings.textFormat().shapeIfConverted(settings.disclosureShape(WORKLOG))));
    }

    private static List<JsonNode> subtasks(IssueView issue) {
        return Elements.objects(issue.field(issue.field("subtasks").isArray() ? "subtasks" : "sub-tasks"));
    }

    /** Has every column of the issue record's struct, so that an issue too large for one record loses nothing. */
    private static Table keyedById(String name, Table part, Column... more) {
        List<Column> columns = new ArrayList<>();
        for (Column column : part.columns()) {
            if (column.name().equals("id")) {
                columns.add(0, column.key());
            } else {
                columns.add(column);
            }
        }
        columns.addAll(List.of(more));
        return ChildStream.table(name, columns);
    }
}
