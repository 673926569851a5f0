package io.headrace.jira.issue;

import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.timestamp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.issue.ChildStream.Source;
import io.headrace.jira.json.Times;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Table;
import io.headrace.mirror.row.Fingerprint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The streams that are made from an issue's history. */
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
                    string("field", "field", "The field's name at the time."),
                    string("fieldId", "fieldId", "The field's id.").cloudOnly(),
                    string("fieldType", "fieldtype", "`jira` or `custom`."),
                    string("from", "from", "The old value's id.").fieldValue(),
                    string("fromString", "fromString", "The old value as text.").fieldValue(),
                    string("to", "to", "The new value's id.").fieldValue(),
                    string("toString", "toString", "The new value as text.").fieldValue()));

    // Not an ordinal stream: closing the last period must send that row alone.
    private static final Table PERIOD = ChildStream.table(
            "IssueStatusPeriodRow",
            List.of(
                    int64("sequence", "sequence", "The stay's place among the issue's stays, from 0.")
                            .key(),
                    int64("statusId", "statusId", "The status's id."),
                    string("status", "status", "The status's name as the history has it."),
                    timestamp("startDate", "start", "When the issue entered the status, or was created in it."),
                    timestamp("endDate", "end", "When it left. Null while it is there."),
                    int64("durationSeconds", "seconds", "Calendar time in the status. Null while it is there.")));

    private HistoryStreams() {}

    static OwnedStream changelogs(RecordSettings settings) {
        boolean namedTextStays = settings.privacy().mode() == Privacy.Mode.DROP;
        return new ChildStream(
                        "issue_changelogs",
                        "One field's change in an issue's history.",
                        new Source(
                                CHANGELOG,
                                issue -> issue.changes().stream()
                                        .map(HistoryStreams::item)
                                        .toList()),
                        CHANGE,
                        settings,
                        Fingerprint.of(
                                settings.disclosureShape(),
                                namedTextStays ? settings.customFields().shape() : 0))
                .neverEdited();
    }

    static OwnedStream statusPeriods(RecordSettings settings) {
        return new ChildStream(
                "issue_status_periods",
                "One stay of an issue in a status.",
                new Source(CHANGELOG.and(Needs.fields("status")), HistoryStreams::periods),
                PERIOD,
                settings);
    }

    private static JsonNode item(Change change) {
        ObjectNode item = JsonNodeFactory.instance
                .objectNode()
                .put("ordinal", change.ordinal())
                .put("itemIndex", change.item())
                .put("field", change.field())
                .put("fieldId", change.fieldId())
                .put("fieldtype", change.fieldType())
                .put("from", change.from())
                .put("fromString", change.fromString())
                .put("to", change.to())
                .put("toString", change.toText());
        item.set("id", change.history().path("id"));
        item.set("created", change.history().path("created"));
        return item.set("author", change.author());
    }

    private static List<JsonNode> periods(IssueView issue) {
        // A workflow migration logs a change from a status to itself, which does not end a stay.
        List<Change> moves = issue.changes().stream()
                .filter(change -> change.isOfStatus()
                        && (change.to() == null || !change.to().equals(change.from())))
                .toList();
        JsonNode current = issue.field("status");
        JsonNode start = issue.field("created");
        ObjectNode open = moves.isEmpty()
                ? period(
                        0, current.path("id").asText(null), current.path("name").asText(null), start)
                : period(0, moves.get(0).from(), moves.get(0).fromString(), start);
        List<JsonNode> periods = new ArrayList<>(List.of(open));
        for (Change move : moves) {
            JsonNode moved = move.history().path("created");
            close(open, moved);
            open = period(periods.size(), move.to(), move.toText(), moved);
            periods.add(open);
        }
        return periods;
    }

    private static ObjectNode period(int sequence, @Nullable String statusId, @Nullable String name, JsonNode start) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("sequence", sequence)
                .put("statusId", statusId)
                .put("status", name)
                .set("start", start);
    }

    /** An imported issue can have history from before its creation, which gives no duration. */
    private static void close(ObjectNode period, JsonNode end) {
        period.set("end", end);
        Instant from = Times.instant(period.path("start"));
        Instant to = Times.instant(end);
        if (from != null && to != null && !to.isBefore(from)) {
            period.put("seconds", Duration.between(from, to).toSeconds());
        }
    }
}
