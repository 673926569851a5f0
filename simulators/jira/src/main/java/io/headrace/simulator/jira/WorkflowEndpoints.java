package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Workflows and their statuses, as administrators see them. */
final class WorkflowEndpoints {
    private WorkflowEndpoints() {}

    static List<Route> routes(boolean cloud) {
        return cloud
                ? List.of(
                        Route.get("statuses/search", WorkflowEndpoints::searchStatuses)
                                .admin(),
                        Route.get("workflows/search", WorkflowEndpoints::searchWorkflows)
                                .login()
                                .scope(Route.ADMIN_SCOPE),
                        Route.get("workflow/search", CloudSearch::removed))
                : List.of(Route.get("workflow", WorkflowEndpoints::workflows).login());
    }

    /** Every status is global, so no project has any of its own. */
    private static Object searchStatuses(Call call) {
        return Paging.values(
                call,
                call.text("projectId").isEmpty() ? call.visible(Kind.STATUSES) : List.of(),
                200,
                WorkflowEndpoints::status);
    }

    private static Map<String, @Nullable Object> status(Item status) {
        String category = status.parent() == StandardCatalogue.DONE_CATEGORY
                ? "DONE"
                : status.parent() == 4 ? "IN_PROGRESS" : "TODO";
        return object(
                "id",
                status.idText(),
                "name",
                status.label(),
                "description",
                status.text("description"),
                "statusCategory",
                category,
                "scope",
                object("type", "GLOBAL"));
    }

    private static Object searchWorkflows(Call call) {
        Map<String, @Nullable Object> page = Paging.values(
                call,
                workflowsForAdmins(call),
                50,
                item -> object(
                        "id",
                        Shapes.uuid(item),
                        "name",
                        item.label(),
                        "description",
                        item.text("description"),
                        "isEditable",
                        true,
                        "scope",
                        object("type", "GLOBAL"),
                        "version",
                        object("id", Shapes.uuid(item), "versionNumber", 1),
                        "created",
                        "2024-01-10T09:00:00.000Z",
                        "updated",
                        "2024-02-20T09:30:00.000Z",
                        "statuses",
                        Json.each(
                                StandardCatalogue.WORKFLOW,
                                status -> object(
                                        "statusReference",
                                        status.toString(),
                                        "deprecated",
                                        false,
                                        "properties",
                                        Map.of()))));
        return Json.with(
                page,
                "statuses",
                Json.each(
                        StandardCatalogue.WORKFLOW,
                        id -> Json.with(
                                status(call.site.catalogue.get(Kind.STATUSES, id)), "statusReference", id.toString())));
    }

    /** The date is display text, relative to now. */
    private static Object workflows(Call call) {
        long minutes =
                Duration.between(call.site.started, call.site.clock.instant()).toMinutes() + 2;
        return Json.each(
                workflowsForAdmins(call),
                item -> object(
                        "name",
                        item.label(),
                        "description",
                        item.text("description"),
                        "lastModifiedDate",
                        minutes + " minutes ago",
                        "lastModifiedUser",
                        call.site.people.displayName(1),
                        "steps",
                        StandardCatalogue.WORKFLOW.size(),
                        "default",
                        item.id() == 1));
    }

    private static List<Item> workflowsForAdmins(Call call) {
        if (!call.caller.admin()) {
            throw new Refusal(401, "Only Jira administrators can access workflows.");
        }
        return call.visible(Kind.WORKFLOWS);
    }
}
