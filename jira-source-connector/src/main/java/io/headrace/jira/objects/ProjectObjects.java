package io.headrace.jira.objects;

import static io.headrace.jira.objects.CommonColumns.DESCRIPTION;
import static io.headrace.jira.objects.CommonColumns.ID;
import static io.headrace.jira.objects.CommonColumns.NAME;
import static io.headrace.jira.objects.CommonColumns.personDisplayName;
import static io.headrace.jira.objects.CommonColumns.personId;
import static io.headrace.jira.objects.Endpoint.among;
import static io.headrace.jira.objects.Endpoint.array;
import static io.headrace.jira.objects.Endpoint.get;
import static io.headrace.jira.objects.Endpoint.pages;
import static io.headrace.jira.objects.Endpoint.within;
import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.date;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;

import io.headrace.jira.table.Column;
import java.util.List;

/** Projects, and what each one holds. */
public final class ProjectObjects {
    /** Every visible project. The children of this list are divided among tasks, and follow the project filter. */
    public static final JiraList PROJECTS = JiraList.of(
            "project",
            pages("/rest/api/2/project/search").with("expand", "description,lead,issueTypes,url,projectKeys"),
            array("/rest/api/2/project").with("expand", "description,lead,url,projectKeys"));

    /** The ids of each project's issues. They have no stream of their own; the domain layer needs them. */
    public static final JiraList ISSUES = JiraList.of(
            "issue",
            get("/rest/api/2/search/jql", Paging.ISSUE_TOKEN, "/issues")
                    .with("fields", "id")
                    .with("maxResults", 5000)
                    .per(PROJECTS),
            get("/rest/api/2/search", Paging.ISSUE_OFFSET, "/issues")
                    .with("fields", "id")
                    .with("maxResults", 1000)
                    .per(PROJECTS));

    static final Column PROJECT_ID = int64("projectId", "/project.id", "The project's id.");

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of(
                    "projects",
                    "A project that is neither archived nor in the trash.",
                    JiraList.of("project", among(PROJECTS, project -> true)),
                    Access.BROWSE,
                    ID,
                    impersonal("key", "key", "The prefix of its issues' keys."),
                    NAME,
                    DESCRIPTION,
                    impersonal("type", "projectTypeKey", "Such as `software`; joins `project_types`."),
                    bool("isTeamManaged", "simplified", "Whether it has its own configuration.")
                            .cloudOnly(),
                    bool("isPrivate", "isPrivate", "Whether only its members see it.")
                            .cloudOnly(),
                    personId("lead"),
                    personDisplayName("lead"),
                    int64("categoryId", "projectCategory.id", "Joins `project_categories`."),
                    impersonal("category", "projectCategory.name", "The category's name."),
                    impersonal("url", "url", "The project's own web page.")),
            CatalogueObject.of(
                    "project_components",
                    "A component of a project.",
                    JiraList.of(
                            "component",
                            pages("/rest/api/2/project/{project.id}/component").per(PROJECTS),
                            array("/rest/api/2/project/{project.id}/components").per(PROJECTS)),
                    Access.BROWSE,
                    ID,
                    PROJECT_ID,
                    NAME,
                    DESCRIPTION,
                    personId("lead"),
                    personDisplayName("lead"),
                    impersonal("assigneeType", "assigneeType", "Who gets its new issues, such as `COMPONENT_LEAD`.")),
            CatalogueObject.of(
                    "project_versions",
                    "A version of a project.",
                    JiraList.of(
                            "version",
                            pages("/rest/api/2/project/{project.id}/version").per(PROJECTS)),
                    Access.BROWSE,
                    ID,
                    PROJECT_ID,
                    NAME,
                    DESCRIPTION,
                    bool("isReleased", "released", "Whether it was released."),
                    bool("isArchived", "archived", "Whether it was archived."),
                    date("startDate", "startDate", "When work on it starts."),
                    date("releaseDate", "releaseDate", "The planned or real day of release.")),
            CatalogueObject.of(
                    "projects_issue_types",
                    "An issue type that a project uses.",
                    JiraList.of(
                            "issue type",
                            within(PROJECTS, "/issueTypes"),
                            get("/rest/api/2/project/{project.id}", Paging.NONE, "/issueTypes")
                                    .per(PROJECTS)),
                    Access.BROWSE,
                    PROJECT_ID.key(),
                    int64("issueTypeId", "id", "Joins `issue_types`.").key(),
                    NAME,
                    bool("isSubtask", "subtask", "Whether its issues are subtasks.")),
            CatalogueObject.of(
                    "project_categories",
                    "A category that projects can be put in.",
                    JiraList.of("category", array("/rest/api/2/projectCategory")),
                    Access.SIGN_IN,
                    ID,
                    NAME,
                    DESCRIPTION),
            CatalogueObject.of(
                    "project_types",
                    "A kind of project, such as software or business.",
                    JiraList.of("project type", array("/rest/api/2/project/type")),
                    Access.SIGN_IN,
                    impersonal("key", "key", "Such as `software`.").key(),
                    impersonal("name", "formattedKey", "The name."),
                    impersonal("color", "color", "The colour of its icon.")));

    private ProjectObjects() {}
}
