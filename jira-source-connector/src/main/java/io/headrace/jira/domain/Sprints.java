package io.headrace.jira.domain;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Entity;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import io.headrace.jira.lists.Item;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.mention.Mentions;
import io.headrace.jira.objects.ReportObjects;
import io.headrace.jira.report.SprintReports;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code domain.sprints}: those that the boards show, and any other that an issue is in. */
abstract class Sprints extends EntityStream {
    private static final String PATH = "/rest/agile/1.0/sprint/";

    private Sprints(Conversion conversion) {
        super(conversion, Entity.SPRINTS);
    }

    @Override
    final Object[] jiraKey(long issueId, RowKey key) {
        return key.parts().toArray();
    }

    /** @param boardId null unless the sprint's own board lists it, and so is in {@code domain.boards}
     * @param report that board's row of {@code sprint_reports}, if it was read
     */
    final Row row(long id, JsonNode sprint, @Nullable Long boardId, @Nullable Row report) {
        Instant activated = Times.instant(sprint.path("activatedDate"));
        MaskedRow row = conversion
                .row(entity, conversion.origin("sprints", id), id)
                .put("name", Text.of(sprint.path("name")))
                .put("url", conversion.site() + PATH + id)
                .put("status", sprint.path("state").asText("").toUpperCase(Locale.ROOT))
                .put("started_date", activated != null ? activated : Times.instant(sprint.path("startDate")))
                .put("ended_date", Times.instant(sprint.path("endDate")))
                .put("completed_date", Times.instant(sprint.path("completeDate")))
                .put("original_board_id", boardId);
        // A board can also estimate in time, which is a system field.
        if (report != null
                && report.value().get("estimateFieldId") instanceof String field
                && field.startsWith(CustomField.ID_PREFIX)) {
            row.put("committed_story_point", report.value().get("committedEstimate"))
                    .put("completed_story_point", report.value().get("completedEstimate"));
        }
        return row.toRow(RowKey.of(id));
    }

    static final class Listed extends Sprints implements ListedStream {
        private final Jira jira;

        private final Mentions mentions;
        private final Optional<SprintReports> reports;

        /** @param reports present only if their stream is named, since their API is private */
        Listed(Conversion conversion, Jira jira, Mentions mentions, Optional<SprintReports> reports) {
            super(conversion);
            this.jira = jira;
            this.mentions = mentions;
            this.reports = reports;
        }

        @Override
        public Set<RowKey> mentioned() {
            return mentions.keys();
        }

        @Override
        public void read(Lists lists, Supplier<Map<RowKey, List<Long>>> sentBefore, Rows rows) {
            Set<RowKey> given = new HashSet<>();
            if (Boards.areListed(lists)) {
                addFromBoards(lists, sentBefore.get(), given, (row, parentId) -> {
                    given.add(row.key());
                    rows.add(row, parentId);
                });
            }
            mentions.addTo(rows, given);
        }

        private void addFromBoards(Lists lists, Map<RowKey, List<Long>> sentBefore, Set<RowKey> given, Rows rows) {
            Map<Long, Item> listed = new LinkedHashMap<>();
            lists.of("board_sprints")
                    .forEach(sprint -> listed.merge(
                            Boards.idOf(sprint), sprint, (first, other) -> isOnOwnBoard(first) ? first : other));
            Map<RowKey, Row> reported = reported(lists);
            Set<Long> failing = lists.failingParents();
            listed.forEach((id, sprint) -> {
                Long board = isOnOwnBoard(sprint) ? sprint.parentId() : null;
                Row report = board == null ? null : reported.get(RowKey.of(board, id));
                boolean mayLoseTotals = reports.isPresent()
                        && board != null
                        && report == null
                        && failing.contains(board)
                        && ReportObjects.hasStarted(sprint.json());
                if (mayLoseTotals && sentBefore.containsKey(RowKey.of(id))) {
                    given.add(RowKey.of(id));
                } else {
                    rows.add(row(id, sprint.json(), board, report), sprint.parentId());
                }
            });
            // A sprint outlives its board, and issues stay in it.
            for (RowKey key : sentBefore.keySet()) {
                long id = (Long) key.parts().get(0);
                if (!listed.containsKey(id) && Collections.disjoint(failing, requireNonNull(sentBefore.get(key)))) {
                    fetch(id).ifPresent(sprint -> rows.add(row(id, sprint, null, null), Item.NO_PARENT));
                }
            }
        }

        /** The stream of the reports tells of a refusal. */
        private Map<RowKey, Row> reported(Lists lists) {
            try {
                return reports.map(stream -> stream.reports(lists)).orElse(Map.of());
            } catch (Refusal refusal) {
                return Map.of();
            }
        }

        private static boolean isOnOwnBoard(Item sprint) {
            return sprint.json().path("originBoardId").asLong() == sprint.parentId();
        }

        private Optional<JsonNode> fetch(long id) {
            try {
                return Optional.of(jira.call(JiraRequest.get(PATH + "{}", id), sprint -> {
                    BrokenReply.requireText(sprint, "/state");
                    return sprint;
                }));
            } catch (Refusal refusal) {
                if (refusal.isMissingOrForbidden()) {
                    return Optional.empty();
                }
                throw refusal;
            }
        }
    }

    static final class Mentioned extends Sprints implements OwnedStream {

        Mentioned(Conversion conversion) {
            super(conversion);
        }

        @Override
        public boolean isMentioned() {
            return true;
        }

        @Override
        public Needs needs(FieldCatalog catalog) {
            return catalog.sprintNeeds();
        }

        @Override
        public List<Row> rows(IssueView issue) {
            List<Row> rows = new ArrayList<>();
            for (JsonNode sprint : issue.sprints()) {
                Long id = Numbers.int64(sprint.path("id"));

                if (id != null) {
                    rows.add(row(id, sprint, null, null));
                }
            }
            return rows;
        }
    }
}
