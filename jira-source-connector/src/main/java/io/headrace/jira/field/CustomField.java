package io.headrace.jira.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import io.headrace.jira.privacy.People;
import io.headrace.jira.privacy.PrivacyClass;
import java.util.Collections;
import java.util.List;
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
        String id, @Nullable String name, @Nullable String type, FieldKind kind, boolean isList) {
    public static final String ID_PREFIX = "customfield_";

    private static final Set<String> OPTION_KEYS = Set.of("self", "id", "value", "disabled", "child");

    public static CustomField listed(String id, JsonNode field) {
        JsonNode schema = field.path("schema");
        String type = Text.of(schema.path("type"));
        String items = Text.of(schema.path("items"));
        boolean isList = "array".equals(type);
        String custom = schema.path("custom").asText("");
        FieldKind kind = custom.isEmpty()
                ? byName(FieldNames.of(field))
                : byPlugin(custom.substring(custom.lastIndexOf(':') + 1).toLowerCase(Locale.ROOT));
        return new CustomField(
                id,
                Text.of(field.path("name")),
                isList && items != null ? "array<" + items + ">" : type,
                kind != FieldKind.OTHER ? kind : byType(String.valueOf(isList ? items : type)),
                isList);
    }

    /** Cloud leaves some fields out of its list, and a new field has values before the list is read again. */
    public static CustomField unlisted(String id, JsonNode value) {
        return new CustomField(id, null, null, byShape(value.isArray() ? value.path(0) : value), value.isArray());
    }

    /** An unlisted field, given also its name in a history and the id sides of its changes there. */
    public CustomField loggedAs(String loggedName, List<String> idSides) {
        FieldKind logged = byName(Set.of(FieldNames.fold(loggedName)));
        if (logged == FieldKind.OTHER
                && !idSides.isEmpty()
                && idSides.stream().allMatch(side -> Times.day(TextNode.valueOf(side)) != null)) {
            logged = idSides.get(0).contains("T") ? FieldKind.DATE_TIME : FieldKind.DATE;
        }
        return kind == FieldKind.OTHER ? new CustomField(id, name, type, logged, isList) : this;
    }

    /** For a field that is listed without the app that provides it. */
    private static FieldKind byName(Set<String> names) {
        if (!Collections.disjoint(names, FieldNames.SPRINT)) {
            return FieldKind.SPRINT;
        } else if (!Collections.disjoint(names, FieldNames.EPIC_LINK)) {
            return FieldKind.EPIC_LINK;
        }
        return Collections.disjoint(names, FieldNames.RANK) ? FieldKind.OTHER : FieldKind.RANK;
    }

    private static FieldKind byPlugin(String key) {
        return switch (key) {
            case "textarea" -> FieldKind.MULTILINE_TEXT;
            case "labels" -> FieldKind.LABEL;
            case "jsw-story-points" -> FieldKind.STORY_POINTS;
            case "gh-sprint" -> FieldKind.SPRINT;
            case "gh-epic-link" -> FieldKind.EPIC_LINK;
            case "jpo-custom-field-parent" -> FieldKind.PARENT_LINK;
            case "gh-lexo-rank", "gh-global-rank" -> FieldKind.RANK;
            case "atlassian-team", "rm-teams-custom-field-team" -> FieldKind.NAMED;
            case "sd-sla-field" -> FieldKind.SLA;
            case "vp-origin" -> FieldKind.REQUEST_TYPE;
            case "sd-customer-organizations" -> FieldKind.ORGANIZATION;
            case "sd-request-feedback" -> FieldKind.SATISFACTION;
            case "participants", "lastupdaterorcommenter", "lastusername" -> FieldKind.USER_TEXT;
            case "devsummary", "devsummarycf", "dayslastcommented" -> FieldKind.SELF_CHANGING;
            default -> key.replaceAll("[-_.]", "").contains("timeinstatus") ? FieldKind.SELF_CHANGING : FieldKind.OTHER;
        };
    }

    private static FieldKind byType(String type) {
        return switch (type) {
            case "string" -> FieldKind.TEXT;
            case "number" -> FieldKind.NUMBER;
            case "date" -> FieldKind.DATE;
            case "datetime" -> FieldKind.DATE_TIME;
            case "option" -> FieldKind.OPTION;
            case "option-with-child" -> FieldKind.CASCADING_OPTION;
            case "group", "version", "team" -> FieldKind.NAMED;
            case "project" -> FieldKind.PROJECT;
            case "user" -> FieldKind.USER;
            default -> FieldKind.OTHER;
        };
    }

    static FieldKind byShape(JsonNode value) {
        if (SprintField.isSprint(value)) {
            return FieldKind.SPRINT;
        } else if (value.isNumber()) {
            return FieldKind.NUMBER;
        } else if (value.has("statusTimesMap")
                || (value.isTextual() && value.asText().startsWith("{summaryBean="))) {
            return FieldKind.SELF_CHANGING;
        } else if (value.has("completedCycles")) {
            return FieldKind.SLA;
        } else if (People.isUser(value)) {
            return FieldKind.USER;
        } else if (value.has("hasEpicLinkFieldDependency")) {
            return FieldKind.PARENT_LINK;
        } else if (value.path("value").isTextual()
                && value.propertyStream().allMatch(entry -> OPTION_KEYS.contains(entry.getKey()))) {
            return value.has("child") ? FieldKind.CASCADING_OPTION : FieldKind.OPTION;
        }
        String self = value.path("self").asText("");
        if (self.contains("/group?") || self.contains("/version/")) {
            return FieldKind.NAMED;
        }
        return self.contains("/project/") && value.has("key") ? FieldKind.PROJECT : FieldKind.OTHER;
    }

    public PrivacyClass privacyClass(CustomFieldChoice choice) {
        return kind.privacyClass() == PrivacyClass.FREE_TEXT ? textClass(choice) : kind.privacyClass();
    }

    /** The class of the field's free text, and of any value that does not fit its kind. */
    public PrivacyClass textClass(CustomFieldChoice choice) {
        return choice.named().containsKey(id) ? PrivacyClass.REQUESTED_TEXT : PrivacyClass.FREE_TEXT;
    }
}
