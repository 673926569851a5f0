package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.field.CustomFieldChoice;
import io.headrace.jira.table.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The columns that {@code custom.fields} asks for. A column's suffix fixes its type, so a retyped field swaps one
 * optional column for another and every version of the schema stays compatible with every other.
 */
final class TypedColumns {
    static final List<String> SUFFIXES = List.of("_str", "_num", "_date", "_ts", "_list", "_NAMES", "_DISPLAYNAMES");

    /** Jira numbers fields as they are made. */
    private static final Comparator<CustomField> OLDEST_FIRST =
            Comparator.<CustomField>comparingInt(field -> field.id().length()).thenComparing(CustomField::id);

    private record Typed(Column column, Function<CustomValue, JsonNode> content) {}

    private interface Maker {
        Column make(String name, String path, String doc);
    }

    private final Map<String, List<Typed>> byFieldId = new TreeMap<>();
    private int leftOut;

    TypedColumns(CustomFieldChoice choice, FieldCatalog catalog) {
        long room = choice.mostColumns();
        // Oldest first, so that a new field never takes another's place.
        for (CustomField field : catalog.all().stream().sorted(OLDEST_FIRST).toList()) {
            String stem = choice.named().get(field.id());
            if (stem != null) {
                byFieldId.put(field.id(), of(field, stem));
            } else if (choice.all()) {
                List<Typed> typed = of(field, field.id());
                room -= typed.size();
                if (room >= 0) {
                    byFieldId.put(field.id(), typed);
                } else {
                    leftOut++;
                }
            }
        }
    }

    private static List<Typed> of(CustomField field, String stem) {
        return switch (field.kind()) {
            case USER ->
                List.of(
                        list(stem + "_NAMES", CustomValue::elements),
                        list(stem + "_DISPLAYNAMES", CustomValue::displayNames));
            case SPRINT, CASCADING_OPTION -> List.of(list(stem + "_list", CustomValue::elements));
            default -> List.of(field.isList() ? list(stem + "_list", CustomValue::elements) : scalar(field, stem));
        };
    }

    private static Typed scalar(CustomField field, String stem) {
        Column column = switch (field.kind()) {
            case NUMBER, STORY_POINTS -> column(Column::float64, stem + "_num");
            case DATE -> column(Column::date, stem + "_date");
            case DATE_TIME -> column(Column::timestamp, stem + "_ts");
            default -> column(Column::string, stem + "_str");
        };
        return new Typed(column, value -> TextNode.valueOf(value.text()));
    }

    /** A value that is no list is passed on as text, which the column then reports. */
    private static Typed list(String name, Function<CustomValue, @Nullable List<String>> part) {
        return new Typed(column(Column::strings, name).inOrder(), value -> {
            List<String> elements = part.apply(value);
            return elements == null ? TextNode.valueOf(value.text()) : CustomValues.array(elements);
        });
    }

    /** The column is left out of the row's hash, to which {@link IssueStream} adds the value under its field's id. */
    private static Column column(Maker maker, String name) {
        return maker.make(name, name, "A custom field.").fieldValue().uncounted();
    }

    List<Column> columns() {
        List<Column> columns = new ArrayList<>();
        byFieldId.values().forEach(typed -> typed.forEach(one -> columns.add(one.column)));
        return columns;
    }

    /** How many fields were asked for and found no room. */
    int leftOut() {
        return leftOut;
    }

    boolean covers(String fieldId) {
        return byFieldId.containsKey(fieldId);
    }

    /** Puts a value where its columns, if it has any, will read it. */
    void offer(CustomValue value, ObjectNode element) {
        for (Typed typed : byFieldId.getOrDefault(value.field().id(), List.of())) {
            element.set(typed.column.name(), typed.content.apply(value));
        }
    }
}
