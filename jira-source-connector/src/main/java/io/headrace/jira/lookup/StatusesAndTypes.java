package io.headrace.jira.lookup;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fetches the site's statuses and issue types when one is first asked for, and keeps them a while. Thread-safe. */
public final class StatusesAndTypes {
    public static final JiraRequest STATUSES = JiraRequest.get("/rest/api/2/status");
    public static final JiraRequest TYPES = JiraRequest.get("/rest/api/2/issuetype");

    private final CachedList<String, Map<String, JsonNode>> statuses;
    private final CachedList<String, Map<String, JsonNode>> types;

    public StatusesAndTypes(Jira jira) {
        statuses = byId(jira, STATUSES);
        types = byId(jira, TYPES);
    }

    public Optional<JsonNode> status(String id) {
        return Optional.ofNullable(statuses.covering(id).get(id));
    }

    public Optional<JsonNode> type(String id) {
        return Optional.ofNullable(types.covering(id).get(id));
    }

    /** Empty if the site keeps the list from this account. */
    public static List<JsonNode> read(Jira jira, JiraRequest list) {
        try {
            return Pager.single("").readAll(jira, list);
        } catch (Refusal refusal) {
            if (refusal.isMissingOrForbidden()) {
                return List.of();
            }
            throw refusal;
        }
    }

    private static CachedList<String, Map<String, JsonNode>> byId(Jira jira, JiraRequest list) {
        return new CachedList<>(
                jira::now,
                () -> read(jira, list).stream()
                        .collect(toMap(item -> item.path("id").asText(), item -> item, (first, repeat) -> first)),
                Map::containsKey);
    }
}
