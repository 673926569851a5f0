package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How far the connector's filter lets the catalogue see.
 *
 * @param projectKeys empty for every project
 * @param withholds whether to leave out issues that have a security level
 */
public record ListScope(Jql issues, Optional<Set<String>> projectKeys, boolean withholds) {
    public static ListScope of(IssueFilter filter, boolean withholds) {
        return new ListScope(filter.jql(), filter.projectKeys(), withholds);
    }

    /** A project answers to its former keys too, so a new key does not take it out of the filter. */
    boolean includes(JsonNode project) {
        Stream<JsonNode> known = Stream.concat(
                Stream.of(project.path("key")), project.path("projectKeys").valueStream());
        return projectKeys.isEmpty() || known.map(JsonNode::asText).anyMatch(projectKeys.get()::contains);
    }
}
