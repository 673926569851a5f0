package io.headrace.jira.objects;

import static io.headrace.jira.objects.CommonColumns.DESCRIPTION;
import static io.headrace.jira.objects.CommonColumns.ID;
import static io.headrace.jira.objects.CommonColumns.NAME;
import static io.headrace.jira.objects.CommonColumns.SCOPE_PROJECT_ID;
import static io.headrace.jira.objects.Endpoint.array;
import static io.headrace.jira.objects.Endpoint.get;
import static io.headrace.jira.objects.Endpoint.pages;
import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.strings;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.headrace.jira.table.Column;
import java.util.List;
import java.util.stream.Stream;

/** Users, groups and roles. */
final class PeopleObjects {
    private static final JiraList USERS = JiraList.of(
            "user",
            get("/rest/api/2/users/search", Paging.OFFSET, "").with("maxResults", 1000),
            get("/rest/api/2/user/list", Paging.CURSOR, "/values")
                    .orElse(get("/rest/api/2/user/search", Paging.USER_SEARCH, "")
                            .with("includeInactive", true)
                            .with("maxResults", 1000)));

    private static final JiraList GROUPS = JiraList.of(
            "group",
            pages("/rest/api/2/group/bulk"),
            get("/rest/api/2/groups/picker", Paging.GROUP_SEARCH, "/groups").with("maxResults", 50_000));
    private static final Endpoint.Request MEMBERS =
            pages("/rest/api/2/group/member").with("includeInactiveUsers", true).per(GROUPS);
    private static final JiraList ROLES = JiraList.of("role", array("/rest/api/2/role"));
    private static final JiraList PROJECT_ROLES = JiraList.of(
            "role",
            get("/rest/api/2/project/{project.id}/role", Paging.LINKS, "").per(ProjectObjects.PROJECTS));

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of(
                    "users",
                    "A user, active or not. The offsets take about 70 bytes for each on Cloud. Data Center"
                            + " before 10.3 can only search for users: past 100, one with no Latin letters or digits in"
                            + " name, user name or address can be missed.",
                    USERS,
                    Access.USERS,
                    string("accountId", ".", "The account id; on Data Center the user key.")
                            .personId()
                            .key(),
                    string("name", ".", "What JQL calls the user.").personName(),
                    string("displayName", ".", "The display name.").personDisplayName(),
                    string("emailAddress", "emailAddress", "Null where Jira withholds it.")
                            .personDetail(),
                    bool("active", "active", "Whether the user may sign in."),
                    impersonal("accountType", "accountType", "`atlassian`, `app` or `customer`.")
                            .cloudOnly(),
                    string("timezone", "timeZone", "The zone of the user's profile.")
                            .personDetail(),
                    string("locale", "locale", "The language of the user's profile.")
                            .personDetail()),
            CatalogueObject.of(
                    "groups",
                    "A group of users.",
                    GROUPS,
                    Access.USERS,
                    impersonal("id", "groupId", "The group's id; on Data Center its name.")
                            .dataCenter("name")
                            .key(),
                    NAME),
            CatalogueObject.of(
                    "group_members",
                    "A user in a group, active or not. It costs a request for each group, or each 50 members.",
                    JiraList.of(
                            "member", MEMBERS.with("groupId", "{group.id}"), MEMBERS.with("groupname", "{group.id}")),
                    Access.of(
                            "the Browse users and groups permission, and on Data Center Administer Jira",
                            "read:jira-user",
                            "manage:jira-configuration"),
                    impersonal("groupId", "/group.groupId", "Joins `groups`.")
                            .dataCenter("/group.id")
                            .key(),
                    string("accountId", ".", "Joins `users`.").personId().key(),
                    string("displayName", ".", "The display name.").personDisplayName()),
            CatalogueObject.of(
                    "roles",
                    "A role that projects can give.",
                    ROLES,
                    Access.ADMIN,
                    ID,
                    NAME,
                    DESCRIPTION,
                    SCOPE_PROJECT_ID),
            CatalogueObject.of(
                    "role_actors",
                    "A user or group that new projects get in a role.",
                    JiraList.of(
                            "actor",
                            get("/rest/api/2/role/{role.id}/actors", Paging.OMITTED_IF_EMPTY, "/actors")
                                    .per(ROLES)),
                    Access.ADMIN,
                    actorColumns()),
            CatalogueObject.of(
                    "project_roles",
                    "A role that a project has.",
                    PROJECT_ROLES,
                    Access.PROJECT_ADMIN,
                    ProjectObjects.PROJECT_ID.key(),
                    int64("roleId", "id", "Joins `roles`.").key(),
                    NAME),
            CatalogueObject.of(
                    "project_role_actors",
                    "A user or group that has a role in a project. It costs a request for each role of each"
                            + " project. On Data Center, `userId` is the name that Jira gave if it cannot find the user.",
                    JiraList.of(
                            "actor",
                            get("/rest/api/2/project/{project.id}/role/{role.id}", Paging.OMITTED_IF_EMPTY, "/actors")
                                    .per(PROJECT_ROLES)),
                    Access.PROJECT_ADMIN,
                    actorColumns(ProjectObjects.PROJECT_ID.key())),
            CatalogueObject.of(
                    "application_roles",
                    "A licensed application, and the groups that may use it.",
                    JiraList.of("application", array("/rest/api/2/applicationrole")),
                    Access.ADMIN,
                    impersonal("key", "key", "Such as `jira-software`.").key(),
                    NAME,
                    strings("groups", "groups", "The groups that may use it.").impersonal(),
                    strings("defaultGroups", "defaultGroups", "The groups that its new users join.")
                            .impersonal(),
                    bool("isDefault", "selectedByDefault", "Whether new users get it."),
                    int32("seats", "numberOfSeats", "The users that the licence allows."),
                    int32("remainingSeats", "remainingSeats", "The seats that are free."),
                    bool("hasUnlimitedSeats", "hasUnlimitedSeats", "Whether the licence has no limit."),
                    int32("userCount", "userCount", "The seats that are taken.")));

    private PeopleObjects() {}

    private static List<Column> actorColumns(Column... first) {
        Stream<Column> actor = Stream.of(
                int64("roleId", "/role.id", "Joins `roles`.").key(),
                int64("id", "id", "The actor's id within the role.").key(),
                impersonal("type", "type", "`atlassian-user-role-actor` or `atlassian-group-role-actor`."),
                string(
                                "userId",
                                "actorUser.accountId",
                                "A user's account id; on Data Center the user key. Joins `users`.")
                        .dataCenter("name")
                        .from(NamedUsers.keyOr(only("user", "/actorUser/accountId")))
                        .personId(),
                string("userDisplayName", "displayName", "A user's display name.")
                        .from(only("user", "/displayName"))
                        .personDetail(),
                impersonal("groupId", "actorGroup.groupId", "Joins `groups`.")
                        .dataCenter("name")
                        .from(only("group", "/actorGroup/groupId")),
                impersonal("groupName", "actorGroup.name", "A group's name.")
                        .dataCenter("name")
                        .from(only("group", "/actorGroup/name")));
        return Stream.concat(Stream.of(first), actor).toList();
    }

    /** Data Center has one field, {@code name}, for both kinds of actor. */
    private static Column.Finder only(String kind, String pointer) {
        return (actor, parents) -> {
            if (!actor.path("type").asText().contains(kind)) {
                return MissingNode.getInstance();
            }
            return actor.at(pointer).isValueNode() ? actor.at(pointer) : actor.path("name");
        };
    }
}
