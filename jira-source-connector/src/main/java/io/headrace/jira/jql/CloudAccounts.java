package io.headrace.jira.jql;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import java.util.List;

/** Cloud's JQL knows people by account id, and finds nothing, silently, under any other name. */
final class CloudAccounts {
    private CloudAccounts() {}

    static String idOf(Jira jira, String key, String typed) {
        if (typed.matches("[\\w:-]+") && mayBeId(jira, typed)) {
            return typed;
        }
        List<String> ids = search(jira, typed).stream()
                .filter(user -> matches(user, typed))
                .map(user -> user.path("accountId").asText())
                .distinct()
                .toList();
        if (ids.size() != 1) {
            throw new InvalidSetting(
                    key,
                    (ids.isEmpty() ? "The account can see nobody" : "There are several people") + " called '" + typed
                            + "'. Give the account id, which ends the address of the person's profile.");
        }
        return ids.get(0);
    }

    private static boolean mayBeId(Jira jira, String typed) {
        try {
            jira.call(
                    JiraRequest.get("/rest/api/2/user").with("accountId", typed),
                    user -> BrokenReply.requireText(user, "/accountId"));
            return true;
        } catch (Refusal refusal) {
            // Without the permission to browse users, only the form of an id can be checked.
            return (refusal.status() == 401 || refusal.status() == 403) && typed.length() >= 24;
        }
    }

    private static List<JsonNode> search(Jira jira, String typed) {
        try {
            JiraRequest request = JiraRequest.get("/rest/api/2/user/search")
                    .with("query", typed)
                    .with("maxResults", 1000);
            return Pager.single("").readAll(jira, request);
        } catch (Refusal refusal) {
            return List.of();
        }
    }

    /** The search matches prefixes, and also e-mail addresses that it does not show. */
    private static boolean matches(JsonNode user, String typed) {
        String email = user.path("emailAddress").asText("");
        return user.path("displayName").asText().equalsIgnoreCase(typed)
                || email.equalsIgnoreCase(typed)
                || (email.isEmpty() && typed.contains("@"));
    }
}
