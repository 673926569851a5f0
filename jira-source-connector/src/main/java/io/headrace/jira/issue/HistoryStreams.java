package io.headrace.jira.issue;

import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.timestamp;

import io.headrace.jira.history.Change;
import io.headrace.jira.history.StatusPeriods;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Table;
import io.headrace.mirror.row.Fingerprint;
import java.util.List;

/** Declares the streams that are made from an issue's history. */
final class HistoryStreams {
    private static final Needs CHANGELOG = Needs.of(Needs.Extra.CHANGELOG);

    private static final Table CHANGE = ChildStream.table(
            "IssueChangelogRow",
            List.of(
                    int64("ordinal", "ordinal", "The item's place in the issue's history, from 0.")
                            .key(),
                    int64("historyId", "id", "The id of the entry, which holds all items of one edit."),
                    int32("itemIndex", "itemIndex", "The item's place in its entry, from 0."),
                    timestamp("creationDate", "created", "When the change was made."),
                    IssueParts.AUTHOR,
                    IssueParts.AUTHOR_ID,
                    IssueParts.AUTHOR_DISPLAY_NAME,
                    impersonal("field", "field", "The field's name at the time."),
                    impersonal(
                            "fieldId",
                            "fieldId",
                            "The field's id. On Data Center, null unless the name identifies one field."),
                    impersonal("fieldType", "fieldtype", "`jira` or `custom`."),
                    string("from", "from", "The old value's id.").fieldValue(),
                    string("fromString", "fromString", "The old value as text.").fieldValue(),
                    string("to", "to", "The new value's id.").fieldValue(),
                    string("toString", "toString", "The new value as text.").fieldValue()));

    private static final Table PERIOD = ChildStream.table(
            "IssueStatusPeriodRow",
            List.of(
                    int64("sequence", "sequence", "The stay's place among the issue's stays, from 0.")
                            .key(),
                    int64("statusId", "statusId", "The status's id."),
                    impersonal(
                            "status",
                            "status",
                            "The status's name as the history has it; for the open stay, its present name."),
                    timestamp("startDate", "start", "When the issue entered the status, or was created in it."),
                    timestamp("endDate", "end", "When it left. Null while it is there."),
                    int64("durationSeconds", "seconds", "Calendar time in the status. Null while it is there.")));

    private static final Column PERIOD_NUMBER = int64(
                    "ordinal", "ordinal", "The period's place among the issue's periods, from 0, by start.")
            .key();
    private static final Column INFERRED = Column.bool(
            "inferred",
            "inferred",
            "True where the history disagrees with the issue, which then wins. The dates are a guess.");

    private static final Table FIELD_PERIOD = ChildStream.table(
            "IssueFieldPeriodRow",
            List.of(
                    PERIOD_NUMBER,
                    impersonal(
                            "fieldId",
                            "fieldId",
                            "Such as `status`, `fixVersions` or `customfield_10005`. The epic link is `parent`, and"
                                    + " the key is `issuekey`."),
                    string("valueId", "id", "The id of what the value names. Null for text, numbers, dates and groups.")
                            .fieldValue(),
                    string(
                                    "value",
                                    "text",
                                    "The last known name, or text such as `1.5`, `2026-03-01`, `2026-03-01T08:00:00.000Z` or"
                                            + " `blocks AB-2`. Estimates are seconds, and 0 counts as none. Null, with a warning, if it"
                                            + " cannot be parsed.")
                            .fieldValue(),
                    Column.float64("numberValue", "number", "The value of a number field; seconds for time tracking."),
                    Column.bool(
                            "isStoryPoints",
                            "isStoryPoints",
                            "True for the one field that holds this issue's story points."),
                    timestamp("startDate", "start", "When the field got the value, or the issue was created with it."),
                    timestamp("endDate", "end", "When it lost the value. Null while it has it."),
                    INFERRED));

    private static final Table SPRINT_PERIOD = ChildStream.table(
            "IssueSprintPeriodRow",
            List.of(
                    PERIOD_NUMBER,
                    int64("sprintId", "id", "The sprint's id."),
                    timestamp("startDate", "start", "When the issue joined the sprint, or was created in it."),
                    timestamp(
                            "endDate",
                            "end",
                            "When it was taken out. Null while it is there, also after the sprint has closed."),
                    INFERRED));

    private HistoryStreams() {}

    static OwnedStream fieldPeriods(RecordSettings settings) {
        return new ChildStream(
                        "issue_field_periods",
                        "A [period](history.md) in which a field had a value; one for each element of a list."
                                + " Long texts, rank, SLAs and computed fields are left out. An app's own JSON has only the"
                                + " values that its history gives.",
                        new IssueList(
                                CHANGELOG.and(IssueHistory.needs()),
                                issue -> issue.history().fieldPeriods()),
                        FIELD_PERIOD,
                        settings,
                        Fingerprint.of(
                                settings.disclosureShape(), settings.namedTextShape(), settings.storyPointsFields()))
                .warningOf(StatusPeriods::warning)
                .ofPeriods();
    }

    static OwnedStream sprintPeriods(RecordSettings settings) {
        return new ChildStream(
                        "issue_sprint_periods",
                        "One stay of an issue in a sprint.",
                        new IssueList(
                                catalog -> CHANGELOG.and(catalog.sprintNeeds()),
                                issue -> issue.history().sprintPeriods()),
                        SPRINT_PERIOD,
                        settings)
                .ofPeriods();
    }

    static OwnedStream changelogs(RecordSettings settings) {

        return new ChildStream(
                        "issue_changelogs",
                        "One field's change in an issue's history.",
                        new IssueList(
                                CHANGELOG,
                                issue -> issue.changes().stream()
                                        .map(Change::toJson)
                                        .toList()),
                        CHANGE,
                        settings,
                        Fingerprint.of(settings.disclosureShape(), settings.namedTextShape()))
                .neverEdited();
    }

    static OwnedStream statusPeriods(RecordSettings settings) {
        return new ChildStream(
                        "issue_status_periods",
                        "One stay of an issue in a status.",
                        new IssueList(
                                CHANGELOG.and(Needs.fields(StatusPeriods.FIELDS)),
                                issue -> issue.history().statusPeriods()),
                        PERIOD,
                        settings)
                .warningOf(StatusPeriods::warning)
                .ofPeriods();
    }
}
