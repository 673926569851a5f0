package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Entity;
import io.headrace.domain.Origin;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.json.Text;
import io.headrace.jira.lists.Item;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.objects.Catalogue;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code domain.boards}, {@code domain.board_issues} and {@code domain.board_sprints}. Metrics reach issues through
 * boards, so the issues that no board shows go on a stand-in board of their project.
 */
abstract class Boards extends EntityStream implements ListedStream {
    private Boards(Conversion conversion, Entity entity) {
        super(conversion, entity);
    }

    static List<ListedStream> streams(Conversion conversion) {
        Set<Long> linkedToStandIn = ConcurrentHashMap.newKeySet();
        return List.of(
                new BoardRows(conversion, linkedToStandIn),
                new IssueLinks(conversion, linkedToStandIn),
                new SprintLinks(conversion));
    }

    /** False on a site without Jira Software, and for an account without a licence for it. */
    static boolean areListed(Lists lists) {
        try {
            lists.of("boards").close();
            return true;
        } catch (Refusal refusal) {
            return false;
        }
    }

    static long idOf(Item item) {
        return item.json().path("id").asLong();
    }

    /** A stand-in is stored as its project's id, negated, which keeps the ledger's keys numeric. */
    @Override
    final Object[] jiraKey(long issueId, RowKey key) {
        Object[] parts = key.parts().toArray();
        long board = (Long) parts[0];
        parts[0] = board < 0 ? "project-" + -board : parts[0];
        return parts;
    }

    final MaskedRow start(RowKey key, Origin origin) {
        return conversion.row(entity, origin, jiraKey(0, key));
    }

    /** Adds a link for each item of a list that is read board by board. */
    final void link(Lists lists, String list, Rows rows) {
        onBoards(lists, list).forEach(item -> {
            RowKey key = RowKey.of(item.parentId(), idOf(item));
            MaskedRow row = start(key, conversion.origin(list, key.parts().toArray()));
            rows.add(row.toRow(key), item.parentId());
        });
    }

    private static Stream<Item> onBoards(Lists lists, String list) {
        return areListed(lists) ? lists.of(list) : Stream.empty();
    }

    /** Each with its project as parent. Boards are read last, so that they show an issue that is created meanwhile. */
    private static Stream<Item> issuesOnNoBoard(Lists lists) {
        Stream<Item> issues = lists.of(Catalogue.PROJECT_ISSUES);
        LongPredicate shown = shownOnABoard(lists);
        return issues.filter(issue -> !shown.test(idOf(issue)));
    }

    private static LongPredicate shownOnABoard(Lists lists) {
        long[] shown =
                onBoards(lists, "board_issues").mapToLong(Boards::idOf).sorted().toArray();
        return issue -> Arrays.binarySearch(shown, issue) >= 0;
    }

    private static long part(RowKey key, int index) {
        return (Long) key.parts().get(index);
    }

    /** Without boards a stand-in has no parent. With one, its rows would be kept as long as the board list is refused. */
    private static long standInParent(boolean boardsAreListed, long projectId) {
        return boardsAreListed ? projectId : Item.NO_PARENT;
    }

    private static final class BoardRows extends Boards {
        private final Set<Long> linkedToStandIn;

        BoardRows(Conversion conversion, Set<Long> linkedToStandIn) {
            super(conversion, Entity.BOARDS);
            this.linkedToStandIn = linkedToStandIn;
        }

        @Override
        boolean followsIssues() {
            return true;
        }

        @Override
        public void read(Lists lists, Supplier<Map<RowKey, List<Long>>> sentBefore, Rows rows) {
            Set<Long> needStandIn =
                    issuesOnNoBoard(lists).map(Item::parentId).collect(Collectors.toCollection(HashSet::new));
            Set<RowKey> sent = lists.failingParents().isEmpty()
                    ? Set.of()
                    : sentBefore.get().keySet();
            if (!sent.isEmpty()) {
                // The issues may be on a board that fails, so a new stand-in waits until a link points to it.
                needStandIn.removeIf(
                        project -> !sent.contains(RowKey.of(-project)) && !linkedToStandIn.contains(project));
            }
            boolean listed = areListed(lists);
            onBoards(lists, "boards").forEach(board -> rows.add(board(idOf(board), board.json()), idOf(board)));
            lists.of("projects")
                    .filter(project -> needStandIn.contains(idOf(project)))
                    .forEach(project ->
                            rows.add(standIn(idOf(project), project.json()), standInParent(listed, idOf(project))));
        }

        /** A project that still has issues loses its stand-in only because boards show them all. */
        @Override
        public Predicate<RowKey> superseded(Lists lists) {
            Set<Long> withIssues =
                    lists.of(Catalogue.PROJECT_ISSUES).map(Item::parentId).collect(Collectors.toSet());
            return key -> withIssues.contains(-part(key, 0));
        }

        private Row board(long id, JsonNode board) {
            RowKey key = RowKey.of(id);
            MaskedRow row = start(key, conversion.origin("boards", id))
                    .put("name", Text.of(board.path("name")))
                    .put("url", conversion.site() + "/rest/agile/1.0/board/" + id)
                    .put("type", Text.of(board.path("type")));
            return row.toRow(key);
        }

        private Row standIn(long id, JsonNode project) {
            RowKey key = RowKey.of(-id);
            MaskedRow row = start(key, conversion.origin("projects", id))
                    .put("name", Text.of(project.path("name")))
                    .put(
                            "url",
                            conversion.site() + "/browse/" + project.path("key").asText())
                    .put("type", "project");
            return row.toRow(key);
        }
    }

    private static final class IssueLinks extends Boards {
        private final Set<Long> linkedToStandIn;

        IssueLinks(Conversion conversion, Set<Long> linkedToStandIn) {
            super(conversion, Entity.BOARD_ISSUES);
            this.linkedToStandIn = linkedToStandIn;
        }

        @Override
        boolean followsIssues() {
            return true;
        }

        @Override
        public void read(Lists lists, Supplier<Map<RowKey, List<Long>>> sentBefore, Rows rows) {
            Stream<Item> unshown = issuesOnNoBoard(lists);
            boolean listed = areListed(lists);
            link(lists, "board_issues", rows);
            Set<Long> failing = lists.failingParents();
            Set<RowKey> sent = failing.isEmpty() ? Set.of() : sentBefore.get().keySet();
            Set<Long> onFailingBoard = sent.stream()
                    .filter(key -> failing.contains(part(key, 0)))
                    .map(key -> part(key, 1))
                    .collect(Collectors.toSet());
            unshown.filter(issue -> !onFailingBoard.contains(idOf(issue))
                            || sent.contains(RowKey.of(-issue.parentId(), idOf(issue))))
                    .forEach(issue -> {
                        linkedToStandIn.add(issue.parentId());
                        RowKey key = RowKey.of(-issue.parentId(), idOf(issue));
                        MaskedRow row = start(key, conversion.origin("issues", idOf(issue)));
                        rows.add(row.toRow(key), standInParent(listed, issue.parentId()));
                    });
        }

        @Override
        public Optional<Long> issueOf(RowKey key) {
            return Optional.of(part(key, 1));
        }

        @Override
        public boolean namesIssues() {
            return true;
        }

        @Override
        public boolean followsFilter() {
            return true;
        }

        @Override
        public Predicate<RowKey> superseded(Lists lists) {
            LongPredicate shown = shownOnABoard(lists);
            return key -> part(key, 0) < 0 && shown.test(part(key, 1));
        }
    }

    private static final class SprintLinks extends Boards {
        SprintLinks(Conversion conversion) {
            super(conversion, Entity.BOARD_SPRINTS);
        }

        @Override
        public void read(Lists lists, Supplier<Map<RowKey, List<Long>>> sentBefore, Rows rows) {
            link(lists, "board_sprints", rows);
        }
    }
}
