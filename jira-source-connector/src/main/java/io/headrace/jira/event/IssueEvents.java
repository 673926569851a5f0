package io.headrace.jira.event;

import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.strings;
import static io.headrace.jira.table.Column.structs;
import static io.headrace.jira.table.Column.timestamp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.Table;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/** The stream of what happened to issues. Thread-safe. */
public final class IssueEvents implements OwnedStream {
    public static final String NAME = "issue_events";

    /** No older event is sent. That lets the ledger forget a deleted issue, which may only be hidden and come back. */
    private static final Duration OLDEST = Duration.ofDays(90);

    /** In case Jira's clock is set back. */
    private static final Duration MARGIN = Duration.ofDays(1);

    private static final Table CHANGE = Table.of(
            "IssueEventChange",
            impersonal("field", "field", "The field's name at the time."),
            impersonal("fieldId", "fieldId", "The field's id, as in `issue_changelogs`."),
            impersonal("fieldType", "fieldtype", "`jira` or `custom`."),
            string("oldId", "from", "The old value's id.").fieldValue(),
            string("oldValue", "fromString", "The old value as text.").fieldValue(),
            string("newId", "to", "The new value's id.").fieldValue(),
            string("newValue", "toString", "The new value as text.").fieldValue());

    private static final Table EVENT = Table.of(
            "IssueEvent",
            int64("issueId", "issueId", "The issue's id.").ownerId(),
            impersonal("issueKey", "Key", "The issue's key just after the event."),
            impersonal("type", "type", "`created`, `updated`, `commented` or `deleted`.")
                    .required(),
            timestamp("time", "time", "When it happened; for a deletion, when it was noticed.")
                    .required(),
            int64("id", "id", "The id of the history entry or of the comment."),
            string("actorId", "actor", "The stable identity of whoever did it.").personId(),
            impersonal("projectKey", "projectKey", "The project's key just after the event."),
            impersonal("issueType", "issuetype", "The type's name just after the event."),
            impersonal("priority", "priority", "The priority's name just after the event."),
            impersonal("status", "status", "The status's name just after the event."),
            string("summary", "summary", "The summary just after the event.").fieldValue(),
            structs("changes", "changes", CHANGE, "The fields that an edit changed.")
                    .nullWhenAbsent(),
            strings("warnings", "warnings", "Says so if the record was too large to send whole.")
                    .impersonal()
                    .nullWhenAbsent());

    private static final Schema KEY = SchemaBuilder.struct()
            .name("io.headrace.jira.IssueEventKey")
            .field("issueId", Schema.INT64_SCHEMA)
            .field("event", Schema.STRING_SCHEMA)
            .build();

    private final RecordSettings settings;
    private final Instant firstStart;
    private final InstantSource jiraClock;

    public IssueEvents(RecordSettings settings, Instant firstStart, InstantSource jiraClock) {
        this.settings = settings;
        this.firstStart = firstStart;
        this.jiraClock = jiraClock;
    }

    /** The event of a deletion that has just been noticed. */
    public Row deletion(long issueId) {
        Instant now = jiraClock.instant();
        Event event = new Event(EventType.DELETED, now, now.toEpochMilli(), MissingNode.getInstance(), List.of());
        return row(event, event.toJson(issueId));
    }

    /** Events from before this time can no longer be sent, so the ledger need not remember them. */
    Instant forgettableBefore() {
        return jiraClock.instant().minus(OLDEST).minus(MARGIN);
    }

    @Override
    public List<Row> rows(IssueView issue) {
        IssueStory story = new IssueStory(issue, settings.privacy());
        return story
                .since(Collections.max(List.of(firstStart, jiraClock.instant().minus(OLDEST))))
                .stream()
                .map(event -> row(event, story.describe(event)))
                .toList();
    }

    private Row row(Event event, JsonNode json) {
        Row row = EVENT.row(EVENT.value(json, new Reading(json, settings.privacy())));
        return new Row(event.key(), row.value(), row.hash(), row.bytes());
    }

    @Override
    public Needs needs(FieldCatalog catalog) {
        return IssueStory.NEEDS;
    }

    @Override
    public boolean appends() {
        return true;
    }

    @Override
    public Map<String, String> headersOfNew(Struct value) {
        return EventHeaders.of(value);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String doc() {
        return "One [edit, creation, new comment or deletion](events.md) since the connector first"
                + " started, up to 90 days old. No wildcard selects it. A deletion has only `issueId`,"
                + " `type` and `time`. Events do not wait for an offset flush, except once at the first"
                + " start.";
    }

    @Override
    public List<Column> columns() {
        return EVENT.columns();
    }

    @Override
    public Schema keySchema() {
        return KEY;
    }

    @Override
    public Schema valueSchema() {
        return EVENT.schema();
    }

    @Override
    public Struct key(long issueId, RowKey key) {
        return new Struct(KEY).put("issueId", issueId).put("event", Event.nameOf(key));
    }

    @Override
    public int shape() {
        return Fingerprint.of(KEY, EVENT.schema(), settings.disclosureShape());
    }

    @Override
    public Set<Integer> restrictions() {
        return settings.restrictions(true);
    }
}
