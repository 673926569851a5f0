package io.headrace.jira.objects;

import static io.headrace.jira.objects.CommonColumns.DESCRIPTION;
import static io.headrace.jira.objects.CommonColumns.ID;
import static io.headrace.jira.objects.CommonColumns.NAME;
import static io.headrace.jira.objects.Endpoint.array;
import static io.headrace.jira.objects.Endpoint.get;
import static io.headrace.jira.objects.Endpoint.object;
import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.float64;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.strings;

import com.fasterxml.jackson.databind.node.IntNode;
import java.util.List;

/** The site's settings, permissions and issue security. */
final class AdministrationObjects {
    private static final JiraList SCHEMES =
            JiraList.of("scheme", get("/rest/api/2/issuesecurityschemes", Paging.NONE, "/issueSecuritySchemes"));
    private static final Access SCHEME_ACCESS = Access.admin("manage:jira-project");

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of(
                    "configuration",
                    "The site's global options, in a single row.",
                    JiraList.of("configuration", object("/rest/api/2/configuration")),
                    Access.of("access to Jira", "read:jira-user"),
                    int64("id", ".", "Always 1.")
                            .map(options -> IntNode.valueOf(1))
                            .key(),
                    bool("votingEnabled", "votingEnabled", "Whether users can vote."),
                    bool("watchingEnabled", "watchingEnabled", "Whether users can watch issues."),
                    bool(
                            "unassignedIssuesAllowed",
                            "unassignedIssuesAllowed",
                            "Whether an issue may lack an assignee."),
                    bool("subtasksEnabled", "subTasksEnabled", "Whether issues can have subtasks."),
                    bool("issueLinkingEnabled", "issueLinkingEnabled", "Whether issues can be linked."),
                    bool("attachmentsEnabled", "attachmentsEnabled", "Whether files can be attached."),
                    bool("timeTrackingEnabled", "timeTrackingEnabled", "Whether work can be logged."),
                    float64("workingHoursPerDay", "timeTrackingConfiguration.workingHoursPerDay", "What `1d` means."),
                    float64("workingDaysPerWeek", "timeTrackingConfiguration.workingDaysPerWeek", "What `1w` means."),
                    impersonal("timeFormat", "timeTrackingConfiguration.timeFormat", "How durations are shown."),
                    impersonal(
                            "defaultTimeUnit", "timeTrackingConfiguration.defaultUnit", "The unit of a bare number.")),
            CatalogueObject.of(
                    "advanced_settings",
                    "One of the site's advanced settings.",
                    JiraList.of("setting", array("/rest/api/2/application-properties/advanced-settings")),
                    Access.ADMIN,
                    impersonal("id", "id", "Such as `jira.clone.prefix`.").key(),
                    NAME,
                    impersonal("description", "desc", "Jira's explanation."),
                    impersonal("type", "type", "The type of its value."),
                    impersonal("value", "value", "The value."),
                    impersonal("defaultValue", "defaultValue", "The value that Jira comes with."),
                    strings("allowedValues", "allowedValues", "The choices, if there is a fixed set.")
                            .impersonal()),
            CatalogueObject.of(
                    "issue_navigator_default_columns",
                    "A column that lists of issues show by default.",
                    JiraList.of("column", array("/rest/api/2/settings/columns")),
                    Access.ADMIN,
                    impersonal("fieldId", "value", "The field shown.").key(),
                    impersonal("label", "label", "The heading.")),
            CatalogueObject.of(
                    "time_tracking_providers",
                    "Jira itself, or an app, as a way to log work.",
                    JiraList.cloudOnly("provider", array("/rest/api/2/configuration/timetracking/list")),
                    Access.ADMIN,
                    impersonal("key", "key", "Such as `JIRA`.").key(),
                    NAME,
                    impersonal("url", "url", "Its configuration page.")),
            CatalogueObject.of(
                    "permissions",
                    "A permission that can be granted.",
                    JiraList.of("permission", get("/rest/api/2/permissions", Paging.MAP, "/permissions")),
                    Access.of("the Administer Jira permission, on Data Center", "manage:jira-configuration"),
                    impersonal("key", "key", "Such as `BROWSE_PROJECTS`.").key(),
                    NAME,
                    impersonal("type", "type", "`GLOBAL` or `PROJECT`."),
                    impersonal("description", "description", "Jira's explanation.")),
            CatalogueObject.of(
                    "security_schemes",
                    "An issue security scheme.",
                    SCHEMES,
                    SCHEME_ACCESS,
                    ID,
                    NAME,
                    DESCRIPTION,
                    int64("defaultLevelId", "defaultSecurityLevelId", "The level that new issues get.")),
            CatalogueObject.of(
                    "security_levels",
                    "A level of an issue security scheme.",
                    JiraList.of(
                            "level",
                            get("/rest/api/2/issuesecurityschemes/{scheme.id}", Paging.OMITTED_IF_EMPTY, "/levels")
                                    .per(SCHEMES)),
                    SCHEME_ACCESS,
                    ID,
                    int64("schemeId", "/scheme.id", "Joins `security_schemes`."),
                    NAME,
                    DESCRIPTION));

    private AdministrationObjects() {}
}
