package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import io.headrace.jira.privacy.People;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a custom field.
 *
 * @param type as the field list gives it, such as {@code number} or {@code array<option>}; null if unlisted
 * @param kind what the field's value, or each of its values, is
 */
public record CustomField(
        String id, @Nullable String name, @Nullable String type, Kind kind, boolean isList) {
    static final String ID_PREFIX = "customfield_";

    public enum Kind {
        TEXT,
        MULTILINE_TEXT,
        LABEL,
        NUMBER,
        /** Jira's own story point estimate. */
        STORY_POINTS,
        DATE,
        DATE_TIME,
        OPTION,
        CASCADING_OPTION,
        /** A group, version or team. */
        NAMED,
        PROJECT,
        USER,
        /** An app's text that is people's names. */
        USER_TEXT,
        SPRINT,
        EPIC_LINK,
        PARENT_LINK,
        RANK,
        /** An app's value that changes by itself: a clock, or text with a Java object's address in it. */
        RESTLESS,
        OTHER;

        /** Whether values may hold anything that people type. */
        boolean isFreeText() {
            return this == TEXT || this == MULTILINE_TEXT || this == RESTLESS || this == OTHER;
        }
    }

    private static final Set<String> OPTION_KEYS = Set.of("self", "id", "value", "disabled", "child");

    static CustomField listed(String id, JsonNode field) {
        JsonNode schema = field.path("schema");
        String type = Text.of(schema.path("type"));
        String items = Text.of(schema.path("items"));
        boolean isList = "array".equals(type);
        String custom = schema.path("custom").asText("");
        Kind kind = byPlugin(custom.substring(custom.lastIndexOf(':') + 1).toLowerCase(Locale.ROOT));
        return new CustomField(
                id,
                Text.of(field.path("name")),
                isList && items != null ? "array<" + items + ">" : type,
                kind != Kind.OTHER ? kind : byType(String.valueOf(isList ? items : type)),
                isList);
    }

    /** Cloud leaves some fields out of its list, and a new field has values before the list is read again. */
    static CustomField unlisted(String id, JsonNode value) {
        return new CustomField(id, null, null, byShape(value.isArray() ? value.path(0) : value), value.isArray());
    }

    private static Kind byPlugin(String key) {
        return switch (key) {
            case "textarea" -> Kind.MULTILINE_TEXT;
            case "labels" -> Kind.LABEL;
            case "jsw-story-points" -> Kind.STORY_POINTS;
            case "gh-sprint" -> Kind.SPRINT;
            case "gh-epic-link" -> Kind.EPIC_LINK;
            case "jpo-custom-field-parent" -> Kind.PARENT_LINK;
            case "gh-lexo-rank", "gh-global-rank" -> Kind.RANK;
            case "atlassian-team", "rm-teams-custom-field-team" -> Kind.NAMED;
            case "participants", "lastupdaterorcommenter", "lastusername" -> Kind.USER_TEXT;
            case "devsummary", "devsummarycf", "dayslastcommented" -> Kind.RESTLESS;
            default -> key.replaceAll("[-_.]", "").contains("timeinstatus") ? Kind.RESTLESS : Kind.OTHER;
        };
    }

    private static Kind byType(String type) {
        return switch (type) {
            case "string" -> Kind.TEXT;
            case "number" -> Kind.NUMBER;
            case "date" -> Kind.DATE;
            case "datetime" -> Kind.DATE_TIME;
            case "option" -> Kind.OPTION;
            case "option-with-child" -> Kind.CASCADING_OPTION;
            case "group", "version", "team" -> Kind.NAMED;
            case "project" -> Kind.PROJECT;
            case "user" -> Kind.USER;
            default -> Kind.OTHER;
        };
    }

    static Kind byShape(JsonNode value) {
        if (Sprints.isSprint(value)) {
            return Kind.SPRINT;
        } else if (value.isNumber()) {
            return Kind.NUMBER;
        } else if (value.has("statusTimesMap")
                || (value.isTextual() && value.asText().startsWith("{summaryBean="))) {
            return Kind.RESTLESS;
        } else if (People.isUser(value)) {
            return Kind.USER;
        } else if (value.has("hasEpicLinkFieldDependency")) {
            return Kind.PARENT_LINK;
        } else if (value.path("value").isTextual()
                && value.propertyStream().allMatch(entry -> OPTION_KEYS.contains(entry.getKey()))) {
            return value.has("child") ? Kind.CASCADING_OPTION : Kind.OPTION;
        }
        String self = value.path("self").asText("");
        if (self.contains("/group?") || self.contains("/version/")) {
            return Kind.NAMED;
        }
        return self.contains("/project/") && value.has("key") ? Kind.PROJECT : Kind.OTHER;
    }

    boolean namesPeople() {
        return kind == Kind.USER || kind == Kind.USER_TEXT;
    }
}
