package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.field.CustomField;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A custom field's value, rendered and with {@code personal.data} applied.
 *
 * @param text the whole value, as the issue record lists it
 * @param elements a list's or a user field's elements; null for any other value
 * @param displayNames of the people in {@code elements}, in their order; null for any other value
 * @param counted the part of the text that counts as a change, if any does
 */
record CustomValue(
        CustomField field,
        String text,
        @Nullable List<String> elements,
        @Nullable List<String> displayNames,
        @Nullable String counted) {
    /** Whether one of an issue's fields is a custom field with a value. */
    static boolean isPresent(Map.Entry<String, JsonNode> field) {
        JsonNode value = field.getValue();
        if (value.isNull() || !field.getKey().startsWith(CustomField.ID_PREFIX)) {
            return false;
        }
        return value.isContainerNode()
                ? !value.isEmpty()
                : !"".equals(value.textValue()) && !"{}".equals(value.textValue());
    }

    CustomValue counting(@Nullable String part) {
        return new CustomValue(field, text, elements, displayNames, part);
    }

    /** The value's element of {@code fields}. */
    ObjectNode entry() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("id", field.id())
                .put("name", field.name())
                .put("type", field.type())
                .put("value", text);
    }
}
