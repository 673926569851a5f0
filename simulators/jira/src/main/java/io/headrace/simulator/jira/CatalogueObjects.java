package io.headrace.simulator.jira;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects that do not depend on issues. Changes go to the last item of a kind, which is a spare. */
final class CatalogueObjects {
    private final SiteState site;
    private final Catalogue catalogue;
    private final Map<String, SiteObjects.Definition> definitions = new HashMap<>();

    CatalogueObjects(SiteState site) {
        this.site = site;
        this.catalogue = site.catalogue;
    }

    Map<String, SiteObjects.Definition> definitions() {
        Map.of(
                        "boards",
                        Kind.BOARDS,
                        "dashboards",
                        Kind.DASHBOARDS,
                        "issue_link_types",
                        Kind.LINK_TYPES,
                        "issue_priorities",
                        Kind.PRIORITIES,
                        "issue_resolutions",
                        Kind.RESOLUTIONS,
                        "issue_types",
                        Kind.ISSUE_TYPES,
                        "project_categories",
                        Kind.PROJECT_CATEGORIES,
                        "projects",
                        Kind.PROJECTS,
                        "roles",
                        Kind.ROLES,
                        "security_schemes",
                        Kind.SECURITY_SCHEMES)
                .forEach((name, kind) -> items(name, kind, () -> listed(kind), Item::id));
        Map.of(
                        "advanced_settings",
                        Kind.ADVANCED_SETTINGS,
                        "application_roles",
                        Kind.APPLICATION_ROLES,
                        "issue_navigator_default_columns",
                        Kind.NAVIGATOR_COLUMNS,
                        "permissions",
                        Kind.PERMISSIONS,
                        "project_types",
                        Kind.PROJECT_TYPES)
                .forEach((name, kind) -> items(name, kind, () -> listed(kind), item -> item.text("key")));
        if (site.cloud) {
            items("filters", Kind.FILTERS, () -> listed(Kind.FILTERS), Item::id);
            items(
                    "time_tracking_providers",
                    Kind.TIME_TRACKING_PROVIDERS,
                    () -> listed(Kind.TIME_TRACKING_PROVIDERS),
                    item -> item.text("key"));
        }
        items("service_desks", Kind.SERVICE_DESKS, () -> listed(Kind.SERVICE_DESKS), Item::id);
        items(
                "request_types",
                Kind.REQUEST_TYPES,
                () -> Issue.without(under(Kind.SERVICE_DESKS, Kind.REQUEST_TYPES), type -> type.is("unlisted")),
                Item::id);
        items("organizations", Kind.ORGANIZATIONS, () -> listed(Kind.ORGANIZATIONS), Item::id);
        projects();
        fields();
        agile();
        people();
        administration();
        return definitions;
    }

    private void projects() {
        items("project_components", Kind.COMPONENTS, () -> under(Kind.PROJECTS, Kind.COMPONENTS), Item::id);
        items("project_versions", Kind.VERSIONS, () -> under(Kind.PROJECTS, Kind.VERSIONS), Item::id);
        define(
                "projects_issue_types",
                () -> listed(Kind.PROJECTS).stream()
                        .flatMap(project -> ProjectEndpoints.typesOf(catalogue, project).stream()
                                .map(type -> ObjectRow.of(type.label(), project.id(), type.id()))),
                renameLast(Kind.ISSUE_TYPES),
                () -> catalogue.set(
                        Kind.PROJECTS, StandardCatalogue.FIRST + 1, "withoutType", StandardCatalogue.SUBTASK));
    }

    private void fields() {
        items("issue_custom_fields", Kind.FIELDS, () -> listed(Kind.FIELDS), field -> CustomValues.PREFIX + field.id());
        define(
                "fields",
                () -> Stream.concat(
                        SystemField.ALL.stream().map(field -> ObjectRow.of(field.name(), field.id())),
                        listed(Kind.FIELDS).stream()
                                .map(field -> ObjectRow.of(field.label(), CustomValues.PREFIX + field.id()))),
                renameLast(Kind.FIELDS),
                removeLast(Kind.FIELDS));
        define(
                "issue_custom_field_options",
                () -> listed(Kind.FIELDS).stream()
                        .filter(field -> FieldType.of(field).hasOptions())
                        .flatMap(field -> catalogue.children(Kind.FIELD_OPTIONS, field.id()).stream()
                                .map(option -> site.cloud
                                        ? ObjectRow.of(
                                                option.label(),
                                                CustomValues.PREFIX + field.id(),
                                                FieldEndpoints.contextOf(field),
                                                option.id())
                                        : ObjectRow.of(option.label(), CustomValues.PREFIX + field.id(), option.id()))),
                renameLast(Kind.FIELD_OPTIONS),
                removeLast(Kind.FIELD_OPTIONS));
        items("statuses", Kind.STATUSES, () -> listed(Kind.STATUSES), Item::id);
        items(
                "workflow_statuses",
                Kind.STATUSES,
                () -> SiteEndpoints.statusesInUse(site, listed(Kind.STATUSES)),
                Item::id);
        define("workflow_status_categories", () -> rows(listed(Kind.STATUS_CATEGORIES), Item::id), null, null);
    }

    private void agile() {
        items("board_configuration", Kind.BOARDS, () -> AgileEndpoints.openBoards(catalogue), Item::id);
        items(
                "sprints",
                Kind.SPRINTS,
                () -> sprintBoards()
                        .flatMap(board -> AgileEndpoints.sprintsOf(catalogue, board).stream())
                        .distinct()
                        .sorted(Comparator.comparing(Item::id))
                        .toList(),
                Item::id);
        define(
                "board_sprints",
                () -> sprintBoards()
                        .flatMap(board -> AgileEndpoints.sprintsOf(catalogue, board).stream()
                                .map(sprint -> ObjectRow.of("", board.id(), sprint.id()))),
                label -> catalogue.add(Kind.SPRINTS, label, 1, "state", "future"),
                () -> catalogue.set(
                        Kind.SPRINTS,
                        SiteObjects.last(Issue.without(listed(Kind.SPRINTS), sprint -> sprint.number("alsoOn") == 0))
                                .id(),
                        "alsoOn",
                        0));
        Supplier<List<Item>> favourites = () -> Issue.without(listed(Kind.FILTERS), filter -> !filter.is("favourite"));
        define(
                "favourite_filters",
                () -> rows(favourites.get(), Item::id),
                label -> catalogue.rename(Kind.FILTERS, favourites.get().get(0).id(), label),
                () -> catalogue.set(
                        Kind.FILTERS, SiteObjects.last(favourites.get()).id(), "favourite", false));
    }

    private void people() {
        define(
                "users",
                () -> listed(Kind.USERS).stream()
                        .map(user -> ObjectRow.of(site.people.displayName(user.id()), site.people.id(user.id()))),
                renameLast(Kind.USERS),
                removeLast(Kind.USERS));
        items(
                "groups",
                Kind.GROUPS,
                () -> listed(Kind.GROUPS),
                group -> site.cloud ? Shapes.uuid(group) : group.label());
        define(
                "group_members",
                () -> listed(Kind.GROUPS).stream()
                        .flatMap(group -> PeopleEndpoints.membersOf(catalogue, group).stream()
                                .map(user -> ObjectRow.of(
                                        site.people.displayName(user.id()),
                                        site.cloud ? Shapes.uuid(group) : group.label(),
                                        site.people.id(user.id())))),
                label -> catalogue.add(Kind.GROUP_MEMBERS, "", 1, "user", 7),
                removeLast(Kind.GROUP_MEMBERS));
        define(
                "role_actors",
                () -> under(Kind.ROLES, Kind.ROLE_ACTORS).stream()
                        .map(actor ->
                                ObjectRow.of(PeopleEndpoints.displayName(site, actor), actor.parent(), actor.id())),
                label -> catalogue.add(Kind.ROLE_ACTORS, "", StandardCatalogue.FIRST, "user", 4),
                removeLast(Kind.ROLE_ACTORS));
        define(
                "project_roles",
                () -> administered()
                        .flatMap(project -> PeopleEndpoints.rolesOf(catalogue, project).stream()
                                .map(role -> ObjectRow.of(role.label(), project.id(), role.id()))),
                renameLast(Kind.ROLES),
                () -> catalogue.set(
                        Kind.PROJECTS, StandardCatalogue.FIRST + 1, "withoutRole", StandardCatalogue.FIRST));
        define(
                "project_role_actors",
                () -> administered()
                        .flatMap(project -> PeopleEndpoints.rolesOf(catalogue, project).stream()
                                .flatMap(role -> PeopleEndpoints.actorsOf(catalogue, project, role).stream()
                                        .map(actor -> ObjectRow.of(
                                                PeopleEndpoints.displayName(site, actor),
                                                project.id(),
                                                role.id(),
                                                actor.id())))),
                label -> catalogue.add(
                        Kind.PROJECT_ROLE_ACTORS,
                        "",
                        StandardCatalogue.FIRST,
                        "role",
                        StandardCatalogue.FIRST,
                        "user",
                        4),
                removeLast(Kind.PROJECT_ROLE_ACTORS));
    }

    private void administration() {
        items(
                "security_levels",
                Kind.SECURITY_LEVELS,
                () -> under(Kind.SECURITY_SCHEMES, Kind.SECURITY_LEVELS),
                Item::id);
        items(
                "workflows",
                Kind.WORKFLOWS,
                () -> listed(Kind.WORKFLOWS),
                workflow -> site.cloud ? Shapes.uuid(workflow) : workflow.label());
        define(
                "configuration",
                () -> rows(listed(Kind.CONFIGURATION), Item::id),
                label -> catalogue.rename(
                        Kind.CONFIGURATION,
                        1,
                        catalogue.get(Kind.CONFIGURATION, 1).label().equals("days") ? "hours" : "days"),
                null);
        // Data Center's events have no id, so their action stands in for one.
        define(
                "audit",
                () -> rows(listed(Kind.AUDIT), event -> site.cloud ? event.idText() : event.label()),
                label -> catalogue.add(Kind.AUDIT, label, 0, "at", site.stamp()),
                null);
    }

    private Stream<Item> sprintBoards() {
        return AgileEndpoints.openBoards(catalogue).stream().filter(AgileEndpoints::hasSprints);
    }

    private Stream<Item> administered() {
        return listed(Kind.PROJECTS).stream().filter(project -> !project.is("notAdministered"));
    }

    private List<Item> listed(Kind kind) {
        return Issue.without(catalogue.list(kind), item -> item.is("hidden"));
    }

    private List<Item> under(Kind parents, Kind kind) {
        return listed(parents).stream()
                .flatMap(parent -> catalogue.children(kind, parent.id()).stream())
                .toList();
    }

    private Consumer<String> renameLast(Kind kind) {
        return label -> catalogue.rename(kind, SiteObjects.last(listed(kind)).id(), label);
    }

    private Runnable removeLast(Kind kind) {
        return () -> catalogue.remove(kind, SiteObjects.last(listed(kind)).id());
    }

    private void items(String name, Kind kind, Supplier<List<Item>> items, Function<Item, Object> key) {
        define(
                name,
                () -> rows(items.get(), key),
                label -> catalogue.rename(kind, SiteObjects.last(items.get()).id(), label),
                () -> catalogue.remove(kind, SiteObjects.last(items.get()).id()));
    }

    private void define(
            String name,
            Supplier<Stream<ObjectRow>> rows,
            @Nullable Consumer<String> change,
            @Nullable Runnable delete) {
        definitions.put(name, new SiteObjects.Definition(rows, change, delete));
    }

    private static Stream<ObjectRow> rows(List<Item> items, Function<Item, Object> key) {
        return items.stream().map(item -> ObjectRow.of(item.label(), key.apply(item)));
    }
}
