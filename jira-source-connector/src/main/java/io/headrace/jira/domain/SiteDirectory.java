package io.headrace.jira.domain;

import static java.util.stream.Collectors.toSet;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.json.Text;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.lookup.CachedList;
import io.headrace.jira.lookup.StatusesAndTypes;
import io.headrace.jira.privacy.People;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers from the live site. Any call can make a request, when a row first needs a list. Thread-safe. */
final class SiteDirectory implements SiteFacts {
    private final Jira jira;
    private final Supplier<Lists> lists;
    private final StatusesAndTypes fetched;
    private final Map<Long, CachedList<Long, Set<Long>>> sprintsByBoard = new ConcurrentHashMap<>();
    private @Nullable Set<String> accountIds;

    SiteDirectory(Jira jira, Supplier<Lists> lists) {
        this.jira = jira;
        this.lists = lists;
        fetched = new StatusesAndTypes(jira);
    }

    @Override
    public Optional<Status> status(String id) {
        return fetched.status(id).map(Status::of);
    }

    @Override
    public @Nullable String untranslatedType(String id) {
        return jira.site().isCloud()
                ? fetched.type(id)
                        .map(type -> Text.of(type.path("untranslatedName")))
                        .orElse(null)
                : null;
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
                .computeIfAbsent(boardId, id -> new CachedList<>(jira::now, () -> sprintsOf(id), Set::contains))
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
}
