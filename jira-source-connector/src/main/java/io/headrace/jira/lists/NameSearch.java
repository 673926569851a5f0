package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.JiraRequest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Lists Data Center's users or groups through a search that cuts its answer short, by narrowing the search until
 * each part fits.
 *
 * @param fetch sends a request, keeps the rows and gives the reply
 */
record NameSearch(JiraRequest request, Function<JiraRequest, JsonNode> fetch) {
    private static final String EVERYONE = ".";
    private static final String NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_.@ ";
    private static final int LONGEST_SEARCH = 64;
    /** Where releases end the pages of users, without saying so. */
    private static final Set<Integer> USER_CAPS = Set.of(100, 1000);

    void findUsers() {
        findUsers(EVERYONE);
    }

    private void findUsers(String search) {
        Set<String> found = new HashSet<>();
        JsonNode page;
        do {
            page = fetch.apply(request.with("username", search).with("startAt", found.size()));
        } while (found.addAll(page.valueStream().map(Item::identity).toList()));
        if (USER_CAPS.contains(found.size())) {
            narrower(search.equals(EVERYONE) ? "" : search).forEach(this::findUsers);
        }
    }

    void findGroups() {
        JsonNode reply = fetch.apply(request.with("query", ""));
        long total = reply.path("total").asLong();
        Set<String> found = new HashSet<>();
        findGroups("", reply, found, total);
        if (found.size() < total) {
            throw new BrokenReply(request + " gave " + found.size() + " of " + total + " groups");
        }
    }

    private void findGroups(String search, JsonNode reply, Set<String> found, long total) {
        reply.path("groups").forEach(group -> found.add(group.path("name").asText()));
        if (reply.path("groups").size() < reply.path("total").asLong()) {
            for (String next : narrower(search)) {
                if (found.size() < total) {
                    findGroups(next, fetch.apply(request.with("query", next)), found, total);
                }
            }
        }
    }

    private List<String> narrower(String search) {
        if (search.length() == LONGEST_SEARCH) {
            throw new BrokenReply(request + " cuts its answer short however narrow the search");
        }
        boolean afterWord = !search.isEmpty() && Character.isLetterOrDigit(search.charAt(search.length() - 1));
        return NAME_CHARACTERS
                .chars()
                .filter(next -> afterWord || Character.isLetterOrDigit(next))
                .mapToObj(next -> search + (char) next)
                .toList();
    }
}
