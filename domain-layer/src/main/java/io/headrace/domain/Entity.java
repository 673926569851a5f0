package io.headrace.domain;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.kafka.connect.data.Schema;

/** The tables of the domain layer. */
public enum Entity {
    ISSUES(Category.TICKETS, "Issue"),
    BOARDS(Category.TICKETS, "Board"),
    BOARD_ISSUES(Category.TICKETS, "BoardIssue"),
    SPRINTS(Category.TICKETS, "Sprint"),
    BOARD_SPRINTS(Category.TICKETS, "BoardSprint"),
    SPRINT_ISSUES(Category.TICKETS, "SprintIssue"),
    ISSUE_COMMENTS(Category.TICKETS, "IssueComment"),
    ISSUE_CHANGELOGS(Category.TICKETS, "IssueChangelogItems"),
    ISSUE_WORKLOGS(Category.TICKETS, "Worklog"),
    ISSUE_LABELS(Category.TICKETS, "IssueLabel"),
    ISSUE_ASSIGNEES(Category.TICKETS, "IssueAssignee"),
    ISSUE_RELATIONSHIPS(Category.TICKETS, "IssueRelationship"),
    ACCOUNTS(Category.TICKETS, "Account"),
    REPOS(Category.CODE_HOSTING, "Repo"),
    COMMITS(Category.CODE_HOSTING, "Commit"),
    PULL_REQUESTS(Category.CODE_HOSTING, "PullRequest"),
    CICD_PIPELINES(Category.DEVOPS, "Pipeline"),
    CICD_DEPLOYMENTS(Category.DEVOPS, "Deployment"),
    ISSUE_COMMITS(Category.CROSS_DOMAIN, "IssueCommit"),
    ISSUE_REPO_COMMITS(Category.CROSS_DOMAIN, "IssueRepoCommit");

    /** The kinds of platform that fill the layer. */
    public enum Category {
        TICKETS,
        CODE_HOSTING,
        DEVOPS,
        /** Links between two kinds. */
        CROSS_DOMAIN
    }

    private final Category category;
    private final String noun;

    Entity(Category category, String noun) {
        this.category = category;
        this.noun = noun;
    }

    /** Finds an entity by its table or stream name, in any letter case. */
    public static Optional<Entity> named(String name) {
        String wanted = name.strip().toLowerCase(Locale.ROOT).replaceAll("[-\\s]+", "_");
        return Arrays.stream(values())
                .filter(entity ->
                        entity.table().equals(wanted) || entity.stream().equals(wanted))
                .findFirst();
    }

    public Category category() {
        return category;
    }

    public String table() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The stream's name, which is also its topic's suffix. */
    public String stream() {
        return "domain." + table();
    }

    /** The entity's name within an id, spelt as DevLake spells it. */
    String noun() {
        return noun;
    }

    /** The columns that a connector fills, key columns first. The rest of the schema is the shared base. */
    public List<Column> columns() {
        return Layout.of(this).columns();
    }

    public Optional<Column> column(String name) {
        return Optional.ofNullable(Layout.of(this).column(name));
    }

    /** What tells one connection's rows apart: {@code id}, the ends of a link, or a commit's hash. */
    public List<Column> keyColumns() {
        return Layout.of(this).keyColumns();
    }

    /** The Kafka key. It always holds an id, so two connections never share a key. */
    public Schema keySchema() {
        return Layout.of(this).keySchema();
    }

    public Schema valueSchema() {
        return Layout.of(this).valueSchema();
    }
}
