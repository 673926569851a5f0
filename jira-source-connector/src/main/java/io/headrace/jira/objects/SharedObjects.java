package io.headrace.jira.objects;

import static io.headrace.jira.objects.CommonColumns.DESCRIPTION;
import static io.headrace.jira.objects.CommonColumns.ID;
import static io.headrace.jira.objects.CommonColumns.NAME;
import static io.headrace.jira.objects.CommonColumns.personDisplayName;
import static io.headrace.jira.objects.CommonColumns.personId;
import static io.headrace.jira.objects.Endpoint.array;
import static io.headrace.jira.objects.Endpoint.get;
import static io.headrace.jira.objects.Endpoint.pages;
import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.structs;

import io.headrace.jira.table.Column;
import io.headrace.jira.table.Table;
import java.util.List;

/** What people save and share: filters and dashboards. */
final class SharedObjects {
    private static final String FILTER_DETAILS =
            "description,owner,jql,viewUrl,favourite,favouritedCount,sharePermissions";

    private static final Table SHARE = Table.of(
            "Share",
            int64("id", "id", "Jira's id."),
            impersonal("type", "type", "Such as `global`, `project`, `group` or `user`."),
            int64("projectId", "project.id", "The project shared with."),
            int64("roleId", "role.id", "The role within that project."),
            impersonal("groupName", "group.name", "The group shared with."),
            personId("user"));
    private static final Column SHARES = structs("shares", "sharePermissions", SHARE, "Who may see it.");

    private static final List<Column> FILTER_COLUMNS = List.of(
            ID,
            NAME.freeText(),
            DESCRIPTION,
            string("jql", "jql", "The query, which can name people.").personDetail(),
            personId("owner"),
            personDisplayName("owner"),
            bool("isFavourite", "favourite", "Whether the connector's account has starred it."),
            int64("favouriteCount", "favouritedCount", "How many users have starred it.")
                    .cloudOnly(),
            SHARES,
            impersonal("url", "viewUrl", "Where a browser shows it.").uncounted());

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of(
                    "filters",
                    "A saved filter that the account owns or that is shared with it.",
                    JiraList.cloudOnly(
                            "filter", pages("/rest/api/2/filter/search").with("expand", FILTER_DETAILS)),
                    Access.SIGN_IN,
                    FILTER_COLUMNS),
            CatalogueObject.of(
                    "favourite_filters",
                    "A saved filter that the account has starred.",
                    JiraList.of("filter", array("/rest/api/2/filter/favourite")),
                    Access.SIGN_IN,
                    FILTER_COLUMNS),
            CatalogueObject.of(
                    "dashboards",
                    "A dashboard that the account owns or that is shared with it.",
                    JiraList.of(
                            "dashboard",
                            pages("/rest/api/2/dashboard/search")
                                    .with(
                                            "expand",
                                            "description,owner,viewUrl,favourite,favouritedCount,sharePermissions"),
                            get("/rest/api/2/dashboard", Paging.OFFSET, "/dashboards")
                                    .with("maxResults", 1000)),
                    Access.SIGN_IN,
                    ID,
                    NAME.freeText(),
                    DESCRIPTION.cloudOnly(),
                    personId("owner").cloudOnly(),
                    personDisplayName("owner").cloudOnly(),
                    int64("favouriteCount", "popularity", "How many users have starred it.")
                            .cloudOnly(),
                    SHARES.cloudOnly(),
                    impersonal("url", "view", "Where a browser shows it.").uncounted()));

    private SharedObjects() {}
}
