package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.IssueSearch;
import io.headrace.jira.search.Selection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes issues that have a security level out of lists that do not say so themselves. */
final class SecuredIssues {
    private static final Selection LEVEL = new Selection(List.of("security"), List.of());

    private SecuredIssues() {}

    /** Adds to {@code secured} the ids of those that Jira shows with a level */
    static Pages withhold(Jira jira, Pages issues, Set<Long> secured) {
        IssueSearch search = new IssueSearch(jira);
        Pages open = new Pages();
        for (int index = 0; index < issues.count(); index++) {
            open.add(unrestricted(search, issues.page(index), secured));
        }
        return open;
    }

    /** An issue passes only if Jira shows it without a level: one that it leaves out may have one. */
    private static List<JsonNode> unrestricted(IssueSearch search, List<JsonNode> issues, Set<Long> secured) {
        Fetched levels = search.fetch(issues.stream().map(SecuredIssues::id).toList(), LEVEL);
        if (!levels.unreadable().isEmpty()) {
            throw new BrokenReply("Jira could not say whether these issues are restricted: " + levels.unreadable());
        }
        Set<Long> open = levels.issues().stream()
                .filter(issue -> !issue.json().path("fields").hasNonNull("security"))
                .map(FoundIssue::id)
                .collect(Collectors.toSet());
        levels.issues().stream()
                .map(FoundIssue::id)
                .filter(id -> !open.contains(id))
                .forEach(secured::add);
        return issues.stream().filter(issue -> open.contains(id(issue))).toList();
    }

    private static long id(JsonNode issue) {
        return issue.path("id").asLong();
    }
}
