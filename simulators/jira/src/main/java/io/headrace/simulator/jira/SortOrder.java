package io.headrace.simulator.jira;

import io.headrace.simulator.jira.jql.JqlException;
import io.headrace.simulator.jira.jql.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** An ORDER BY as a function from an issue to numbers that sort in that order, with no two issues equal. */
final class SortOrder {
    private static final int MOST_FIELDS = 7;

    private final SiteState site;
    private final List<ToLongFunction<Issue>> parts = new ArrayList<>();

    /** Nodes other than 0 each break ties in an order of their own. */
    SortOrder(SiteState site, List<Query.Sort> sorts, int node) {
        this.site = site;
        if (site.cloud && sorts.size() > MOST_FIELDS) {
            throw new JqlException("The ORDER BY clause can contain a maximum of 7 fields.");
        }
        for (Query.Sort sort : sorts.isEmpty() ? List.of(new Query.Sort("id", true)) : sorts) {
            ToLongFunction<Issue> value = value(sort.field());
            parts.add(sort.descending() ? issue -> -value.applyAsLong(issue) : value);
        }
        parts.add(issue -> node == 0 ? issue.id : Workload.mix(issue.id * 31 + node));
    }

    long[] key(Issue issue) {
        long[] key = new long[parts.size()];
        for (int i = 0; i < key.length; i++) {
            key[i] = parts.get(i).applyAsLong(issue);
        }
        return key;
    }

    private ToLongFunction<Issue> value(String field) {
        long precision = site.indexPrecision();
        return switch (field) {
            case "id" -> !site.cloud && site.has(Quirk.ID_SORTS_LIKE_KEY) ? value("key") : issue -> issue.id;
            case "key", "issue", "issuekey" -> {
                ToLongFunction<Issue> project = value("project");
                yield issue -> (project.applyAsLong(issue) << 32) | issue.number;
            }
            case "project" -> {
                List<Long> byKey = site.catalogue.list(Kind.PROJECTS).stream()
                        .sorted(Comparator.comparing(project -> project.text("key")))
                        .map(Item::id)
                        .toList();
                yield issue -> byKey.indexOf(issue.project);
            }
            case "created", "createddate" -> issue -> issue.created / precision;
            case "updated", "updateddate", "lastviewed" -> issue -> issue.updated / precision;
            case "resolved", "resolutiondate" -> issue -> issue.resolved / precision;
            case "rank", "cf[10019]" -> issue -> issue.id;
            case "priority" -> issue -> -issue.priority;
            case "status" -> issue -> issue.status;
            case "issuetype", "type" -> issue -> issue.type;
            case "assignee" -> issue -> issue.assignee;
            case "reporter" -> issue -> issue.reporter;
            default -> throw new JqlException("Not able to sort using field '" + field + "'.");
        };
    }
}
