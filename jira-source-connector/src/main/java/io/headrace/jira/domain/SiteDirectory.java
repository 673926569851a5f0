package io.headrace.jira.domain;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.json.Text;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.privacy.People;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads each of the site's lists when a row first needs it. Thread-safe. */
final class SiteDirectory implements Directory {
    static final JiraRequest STATUSES = JiraRequest.get("/rest/api/2/status");
    static final JiraRequest TYPES = JiraRequest.get("/rest/api/2/issuetype");

    private final Jira jira;
    private final Supplier<Lists> lists;
    private final Remembered<String, Map<String, Status>> statuses;
    private final Remembered<String, Map<String, JsonNode>> types;
    private final Map<Long, Remembered<Long, Set<Long>>> sprintsByBoard = new ConcurrentHashMap<>();
    private @Nullable Set<String> accountIds;

    SiteDirectory(Jira jira, Supplier<Lists> lists) {
        this.jira = jira;
        this.lists = lists;
        statuses = new Remembered<>(jira::now, () -> byId(STATUSES, Status::of), Map::containsKey);
        types = new Remembered<>(jira::now, () -> byId(TYPES, type -> type.path("untranslatedName")), Map::containsKey);
    }

    /** Empty if the site keeps the list from this account. */
    static List<JsonNode> read(Jira jira, JiraRequest list) {
        try {
            return Pager.single("").readAll(jira, list);
        } catch (Refusal refusal) {
            if (refusal.isMissingOrForbidden()) {
                return List.of();
            }
            throw refusal;
        }
    }

    @Override
    public Optional<Status> status(String id) {
        return Optional.ofNullable(statuses.covering(id).get(id));
    }

    @Override
    public @Nullable String untranslatedType(String id) {
        JsonNode name = jira.site().isCloud() ? types.covering(id).get(id) : null;
        return name == null ? null : Text.of(name);
    }

    /** Read once. Someone who joins later is sent from an issue as well as from the list, with the same values. */
    @Override
    public synchronized boolean listsAccount(String id) {
        if (accountIds == null) {
            try {
                accountIds = lists.get()
                        .of("users")
                        .map(user -> People.id(user.json()))
                        .collect(toSet());
            } catch (Refusal | BrokenReply unlisted) {
                accountIds = Set.of();
            }
        }
        return accountIds.contains(id);
    }

    @Override
    public boolean listsSprint(long boardId, long sprintId) {
        return sprintsByBoard
                .computeIfAbsent(boardId, id -> new Remembered<>(jira::now, () -> sprintsOf(id), Set::contains))
                .covering(sprintId)
                .contains(sprintId);
    }

    private Set<Long> sprintsOf(long boardId) {
        JiraRequest request =
                JiraRequest.get("/rest/agile/1.0/board/{}/sprint", boardId).with("maxResults", 50);
        try {
            return Set.copyOf(Pager.offset("/values")
                    .readAll(jira, request, sprint -> sprint.path("id").asLong()));
        } catch (Refusal goneOrPrivateOrWithoutSprints) {
            return Set.of();
        }
    }

    private <V> Map<String, V> byId(JiraRequest list, Function<JsonNode, V> value) {
        return read(jira, list).stream()
                .collect(toMap(item -> item.path("id").asText(), value, (first, repeat) -> first));
    }
}
