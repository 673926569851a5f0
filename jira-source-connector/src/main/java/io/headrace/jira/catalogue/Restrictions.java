package io.headrace.jira.catalogue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.jql.Jql;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes issues that have a security level out of a board's lists, which do not say so themselves. */
final class Restrictions {
    private static final int IDS_PER_REQUEST = 100;

    private Restrictions() {}

    static Pages withhold(Jira jira, Pages issues) {
        Pages open = new Pages();
        for (int index = 0; index < issues.count(); index++) {
            List<JsonNode> page = issues.page(index);
            for (int from = 0; from < page.size(); from += IDS_PER_REQUEST) {
                open.add(unrestricted(jira, page.subList(from, Math.min(from + IDS_PER_REQUEST, page.size()))));
            }
        }
        return open;
    }

    /** An issue passes only if Jira shows it without a level: one that it leaves out may have one. */
    private static List<JsonNode> unrestricted(Jira jira, List<JsonNode> issues) {
        List<Long> ids = issues.stream().map(issue -> issue.path("id").asLong()).toList();
        Set<Long> open = levels(jira, ids).stream()
                .filter(issue -> !issue.path("fields").hasNonNull("security"))
                .map(issue -> issue.path("id").asLong())
                .collect(Collectors.toSet());
        return issues.stream()
                .filter(issue -> open.contains(issue.path("id").asLong()))
                .toList();
    }

    private static List<JsonNode> levels(Jira jira, List<Long> ids) {
        if (jira.site().isCloud()) {
            JiraRequest request = JiraRequest.post("/rest/api/2/issue/bulkfetch")
                    .with("issueIdsOrKeys", ids.stream().map(String::valueOf).toList())
                    .with("fields", List.of("security"));
            return Pager.single("/issues").checking(Restrictions::requireAll).readAll(jira, request);
        }
        JiraRequest request = JiraRequest.post("/rest/api/2/search")
                .with("jql", Jql.idIn(ids).orderBy("key ASC").render(jira.site()))
                .with("validateQuery", false)
                .with("maxResults", IDS_PER_REQUEST)
                .with("fields", List.of("security"));
        return Pager.offset("/issues").readAll(jira, request);
    }

    private static void requireAll(JsonNode reply) {
        if (!reply.path("issueErrors").isEmpty()) {
            throw new BrokenReply("the reply leaves out issues that could not be loaded");
        }
    }
}
