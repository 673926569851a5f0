package io.headrace.jira.objects;

import static io.headrace.jira.objects.CommonColumns.DESCRIPTION;
import static io.headrace.jira.objects.CommonColumns.ICON_URL;
import static io.headrace.jira.objects.CommonColumns.ID;
import static io.headrace.jira.objects.CommonColumns.NAME;
import static io.headrace.jira.objects.CommonColumns.SCOPE_PROJECT_ID;
import static io.headrace.jira.objects.Endpoint.among;
import static io.headrace.jira.objects.Endpoint.array;
import static io.headrace.jira.objects.Endpoint.get;
import static io.headrace.jira.objects.Endpoint.pages;
import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.strings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.table.Column;
import java.util.List;

/** Fields, and the values that issues choose from. */
final class FieldObjects {
    /** On Cloud the plain list leaves out fields that are on no screen. */
    private static final JiraList FIELDS = JiraList.of(
            "field",
            array("/rest/api/2/field").plus(pages("/rest/api/2/field/search").with("type", "custom")),
            array("/rest/api/2/field"));

    private static final JiraList OPTION_FIELDS = JiraList.of("field", among(FIELDS, FieldObjects::hasOptions));
    private static final JiraList CONTEXTS = JiraList.cloudOnly(
            "context", pages("/rest/api/2/field/{field.id}/context").per(OPTION_FIELDS));
    private static final JiraList OPTIONS = JiraList.of(
            "option",
            pages("/rest/api/2/field/{field.id}/context/{context.id}/option").per(CONTEXTS),
            get("/rest/api/2/customFields/{field.customId}/options", Paging.PAGE_NUMBER, "/options")
                    .with("useAllContexts", true)
                    .with("maxResults", 1000)
                    .per(OPTION_FIELDS));

    private static final List<Column> FIELD_COLUMNS = List.of(
            impersonal("id", "id", "Such as `summary` or `customfield_10016`.").key(),
            impersonal("name", "name", "The name, which other fields may share."),
            bool("isCustom", "id", "Whether it is a custom field.")
                    .from((field, parents) -> BooleanNode.valueOf(isCustom(field))),
            impersonal("type", "schema.type", "The type of its values."),
            impersonal("itemType", "schema.items", "The type of an array's elements."),
            impersonal("customType", "schema.custom", "The key of a custom field's kind."),
            strings("clauseNames", "clauseNames", "What JQL calls it.").impersonal(),
            bool("isSearchable", "searchable", "Whether JQL can test it."),
            SCOPE_PROJECT_ID);

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of("fields", "A system or custom field.", FIELDS, Access.SIGN_IN, FIELD_COLUMNS),
            CatalogueObject.of(
                    "issue_custom_fields",
                    "A custom field. Its values are in the `fields` of `issues`.",
                    JiraList.of("field", among(FIELDS, FieldObjects::isCustom)),
                    Access.SIGN_IN,
                    FIELD_COLUMNS),
            CatalogueObject.of(
                    "issue_custom_field_options",
                    "A choice that a select, radio or checkbox field offers.",
                    OPTIONS,
                    Access.admin("read:jira-work", "manage:jira-configuration"),
                    impersonal("fieldId", "/field.id", "Joins `fields`.").key(),
                    ID,
                    int64("contextId", "/context.id", "The field's context that offers it.")
                            .cloudOnly(),
                    impersonal("value", "value", "The text."),
                    int64("parentId", "optionId", "In a cascading select, the option above it.")
                            .cloudOnly(),
                    bool("isDisabled", "disabled", "Whether it can no longer be chosen.")),
            CatalogueObject.of(
                    "issue_types",
                    "An issue type.",
                    JiraList.of("issue type", array("/rest/api/2/issuetype")),
                    Access.BROWSE,
                    ID,
                    NAME,
                    DESCRIPTION,
                    bool("isSubtask", "subtask", "Whether its issues are subtasks."),
                    int32("hierarchyLevel", "hierarchyLevel", "-1 for subtasks, 0 for most, 1 for epics.")
                            .cloudOnly(),
                    SCOPE_PROJECT_ID,
                    ICON_URL),
            CatalogueObject.of(
                    "issue_priorities",
                    "A priority.",
                    JiraList.of(
                            "priority",
                            array("/rest/api/2/priority").orElse(pages("/rest/api/2/priority/search")),
                            array("/rest/api/2/priority")),
                    Access.SIGN_IN,
                    ID,
                    NAME,
                    DESCRIPTION,
                    impersonal("color", "statusColor", "Its colour."),
                    ICON_URL),
            CatalogueObject.of(
                    "issue_resolutions",
                    "A resolution.",
                    JiraList.of("resolution", pages("/rest/api/2/resolution/search"), array("/rest/api/2/resolution")),
                    Access.SIGN_IN,
                    ID,
                    NAME,
                    DESCRIPTION),
            CatalogueObject.of(
                    "issue_link_types",
                    "A kind of link between issues.",
                    JiraList.of("link type", get("/rest/api/2/issueLinkType", Paging.NONE, "/issueLinkTypes")),
                    Access.of("issue linking to be switched on", "read:jira-work"),
                    ID,
                    NAME,
                    impersonal("inward", "inward", "Such as `is blocked by`."),
                    impersonal("outward", "outward", "Such as `blocks`.")));

    private FieldObjects() {}

    private static boolean isCustom(JsonNode field) {
        return field.path("id").asText().startsWith(CustomField.ID_PREFIX);
    }

    private static boolean hasOptions(JsonNode field) {
        return field.at("/schema/customId").isNumber()
                && (field.at("/schema/type").asText().startsWith("option")
                        || field.at("/schema/items").asText().equals("option"));
    }
}
