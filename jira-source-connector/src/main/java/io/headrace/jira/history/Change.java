package io.headrace.jira.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.json.Numbers;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One field's change in an issue's history. Its four values have been through {@code personal.data}.
 *
 * @param ordinal its place in the whole history, from 0
 * @param history the entry that holds it, as Jira sent it
 * @param item its place in that entry, from 0
 * @param fieldId as Jira logged it or, where it logged none, that of the field which the name identifies
 * @param loggedFieldId only if Jira logged one
 * @param aboutPeople whether the field holds people
 */
public record Change(
        int ordinal,
        JsonNode history,
        @Nullable Instant created,
        int item,
        @Nullable String field,
        @Nullable String fieldId,
        @Nullable String loggedFieldId,
        @Nullable String fieldType,
        @Nullable String from,
        @Nullable String fromString,
        @Nullable String to,
        @Nullable String toText,
        boolean aboutPeople) {
    public @Nullable Long historyId() {
        return Numbers.int64(history.path("id"));
    }

    /** The user object as Jira sent it, or a missing node. */
    public JsonNode author() {
        return history.path("author");
    }

    public boolean isCustom() {
        return "custom".equals(fieldType) || (fieldId != null && fieldId.startsWith(CustomField.ID_PREFIX));
    }

    /** Whether it changes Jira's own field of this name, which a custom field may share. */
    public boolean isOf(String systemField) {
        return systemField.equals(field) && !"custom".equals(fieldType);
    }

    /** The same change, with the id of its new value. */
    public Change settingId(@Nullable String id) {
        return new Change(
                ordinal,
                history,
                created,
                item,
                field,
                fieldId,
                loggedFieldId,
                fieldType,
                from,
                fromString,
                id,
                toText,
                aboutPeople);
    }

    public boolean isOfStatus() {
        return isOf("status");
    }

    /** The change as one object, with its entry's id, date and author. */
    public JsonNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("ordinal", ordinal)
                .put("itemIndex", item)
                .put("field", field)
                .put("fieldId", fieldId)
                .put("fieldtype", fieldType)
                .put("from", from)
                .put("fromString", fromString)
                .put("to", to)
                .put("toString", toText);
        json.set("id", history.path("id"));
        json.set("created", history.path("created"));
        return json.set("author", author());
    }
}
