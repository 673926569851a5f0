package io.headrace.jira.jql;

/** The lists by which issues can be chosen without writing JQL. */
enum Criterion {
    PROJECTS("jira.projects", "project", "Projects", "Keys or names of the projects to read."),
    ISSUE_TYPES("jira.issue.types", "issuetype", "Issue types", "Names of the issue types to read."),
    STATUSES("jira.statuses", "status", "Statuses", "Names of the statuses to read."),
    PRIORITIES("jira.priorities", "priority", "Priorities", "Names of the priorities to read."),
    REPORTERS("jira.reporters", "reporter", "Reporters", "Read only what these people reported. " + Criterion.PEOPLE),
    ASSIGNEES(
            "jira.assignees", "assignee", "Assignees", "Read only what these people are assigned. " + Criterion.PEOPLE),
    FIX_VERSIONS("jira.fix.versions", "fixVersion", "Fix versions", "Read only issues with one of these fix versions."),
    AFFECTED_VERSIONS(
            "jira.affected.versions",
            "affectedVersion",
            "Affected versions",
            "Read only issues that affect one of these versions."),
    LABELS("jira.labels", "labels", "Labels", "Read only issues with one of these labels.");

    private static final String PEOPLE =
            "Account ids, e-mail addresses or full names on Cloud; user names on Data Center.";

    final String key;
    final String field;
    final String displayName;
    final String help;

    Criterion(String key, String field, String displayName, String help) {
        this.key = key;
        this.field = field;
        this.displayName = displayName;
        this.help = help;
    }
}
