package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kinds of custom field, as the field list describes them. */
public enum FieldType {
    TEXT("textfield", "string", null),
    TEXT_AREA("textarea", "string", null),
    NUMBER("float", "number", null),
    DATE("datepicker", "date", null),
    DATE_TIME("datetime", "datetime", null),
    SELECT("select", "option", null),
    MULTI_SELECT("multiselect", "array", "option"),
    CASCADING_SELECT("cascadingselect", "option-with-child", null),
    USER("userpicker", "user", null),
    MULTI_USER("multiuserpicker", "array", "user"),
    LABELS("labels", "array", "string"),
    GROUP("grouppicker", "group", null),
    /** An app's own JSON, which embeds a person and a comment. */
    APP("com.example.approvals:last-approval", "any", null),
    SPRINT("com.pyxis.greenhopper.jira:gh-sprint", "array", "json"),
    DEVELOPMENT("com.atlassian.jira.plugins.jira-development-integration-plugin:devsummary", "any", null),
    EPIC_LINK("com.pyxis.greenhopper.jira:gh-epic-link", "any", null),
    SLA("com.atlassian.servicedesk:sd-sla-field", "sd-servicelevelagreement", null),
    APPROVALS("com.atlassian.servicedesk.approvals-plugin:sd-approvals", "sd-approvals", null),
    REQUEST_TYPE("com.atlassian.servicedesk:vp-origin", "sd-customerrequesttype", null),
    ORGANIZATIONS("com.atlassian.servicedesk:sd-customer-organizations", "array", "sd-customerorganization"),
    SATISFACTION("com.atlassian.servicedesk:sd-request-feedback", "sd-feedback", null),
    RANK("com.pyxis.greenhopper.jira:gh-lexo-rank", "any", null);

    /** The types of which a site may have any number. */
    static final List<FieldType> ORDINARY = List.copyOf(EnumSet.range(TEXT, APP));

    private final String key;
    private final String type;
    private final @Nullable String items;

    FieldType(String key, String type, @Nullable String items) {
        this.key = key.contains(":") ? key : "com.atlassian.jira.plugin.system.customfieldtypes:" + key;
        this.type = type;
        this.items = items;
    }

    static FieldType of(Item field) {
        return (FieldType) field.attributes().getOrDefault("type", TEXT);
    }

    boolean hasOptions() {
        return this == SELECT || this == MULTI_SELECT || this == CASCADING_SELECT;
    }

    boolean isArray() {
        return items != null;
    }

    Object schema(long fieldId, boolean cloud) {
        return object(
                "type", type, "items", this == SPRINT && !cloud ? "string" : items, "custom", key, "customId", fieldId);
    }
}
