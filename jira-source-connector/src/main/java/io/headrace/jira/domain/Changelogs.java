package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Entity;
import io.headrace.domain.Origin;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.field.FieldKind;
import io.headrace.jira.history.Change;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.privacy.Privacy;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * {@code domain.issue_changelogs}. Its key is the issue's domain id and the change's place in the history. Keying by
 * {@code id} would make the ledger store a key for every change, instead of one count for each issue.
 */
final class Changelogs extends EntityStream implements OwnedStream {
    private static final Schema KEY = SchemaBuilder.struct()
            .name("io.headrace.jira.DomainChangelogKey")
            .field("issue_id", Schema.STRING_SCHEMA)
            .field("ordinal", Schema.INT64_SCHEMA)
            .build();
    private static final Pattern SPRINT_ID = Pattern.compile("(?:^|,)[^,\\d]*+(\\d++)");

    /** One end of a change. */
    private record Value(
            @Nullable String original, @Nullable String standard) {}

    private final Standards standards;
    private final SiteFacts directory;

    Changelogs(Conversion conversion, SiteFacts directory) {
        super(
                conversion,
                Entity.ISSUE_CHANGELOGS,
                KEY,
                conversion.settings().statuses().pairs(),
                // Naming a field keeps its text under personal.data=drop.
                conversion.records().privacy().mode() == Privacy.Mode.DROP
                        ? conversion.records().customFields().named().keySet().stream()
                                .sorted()
                                .toList()
                        : List.of());
        this.directory = directory;
        standards = new Standards(conversion.settings(), directory);
    }

    @Override
    public boolean ordinal() {
        return true;
    }

    @Override
    public Instant changedAt(Struct value) {
        return Instant.EPOCH;
    }

    @Override
    public Schema keySchema() {
        return KEY;
    }

    @Override
    public Struct key(long issueId, RowKey key) {
        return new Struct(KEY)
                .put("issue_id", conversion.platform().id(Entity.ISSUES, issueId))
                .put("ordinal", key.parts().get(0));
    }

    @Override
    public Needs needs(FieldCatalog catalog) {
        return Needs.of(Needs.Extra.CHANGELOG).and(Needs.fields("issuetype"));
    }

    @Override
    public List<Row> rows(IssueView issue) {
        List<Row> rows = new ArrayList<>();
        Map<String, Integer> occurrences = new HashMap<>();
        for (Change change : issue.changes()) {
            // One edit can change a field twice, as in swapping a version. The first item keeps DevLake's id.
            String item = change.historyId() + ":"
                    + Objects.toString(conversion.records().privacy().withoutPeople(change.field()), "");
            int occurrence = occurrences.merge(item, 1, Integer::sum);
            rows.add(row(issue, change, occurrence == 1 ? item : item + ':' + occurrence));
        }
        return rows;
    }

    private Row row(IssueView issue, Change change, String key) {
        Value from = value(issue, change, change.from(), change.fromString());
        Value to = value(issue, change, change.to(), change.toText());
        Origin origin = conversion.origin("issue_changelogs", issue.id(), change.ordinal());
        MaskedRow row = conversion
                .row(entity, origin, key)
                .put("issue_id", issue.id())
                .put("author_id", change.author())
                .put("author_name", change.author())
                .put("field_id", change.loggedFieldId())
                .put("field_name", change.field())
                .put("original_from_value", from.original())
                .put("original_to_value", to.original())
                .put("from_value", from.standard())
                .put("to_value", to.standard())
                .put("created_date", change.created());
        return row.toRow(RowKey.of((long) change.ordinal()));
    }

    private Value value(IssueView issue, Change change, @Nullable String id, @Nullable String text) {
        if (change.isOfStatus()) {
            return status(issue.field("issuetype"), id, text);
        }
        if (id != null && isOfSprints(change, issue.catalog())) {
            return new Value(sprintIds(id), null);
        }
        if (id != null && isOfOnePerson(change, issue.catalog())) {
            return new Value(conversion.platform().id(Entity.ACCOUNTS, id), null);
        }
        return new Value(text, null);
    }

    private Value status(JsonNode issueType, @Nullable String id, @Nullable String loggedName) {
        SiteFacts.Status status =
                Optional.ofNullable(id).flatMap(directory::status).orElse(new SiteFacts.Status(loggedName, null));
        return new Value(
                conversion.records().privacy().withoutPeople(status.name()), standards.status(issueType, status));
    }

    private String sprintIds(String list) {
        return SPRINT_ID
                .matcher(list)
                .results()
                .map(sprint -> conversion.platform().id(Entity.SPRINTS, sprint.group(1)))
                .collect(Collectors.joining(","));
    }

    private static boolean isOfSprints(Change change, FieldCatalog catalog) {
        List<CustomField> fields = customFields(change, catalog);
        return fields.isEmpty()
                ? "Sprint".equals(change.field())
                : fields.stream().anyMatch(field -> field.kind() == FieldKind.SPRINT);
    }

    private static boolean isOfOnePerson(Change change, FieldCatalog catalog) {
        return change.aboutPeople()
                && customFields(change, catalog).stream()
                        .allMatch(field -> field.kind() == FieldKind.USER && !field.isList());
    }

    /** The fields that a change may be of: Data Center logs only a name. */
    private static List<CustomField> customFields(Change change, FieldCatalog catalog) {
        boolean maybeCustom = change.loggedFieldId() != null || "custom".equals(change.fieldType());
        return maybeCustom
                ? catalog.byIdOrName(change.loggedFieldId(), Objects.toString(change.field(), ""))
                : List.of();
    }
}
