package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.Jql;
import java.util.stream.Stream;

/**
 * How far the connector's filter lets the catalogue see.
 *
 * @param identity changes when a person changes the filter, and not with the time
 * @param withholds whether to leave out issues that have a security level
 */
public record ListScope(IssueFilter filter, String identity, boolean withholds) {
    /** For reading lists outside a round. */
    public static ListScope of(IssueFilter filter) {
        return new ListScope(filter, "", false);
    }

    Jql issues() {
        return filter.jql();
    }

    /** A project answers to its former keys too, so a new key does not take it out of the filter. */
    boolean includes(JsonNode project) {
        Stream<JsonNode> known = Stream.concat(
                Stream.of(project.path("key")), project.path("projectKeys").valueStream());
        return filter.projectKeys()
                .map(keys -> known.map(JsonNode::asText).anyMatch(keys::contains))
                .orElse(true);
    }
}
