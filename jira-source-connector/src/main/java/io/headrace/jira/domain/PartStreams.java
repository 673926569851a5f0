package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.DomainRow;
import io.headrace.domain.Entity;
import io.headrace.domain.Origin;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.row.Numbers;
import io.headrace.jira.row.Row;
import io.headrace.jira.row.RowKey;
import io.headrace.jira.row.Text;
import io.headrace.jira.row.Times;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The streams that have one row for each element of a list in an issue. */
final class PartStreams {
    private PartStreams() {}

    static List<OwnedStream> streams(Conversion conversion) {
        return List.of(
                new Comments(conversion),
                new Worklogs(conversion),
                new Labels(conversion),
                new Assignees(conversion),
                new Relationships(conversion),
                new SprintIssues(conversion));
    }

    private abstract static class Parts extends EntityStream implements OwnedStream {
        Parts(Conversion conversion, Entity entity) {
            super(conversion, entity);
        }

        abstract Iterable<JsonNode> elements(IssueView issue);

        /** Null for an element that lacks a part of its key. */
        abstract @Nullable RowKey keyOf(IssueView issue, JsonNode element);

        Origin origin(IssueView issue, RowKey key) {
            return conversion.origin("issues", issue.id());
        }

        /** Fills the columns outside the key. */
        void fill(DomainRow row, IssueView issue, JsonNode element) {}

        @Override
        public final List<Row> rows(IssueView issue) {
            Map<RowKey, Row> rows = new LinkedHashMap<>();
            for (JsonNode element : elements(issue)) {
                RowKey key = keyOf(issue, element);
                if (key != null) {
                    DomainRow row = conversion.row(entity, origin(issue, key), jiraKey(issue.id(), key));
                    fill(row, issue, element);
                    rows.putIfAbsent(key, Row.of(key, row.value()));
                }
            }
            return List.copyOf(rows.values());
        }

        static @Nullable RowKey keyOrNull(@Nullable Object part) {
            return part == null ? null : RowKey.of(part);
        }
    }

    private static final class Comments extends Parts {
        Comments(Conversion conversion) {
            super(conversion, Entity.ISSUE_COMMENTS);
        }

        @Override
        public Needs needs(FieldCatalog catalog) {
            return Needs.fields("comment");
        }

        @Override
        Iterable<JsonNode> elements(IssueView issue) {
            return issue.comments();
        }

        @Override
        @Nullable
        RowKey keyOf(IssueView issue, JsonNode comment) {
            return keyOrNull(Numbers.int64(comment.path("id")));
        }

        @Override
        Origin origin(IssueView issue, RowKey key) {
            return conversion.origin("comments", key.parts().get(0));
        }

        @Override
        void fill(DomainRow row, IssueView issue, JsonNode comment) {
            row.put("issue_id", issue.id())
                    .put("body", issue.privacy().text(Text.of(comment.path("body"))))
                    .put("account_id", issue.privacy().idOf(comment.path("author")))
                    .put("created_date", Times.instant(comment.path("created")))
                    .put("updated_date", Times.instant(comment.path("updated")));
        }
    }

    private static final class Worklogs extends Parts {
        Worklogs(Conversion conversion) {
            super(conversion, Entity.ISSUE_WORKLOGS);
        }

        @Override
        public Needs needs(FieldCatalog catalog) {
            return Needs.fields("worklog");
        }

        @Override
        Iterable<JsonNode> elements(IssueView issue) {
            return issue.worklogs();
        }

        @Override
        @Nullable
        RowKey keyOf(IssueView issue, JsonNode worklog) {
            return keyOrNull(Numbers.int64(worklog.path("id")));
        }

        @Override
        Origin origin(IssueView issue, RowKey key) {
            return conversion.origin("worklogs", key.parts().get(0));
        }

        @Override
        void fill(DomainRow row, IssueView issue, JsonNode worklog) {
            Long seconds = Numbers.int64(worklog.path("timeSpentSeconds"));
            Integer minutes =
                    seconds == null || Math.abs(seconds / 60) > Integer.MAX_VALUE ? null : (int) (seconds / 60);
            row.put("issue_id", issue.id())
                    .put("author_id", issue.privacy().idOf(worklog.path("author")))
                    .put("comment", issue.privacy().text(Text.of(worklog.path("comment"))))
                    .put("time_spent_minutes", minutes)
                    .put("logged_date", Times.instant(worklog.path("created")))
                    .put("started_date", Times.instant(worklog.path("started")));
        }
    }

    private static final class Labels extends Parts {
        Labels(Conversion conversion) {
            super(conversion, Entity.ISSUE_LABELS);
        }

        @Override
        public Needs needs(FieldCatalog catalog) {
            return Needs.fields("labels");
        }

        @Override
        Iterable<JsonNode> elements(IssueView issue) {
            return issue.field("labels");
        }

        @Override
        @Nullable
        RowKey keyOf(IssueView issue, JsonNode label) {
            return keyOrNull(Text.of(label));
        }
    }

    private static final class Assignees extends Parts {
        Assignees(Conversion conversion) {
            super(conversion, Entity.ISSUE_ASSIGNEES);
        }

        @Override
        public Needs needs(FieldCatalog catalog) {
            return Needs.fields("assignee");
        }

        @Override
        Iterable<JsonNode> elements(IssueView issue) {
            return List.of(issue.field("assignee"));
        }

        @Override
        @Nullable
        RowKey keyOf(IssueView issue, JsonNode assignee) {
            return keyOrNull(issue.privacy().idOf(assignee));
        }

        @Override
        void fill(DomainRow row, IssueView issue, JsonNode assignee) {
            row.put("assignee_name", issue.privacy().displayNameOf(assignee));
        }
    }

    private static final class Relationships extends Parts {
        Relationships(Conversion conversion) {
            super(conversion, Entity.ISSUE_RELATIONSHIPS);
        }

        @Override
        public Needs needs(FieldCatalog catalog) {
            return Needs.fields("issuelinks");
        }

        @Override
        Iterable<JsonNode> elements(IssueView issue) {
            return issue.links();
        }

        @Override
        @Nullable
        RowKey keyOf(IssueView issue, JsonNode link) {
            String direction = link.hasNonNull("inwardIssue") ? "inward" : "outward";
            Long target = Numbers.int64(link.path(direction + "Issue").path("id"));
            String phrase = Text.of(link.path("type").path(direction));
            return target == null || phrase == null ? null : RowKey.of(target, phrase);
        }
    }

    private static final class SprintIssues extends Parts {
        SprintIssues(Conversion conversion) {
            super(conversion, Entity.SPRINT_ISSUES);
        }

        @Override
        public Needs needs(FieldCatalog catalog) {
            return catalog.sprintNeeds();
        }

        @Override
        Iterable<JsonNode> elements(IssueView issue) {
            return issue.sprints();
        }

        @Override
        @Nullable
        RowKey keyOf(IssueView issue, JsonNode sprint) {
            return keyOrNull(Numbers.int64(sprint.path("id")));
        }

        @Override
        Object[] jiraKey(long issueId, RowKey key) {
            return new Object[] {key.parts().get(0), issueId};
        }
    }
}
