package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.field.FieldKind;
import io.headrace.jira.field.FieldNames;
import io.headrace.jira.history.Change;
import io.headrace.jira.history.FieldLog;
import io.headrace.jira.history.FieldPeriod;
import io.headrace.jira.history.Notation;
import io.headrace.jira.history.Period;
import io.headrace.jira.history.Replay;
import io.headrace.jira.history.StatusPeriods;
import io.headrace.jira.history.SystemField;
import io.headrace.jira.history.Value;
import io.headrace.jira.json.Text;
import io.headrace.jira.privacy.PrivacyClass;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs each field of one issue with its changes, and replays each field once. For one thread. */
final class IssueHistory {

    /** Long texts, and values that have no usable history. An epic link counts as the parent. */
    private static final Set<FieldKind> LEFT_OUT = EnumSet.of(
            FieldKind.MULTILINE_TEXT, FieldKind.RANK, FieldKind.SELF_CHANGING, FieldKind.SLA, FieldKind.EPIC_LINK);

    private final IssueView issue;
    private final Map<String, List<Change>> changes = new HashMap<>();

    /** Fields that may have changes which the history credits only to a name that they share. */
    private final Set<String> namesakes = new HashSet<>();

    private final Set<String> epicLinks;
    private final Map<String, List<Period>> replayed = new HashMap<>();

    IssueHistory(IssueView issue) {
        this.issue = issue;
        epicLinks = new TreeSet<>(issue.catalog().epicLinkIds());
        for (Change change : issue.changes()) {
            fieldOf(change)
                    .ifPresent(id -> changes.computeIfAbsent(id, absent -> new ArrayList<>())
                            .add(withPerson(change, id)));
        }
    }

    static Needs needs() {
        return Needs.fields(SystemField.ALL.stream()
                        .map(SystemField::id)
                        .filter(id -> !id.equals(SystemField.KEY))
                        .toList())
                .and(Needs.fields(StatusPeriods.FIELDS))
                .and(Needs.of(Needs.Extra.CUSTOM_FIELDS));
    }

    List<JsonNode> statusPeriods() {
        return StatusPeriods.of(periodsOf(SystemField.named("status").orElseThrow()), issue.field("created"));
    }

    List<JsonNode> sprintPeriods() {
        return FieldPeriod.numbered(
                issue.catalog().ids(FieldKind.SPRINT).stream()
                        .flatMap(id -> periodsOf(describe(id), false))
                        .filter(row -> String.valueOf(row.period().value().id()).matches("\\d{1,18}")),
                issue.field("created"));
    }

    List<JsonNode> fieldPeriods() {
        Stream<FieldPeriod> system = SystemField.ALL.stream()
                .flatMap(field -> periodsOf(field).stream()
                        .map(period -> new FieldPeriod(field.id(), field.notation(), false, period)));
        String points = storyPointsField();
        Stream<FieldPeriod> custom = Stream.concat(
                        issue.json()
                                .path("fields")
                                .propertyStream()
                                .filter(CustomValue::isPresent)
                                .map(Map.Entry::getKey),
                        changes.keySet().stream().filter(id -> id.startsWith(CustomField.ID_PREFIX)))
                .distinct()
                .map(this::describe)
                .filter(field -> !LEFT_OUT.contains(field.kind()) && !epicLinks.contains(field.id()))
                .flatMap(field -> periodsOf(field, field.id().equals(points)));
        return FieldPeriod.numbered(Stream.concat(system, custom), issue.field("created"));
    }

    private Optional<String> fieldOf(Change change) {
        String id = change.fieldId();
        if (!change.isCustom()) {
            return SystemField.named(change.field()).map(SystemField::id);
        } else if ((id != null && issue.catalog().find(id).isPresent())
                ? epicLinks.contains(id)
                : FieldNames.EPIC_LINK.contains(FieldNames.fold(String.valueOf(change.field())))) {
            Optional.ofNullable(id).ifPresent(epicLinks::add);
            return Optional.of(SystemField.PARENT);
        } else if (id == null) {
            issue.catalog().named(String.valueOf(change.field())).forEach(field -> namesakes.add(field.id()));
        }
        return Optional.ofNullable(id);
    }

    /** The one that gives the issue its story points, or else the first that once did. */
    private @Nullable String storyPointsField() {
        List<String> ids = issue.catalog()
                .storyPointsIds(
                        issue.settings(),
                        issue.field("project").path("simplified").asBoolean());
        return Stream.concat(
                        ids.stream().filter(id -> CustomValue.isPresent(Map.entry(id, issue.field(id)))),
                        ids.stream().filter(changes::containsKey))
                .findFirst()
                .orElse(null);
    }

    private CustomField describe(String id) {
        CustomField field = issue.catalog().describe(id, issue.field(id));
        List<Change> own = changes.getOrDefault(id, List.of());
        return own.isEmpty() || issue.catalog().find(id).isPresent()
                ? field
                : field.loggedAs(
                        String.valueOf(own.get(0).field()),
                        own.stream()
                                .flatMap(change -> Stream.of(change.from(), change.to()))
                                .filter(Objects::nonNull)
                                .toList());
    }

    private List<Period> periodsOf(SystemField field) {
        return replay(field.id(), field.notation(), () -> presentOf(field));
    }

    private Stream<FieldPeriod> periodsOf(CustomField field, boolean isStoryPoints) {
        Notation notation = Notation.of(field);
        return replay(field.id(), notation, () -> presentOf(field)).stream()
                .map(period -> new FieldPeriod(field.id(), notation, isStoryPoints, period))
                .map(row -> namesakes.contains(field.id()) ? row.asInferred() : row);
    }

    private List<Period> replay(String id, Notation notation, Supplier<@Nullable List<Value>> present) {
        return replayed.computeIfAbsent(
                id,
                absent -> Replay.of(
                        new FieldLog(notation, changes.getOrDefault(id, List.of()), present.get()),
                        issue.json().path("fields")));
    }

    private @Nullable List<Value> presentOf(SystemField field) {
        if (field.id().equals(SystemField.KEY)) {
            return Value.of(null, issue.key());
        }
        List<Value> values = field.valuesIn(issue.field(field.id()), issue.privacy());
        if (values.isEmpty() && field.id().equals(SystemField.PARENT)) {
            String key = epicLinks.stream()
                    .map(id -> PrivacyClass.NONE.text(issue.field(id), issue.privacy()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            return Value.of(Objects.toString(issue.epicId(), null), key);
        }
        return values.isEmpty() && field.notation() == Notation.STATUS ? null : values;
    }

    private @Nullable List<Value> presentOf(CustomField field) {
        JsonNode json = issue.field(field.id());
        if (!CustomValue.isPresent(Map.entry(field.id(), json))) {
            return List.of();
        }
        // An app's own JSON, or a document, is logged as some other text.
        if (field.kind().privacyClass() == PrivacyClass.FREE_TEXT
                && (json.isArray() ? json.path(0) : json).isContainerNode()) {
            return null;
        }
        return CustomValues.elementsOf(issue, field).stream()
                .map(element -> new Value(element.id(), element.value().text()))
                .toList();
    }

    /** Old servers log a person by user name alone, which is neither the id nor the name that periods show. */
    private Change withPerson(Change change, String fieldId) {
        JsonNode user = issue.field(fieldId);
        String name =
                change.aboutPeople() && change.to() == null ? issue.privacy().id(Text.of(user.path("name"))) : null;
        return name != null && name.equals(change.toText())
                ? change.settingId(issue.privacy().idOf(user))
                : change;
    }
}
