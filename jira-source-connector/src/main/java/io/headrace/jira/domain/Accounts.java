package io.headrace.jira.domain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.headrace.domain.Entity;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.history.Change;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.json.Text;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.mention.Mentions;
import io.headrace.jira.privacy.People;
import io.headrace.jira.privacy.Privacy;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** {@code domain.accounts}: everyone in the site's user list, and whoever else an issue's rows point to. */
abstract class Accounts extends EntityStream {
    /** Avatar addresses differ between reads. */
    private static final Set<String> UNCOUNTED = Set.of("avatar_url");

    final Privacy privacy;
    /** Part of each stored key, so that an account keyed under another {@code personal.data} can be told apart. */
    final Long keying;

    private Accounts(Conversion conversion, Object... shapedBy) {
        super(conversion, Entity.ACCOUNTS, shapedBy);
        privacy = conversion.records().privacy();
        keying = (long) privacy.keying();
    }

    @Override
    final Object[] jiraKey(long issueId, RowKey key) {
        return new Object[] {key.parts().get(1)};
    }

    final Optional<Row> row(JsonNode user) {
        return Optional.ofNullable(privacy.idOf(user)).map(id -> row(RowKey.of(keying, id), user));
    }

    final Row row(RowKey key, JsonNode user) {
        Object[] id = jiraKey(0, key);
        MaskedRow row = conversion
                .row(entity, conversion.origin("users", id), id)
                .put("email", Text.of(user.path("emailAddress")))
                .put("full_name", user)
                .put("user_name", user)
                .put("avatar_url", Text.of(user.path("avatarUrls").path("48x48")));
        return row.toRow(key, UNCOUNTED);
    }

    static final class Listed extends Accounts implements ListedStream {
        /** Any parent keeps the rows while the list is refused. */
        private static final long USER_LIST = 1;

        private final Mentions mentions;

        Listed(Conversion conversion, Mentions mentions) {
            super(conversion);
            this.mentions = mentions;
        }

        @Override
        public Set<RowKey> mentioned() {
            return mentions.keys();
        }

        @Override
        public long keying() {
            return keying;
        }

        @Override
        public void read(Lists lists, Supplier<Map<RowKey, List<Long>>> sentBefore, Rows rows) {
            if (privacy.mode() == Privacy.Mode.DROP) {
                return;
            }
            Set<RowKey> given = new HashSet<>();
            try {
                lists.of("users")
                        .flatMap(user -> row(user.json()).stream())
                        .filter(row -> given.add(row.key()))
                        .forEach(row -> rows.add(row, USER_LIST));
            } catch (Refusal | BrokenReply usersAreNotListed) {
                mentions.addTo(rows, given);
                return;
            }
            Map<Boolean, List<RowKey>> known = sentBefore.get().entrySet().stream()
                    .filter(sent -> sent.getKey().parts().get(0).equals(keying))
                    .collect(partitioningBy(
                            sent -> sent.getValue().contains(USER_LIST),
                            Collectors.mapping(Map.Entry::getKey, toList())));
            List<RowKey> onceListed = requireNonNull(known.get(true));
            if (given.isEmpty() && !onceListed.isEmpty()) {
                throw new BrokenReply(
                        "Jira lists no user any more, as if the Browse users and groups permission were lost");
            }
            // Old rows may still point to someone who has left, so the id stays and the details go.
            onceListed.stream()
                    .filter(given::add)
                    .forEach(key -> rows.add(row(key, MissingNode.getInstance()), USER_LIST));
            mentions.addTo(rows, given);
            requireNonNull(known.get(false)).stream()
                    .filter(given::add)
                    .forEach(key -> rows.add(row(key, MissingNode.getInstance()), Mentions.PARENT));
        }
    }

    static final class Mentioned extends Accounts implements OwnedStream {
        static final List<Entity> AUTHORED =
                List.of(Entity.ISSUE_COMMENTS, Entity.ISSUE_WORKLOGS, Entity.ISSUE_CHANGELOGS);

        private final List<Entity> enabled;

        /** @param enabled which of {@link #AUTHORED} are sent; nothing is fetched for the authors of the others */
        Mentioned(Conversion conversion, List<Entity> enabled) {
            super(conversion, enabled);

            this.enabled = enabled;
        }

        @Override
        public boolean isMentioned() {
            return true;
        }

        @Override
        public Needs needs(FieldCatalog catalog) {
            return Needs.fields("creator", "assignee");
        }

        @Override
        public List<Row> rows(IssueView issue) {
            if (privacy.mode() == Privacy.Mode.DROP) {
                return List.of();
            }
            Set<String> seen = new HashSet<>();
            return people(issue).stream()
                    .filter(user -> {
                        String id = People.id(user);
                        return id != null && seen.add(id);
                    })
                    .flatMap(user -> row(user).stream())
                    .toList();
        }

        private List<JsonNode> people(IssueView issue) {
            List<JsonNode> people = new ArrayList<>(List.of(issue.field("creator"), issue.field("assignee")));
            if (enabled.contains(Entity.ISSUE_COMMENTS)) {
                issue.comments().forEach(comment -> people.add(comment.path("author")));
            }
            if (enabled.contains(Entity.ISSUE_WORKLOGS)) {
                issue.worklogs().forEach(worklog -> people.add(worklog.path("author")));
            }
            if (enabled.contains(Entity.ISSUE_CHANGELOGS)) {
                issue.changes().stream().map(Change::author).forEach(people::add);
            }
            return people;
        }
    }
}
