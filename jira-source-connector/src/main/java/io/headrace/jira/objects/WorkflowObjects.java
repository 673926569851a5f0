package io.headrace.jira.objects;

import static io.headrace.jira.objects.CommonColumns.DESCRIPTION;
import static io.headrace.jira.objects.CommonColumns.ID;
import static io.headrace.jira.objects.CommonColumns.NAME;
import static io.headrace.jira.objects.CommonColumns.SCOPE_PROJECT_ID;
import static io.headrace.jira.objects.Endpoint.array;
import static io.headrace.jira.objects.Endpoint.pages;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.timestamp;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.table.Column;
import java.util.List;
import java.util.Map;

/** Workflows and their statuses. */
final class WorkflowObjects {
    private static final Endpoint.Request IN_USE = array("/rest/api/2/status");

    /** The administrators' list of statuses names the categories in its own way. */
    private static final Map<String, String> CATEGORY_KEYS =
            Map.of("TODO", "new", "IN_PROGRESS", "indeterminate", "DONE", "done");

    private static final List<Column> STATUS_COLUMNS = List.of(
            ID,
            NAME,
            DESCRIPTION,
            impersonal("category", "statusCategory.key|statusCategory", "`new`, `indeterminate` or `done`.")
                    .map(key -> CATEGORY_KEYS.containsKey(key.asText())
                            ? TextNode.valueOf(CATEGORY_KEYS.get(key.asText()))
                            : key),
            SCOPE_PROJECT_ID);

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of(
                    "workflows",
                    "A workflow.",
                    JiraList.of(
                            "workflow",
                            pages("/rest/api/2/workflows/search").with("maxResults", 50),
                            array("/rest/api/2/workflow")),
                    Access.ADMIN,
                    impersonal("id", "id", "The workflow's id; on Data Center its name.")
                            .dataCenter("name")
                            .key(),
                    NAME,
                    DESCRIPTION,
                    int32("statusCount", "statuses", "How many statuses it has.")
                            .dataCenter("steps")
                            .map(statuses -> statuses.isArray() ? IntNode.valueOf(statuses.size()) : statuses),
                    int64("version", "version.versionNumber", "Grows with each edit.")
                            .cloudOnly(),
                    SCOPE_PROJECT_ID,
                    timestamp("creationDate", "created", "When it was created.").cloudOnly(),
                    timestamp("updateDate", "updated", "When it was last edited.")
                            .cloudOnly()),
            CatalogueObject.of(
                    "statuses",
                    "A status. Those that no active workflow uses are included only for an administrator on Cloud.",
                    JiraList.of("status", IN_USE.plus(pages("/rest/api/2/statuses/search")), IN_USE),
                    Access.BROWSE,
                    STATUS_COLUMNS),
            CatalogueObject.of(
                    "workflow_statuses",
                    "A status that an active workflow uses.",
                    JiraList.of("status", IN_USE),
                    Access.BROWSE,
                    STATUS_COLUMNS),
            CatalogueObject.of(
                    "workflow_status_categories",
                    "One of the fixed categories of statuses.",
                    JiraList.of("category", array("/rest/api/2/statuscategory")),
                    Access.SIGN_IN,
                    ID,
                    impersonal("key", "key", "`new`, `indeterminate`, `done` or `undefined`."),
                    NAME,
                    impersonal("color", "colorName", "Its colour.")));

    private WorkflowObjects() {}
}
