package io.headrace.jira.flat;

import io.headrace.jira.issue.RecordSettings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What the flat layout changes in the issue record before it is rendered. */
public final class FlatIssues {
    /** The issue's lists, each with the streams that together hold all of it. */
    private static final Map<String, List<String>> STREAMS_BY_LIST = new TreeMap<>(Map.ofEntries(
            Map.entry("affectedVersions", List.of("issue_affected_versions")),
            Map.entry("attachments", List.of("attachments")),
            Map.entry("comments", List.of("comments")),
            Map.entry("components", List.of("issue_components")),
            Map.entry("fields", List.of("issue_field_values")),
            Map.entry("fixVersions", List.of("issue_fix_versions")),
            Map.entry("issueLinks", List.of("issue_links")),
            Map.entry("labels", List.of("issue_labels")),
            Map.entry("sprints", List.of("sprint_issues", "sprints")),
            Map.entry("subtasks", List.of("issue_subtasks")),
            Map.entry("worklog", List.of("worklogs"))));

    private FlatIssues() {}

    /** Leaves each list to its own stream if that is selected, so that it is neither rendered nor compared twice. */
    public static RecordSettings adapt(RecordSettings records, Predicate<String> isSelected) {
        return records.forTable(STREAMS_BY_LIST.entrySet().stream()
                .filter(list -> list.getValue().stream().allMatch(isSelected))
                .map(Map.Entry::getKey)
                .toList());
    }
}
