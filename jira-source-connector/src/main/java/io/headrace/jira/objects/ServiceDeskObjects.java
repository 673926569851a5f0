package io.headrace.jira.objects;

import static io.headrace.jira.objects.CommonColumns.DESCRIPTION;
import static io.headrace.jira.objects.CommonColumns.ID;
import static io.headrace.jira.objects.CommonColumns.NAME;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.int64s;

import java.util.List;

/** Service Management's desks, request types and organizations. Its requests are issues. */
final class ServiceDeskObjects {
    private static final JiraList DESKS = JiraList.of("desk", list("servicedesk"));

    private static final Access DESK_ACCESS =
            Access.of("a licensed Jira Service Management and access to the desk", "read:servicedesk-request");

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of(
                    "service_desks",
                    "A service project's desk.",
                    DESKS,
                    DESK_ACCESS,
                    ID,
                    int64("projectId", "projectId", "Joins `projects`."),
                    impersonal("projectKey", "projectKey", "That project's key."),
                    impersonal("projectName", "projectName", "That project's name.")),
            CatalogueObject.of(
                    "request_types",
                    "A kind of request that a desk takes.",
                    JiraList.of(
                            "type", list("servicedesk/{desk.id}/requesttype").per(DESKS)),
                    DESK_ACCESS,
                    ID,
                    int64("serviceDeskId", "/desk.id", "Joins `service_desks`."),
                    NAME,
                    DESCRIPTION,
                    int64("issueTypeId", "issueTypeId", "The type of the issues that it makes."),
                    int64s("groupIds", "groupIds", "The portal's groups that show it.")),
            CatalogueObject.of(
                    "organizations",
                    "An organization of customers.",
                    JiraList.of("organization", list("organization")),
                    Access.of("an agent's licence for Jira Service Management", "manage:servicedesk-customer"),
                    ID,
                    NAME));

    private ServiceDeskObjects() {}

    private static Endpoint.Request list(String path) {
        return Endpoint.get("/rest/servicedeskapi/" + path, Paging.SERVICE_DESK, "/values")
                .with("limit", 100);
    }
}
