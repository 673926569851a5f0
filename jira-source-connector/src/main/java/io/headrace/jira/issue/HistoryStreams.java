package io.headrace.jira.issue;

import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.timestamp;

import io.headrace.jira.history.Change;
import io.headrace.jira.history.StatusPeriods;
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
                    impersonal("fieldId", "fieldId", "The field's id.").cloudOnly(),
                    impersonal("fieldType", "fieldtype", "`jira` or `custom`."),
                    string("from", "from", "The old value's id.").fieldValue(),
                    string("fromString", "fromString", "The old value as text.").fieldValue(),
                    string("to", "to", "The new value's id.").fieldValue(),
                    string("toString", "toString", "The new value as text.").fieldValue()));

    // Keyed by sequence, not ordinal: an edit to one row of an ordinal stream sends all the issue's rows again.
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

    private HistoryStreams() {}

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
                                issue -> StatusPeriods.of(
                                        issue.changes(), issue.json().path("fields"))),
                        PERIOD,
                        settings)
                .warningOf(StatusPeriods::warning);
    }
}
