package io.headrace.jira.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The answer to a request for issues by id. An id in neither part is one that Jira does not show.
 *
 * @param unreadable the ids that Jira failed to serve, each with the problem
 */
public record Fetched(List<FoundIssue> issues, Map<Long, String> unreadable) {
    static final Fetched NOTHING = of(List.of());

    public static Fetched of(List<FoundIssue> issues) {
        return new Fetched(issues, Map.of());
    }

    static Fetched unreadable(long id, RuntimeException problem) {
        return new Fetched(List.of(), Map.of(id, String.valueOf(problem.getMessage())));
    }

    public Fetched and(Fetched other) {
        List<FoundIssue> allIssues = new ArrayList<>(issues);
        allIssues.addAll(other.issues);
        Map<Long, String> allUnreadable = new HashMap<>(unreadable);
        allUnreadable.putAll(other.unreadable);
        return new Fetched(allIssues, allUnreadable);
    }
}
