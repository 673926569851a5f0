package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.Table;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The {@code issues} stream. Its shape leaves out the typed columns, which follow the field list: adding a custom
 * field must not send every issue again.
 */
final class IssueStream extends TableStream implements OwnedStream {
    private static final Logger LOG = LoggerFactory.getLogger(IssueStream.class);
    private static final String STRUCT_NAME = "Issue";
    /** The arrays that spill out of a record that is too large, and the streams that then take them. */
    static final Map<String, String> SPILLS =
            new TreeMap<>(Map.of(IssueFields.COMMENTS, "comments", IssueFields.WORKLOG, "worklogs"));

    private record Layout(FieldCatalog catalog, TypedColumns typed, Table table) {}

    private final RecordSettings settings;
    private final List<IssueField> fields;
    private final List<String> spillable;
    private final Set<String> ignored;
    private final boolean listsCustomFields;
    private final boolean countsListedFields;
    private final Set<String> reportedUnlisted = ConcurrentHashMap.newKeySet();
    private volatile Layout layout;

    IssueStream(RecordSettings settings, String site) {
        this(settings, IssueFields.chosen(settings, site));
    }

    private IssueStream(RecordSettings settings, List<IssueField> fields) {
        super(
                Families.ISSUES,
                "An issue, with its comments, worklogs and custom fields.",
                Table.of(STRUCT_NAME, fields.stream().map(IssueField::column).toList()),
                settingsShape(settings, fields),
                settings.restrictions(isPersonal(settings, fields)));
        this.settings = settings;
        this.fields = fields;
        spillable = SPILLS.keySet().stream().filter(this::has).toList();
        ignored = Set.copyOf(settings.ignoredFields());
        listsCustomFields = has(IssueFields.CUSTOM);
        countsListedFields = fields.stream()
                .anyMatch(field -> field.name().equals(IssueFields.CUSTOM)
                        && field.column().isCounted());
        layout = layOut(FieldCatalog.EMPTY);
    }

    private static boolean isPersonal(RecordSettings settings, List<IssueField> fields) {
        return settings.customFields().all()
                || !settings.customFields().named().isEmpty()
                || fields.stream().anyMatch(field -> field.column().holdsText());
    }

    private static int settingsShape(RecordSettings settings, List<IssueField> fields) {
        return Fingerprint.of(
                settings.disclosureShape(),
                settings.textFormat(),
                settings.customFields().shape(),
                settings.storyPointsFields(),
                fields.stream().map(field -> field.column().isCounted()).toList(),
                settings.ignoredFields().stream()
                        .filter(name -> name.startsWith(CustomField.ID_PREFIX))
                        .sorted()
                        .toList());
    }

    @Override
    public Needs needs(FieldCatalog catalog) {
        Needs typed = settings.customFields().all()
                ? Needs.of(Needs.Extra.CUSTOM_FIELDS)
                : Needs.fields(settings.customFields().named().keySet());
        return fields.stream()
                .map(field -> field.needs().apply(catalog))
                .reduce(typed.equals(Needs.NOTHING) ? typed : typed.and(RichText.needs(settings)), Needs::and);
    }

    @Override
    public Schema valueSchema() {
        return layout.table.schema();
    }

    @Override
    public boolean isOnePerIssue() {
        return true;
    }

    @Override
    public List<Row> rows(IssueView issue) {
        Layout current = layoutFor(issue.catalog());
        Reading reading = issue.newReading();
        List<CustomValue> customValues =
                CustomValues.of(issue, id -> listsCustomFields || current.typed.covers(id), reading);
        Struct value = current.table.value(derive(issue, customValues, current.typed), reading);
        if (hasEpicId() && value.get(IssueFields.EPIC_ID) == null && issue.epicKey() != null) {
            reading.warn(IssueFields.EPIC_ID + ":unresolved");
        }
        Row row = finish(current.table, value, reading);
        if (row.bytes() > settings.spillBytes()
                && spillable.stream().anyMatch(name -> !List.of().equals(value.get(name)))) {
            for (String name : spillable) {
                value.put(name, null);
                reading.warn(name + ":spilled");
            }
            row = finish(current.table, value, reading);
        }
        issue.note(reading.warnings());
        return List.of(new Row(row.key(), value, hash(row, customValues, current.typed), row.bytes()));
    }

    static boolean hasSpilled(Row row) {
        return SPILLS.keySet().stream()
                .anyMatch(name ->
                        row.value().schema().field(name) != null && row.value().get(name) == null);
    }

    boolean hasEpicId() {
        return has(IssueFields.EPIC_ID);
    }

    List<String> spillStreams() {
        return spillable.stream().map(SPILLS::get).toList();
    }

    private ObjectNode derive(IssueView issue, List<CustomValue> customValues, TypedColumns typed) {
        ObjectNode derived = JsonNodeFactory.instance.objectNode();
        for (IssueField field : fields) {
            if (field.derivation() != null) {
                derived.set(field.name(), field.derivation().apply(issue));
            }
        }
        ArrayNode entries = derived.putArray(IssueFields.CUSTOM);
        for (CustomValue value : customValues) {
            entries.add(value.entry());
            typed.offer(value, derived);
        }
        return derived;
    }

    private Row finish(Table table, Struct value, Reading reading) {
        if (has(IssueFields.WARNINGS.name())) {
            value.put(IssueFields.WARNINGS.name(), reading.warnings());
        }
        return table.row(value);
    }

    /** Hashes each custom value under its field's id, so that renaming or retyping a field sends no issue again. */
    private int hash(Row row, List<CustomValue> customValues, TypedColumns typed) {
        Fingerprint fingerprint = new Fingerprint().add(row.hash()).add(hasSpilled(row));
        for (CustomValue value : customValues) {
            String id = value.field().id();
            if (value.counted() != null && !ignored.contains(id) && (countsListedFields || typed.covers(id))) {
                fingerprint.add(id).add(value.counted());
                if (typed.covers(id) && value.displayNames() != null) {
                    fingerprint.add(value.displayNames());
                }
            }
        }
        return fingerprint.value();
    }

    private Layout layoutFor(FieldCatalog catalog) {
        Layout current = layout;
        if (!current.catalog.equals(catalog)) {
            current = layOut(catalog);
            layout = current;
            reportUnlisted(catalog);
            if (current.typed.leftOut() > 0) {
                LOG.warn(
                        "A table has no room for all custom fields, so the newest {} get no column. Select the stream issue_field_values, or name them in {}.",
                        current.typed.leftOut(),
                        RecordSettings.CUSTOM_FIELDS);
            }
        }
        return current;
    }

    /** Not an error: Cloud lists a field only once the account can see it in use. */
    private void reportUnlisted(FieldCatalog catalog) {
        Stream.concat(settings.customFields().named().keySet().stream(), settings.storyPointsFields().stream())
                .filter(id -> catalog.find(id).isEmpty() && reportedUnlisted.add(id))
                .forEach(id ->
                        LOG.warn("The settings name {}, which Jira does not list for this account. Check the id.", id));
    }

    private Layout layOut(FieldCatalog catalog) {
        TypedColumns typed = new TypedColumns(settings.customFields(), catalog);
        Stream<Column> fixed = columns().stream()
                .map(column -> column.name().equals(IssueFields.CUSTOM) ? column.uncounted() : column);
        return new Layout(
                catalog,
                typed,
                Table.of(
                        STRUCT_NAME,
                        Stream.concat(fixed, typed.columns().stream()).toList()));
    }

    private boolean has(String name) {
        return table().schema().field(name) != null;
    }
}
