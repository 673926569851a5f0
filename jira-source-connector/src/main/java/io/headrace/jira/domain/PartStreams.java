package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Entity;
import io.headrace.jira.issue.IssueList;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.issue.RichText;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import io.headrace.jira.privacy.Privacy;
import io.headrace.mirror.row.RowKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An issue's comments, worklogs, labels, assignee, links and sprints. */
final class PartStreams {
    private static final PartStream.Filling KEY_ONLY = (row, issue, element) -> {};

    private PartStreams() {}

    static List<OwnedStream> streams(Conversion conversion) {
        RecordSettings records = conversion.records();
        Privacy privacy = records.privacy();
        return List.of(
                new PartStream(
                                conversion,
                                Entity.ISSUE_COMMENTS,
                                new IssueList(
                                        Needs.fields("comment").and(RichText.needsIfConverted(records)),
                                        records.textFormat().isConverted() ? RichText::comments : IssueView::comments),
                                PartStreams::byId,
                                PartStreams::comment)
                        .datedBy("updated_date"),
                new PartStream(
                        conversion,
                        Entity.ISSUE_WORKLOGS,
                        RichText.worklogList(records),
                        PartStreams::byId,
                        PartStreams::worklog),
                new PartStream(
                        conversion,
                        Entity.ISSUE_LABELS,
                        new IssueList(Needs.fields("labels"), issue -> issue.field("labels")),
                        label -> by(privacy.key(Text.of(label))),
                        KEY_ONLY),
                new PartStream(
                        conversion,
                        Entity.ISSUE_ASSIGNEES,
                        new IssueList(Needs.fields("assignee"), issue -> List.of(issue.field("assignee"))),
                        user -> by(privacy.idOf(user)),
                        (row, issue, user) -> row.put("assignee_name", user)),
                new PartStream(
                        conversion,
                        Entity.ISSUE_RELATIONSHIPS,
                        IssueList.LINKS,
                        link -> byTargetAndPhrase(link, privacy),
                        KEY_ONLY),
                new PartStream(conversion, Entity.SPRINT_ISSUES, IssueList.SPRINTS, PartStreams::byId, KEY_ONLY));
    }

    private static void comment(MaskedRow row, IssueView issue, JsonNode comment) {
        row.put("issue_id", issue.id())
                .put("body", Text.of(comment.path("body")))
                .put("account_id", comment.path("author"))
                .put("created_date", Times.instant(comment.path("created")))
                .put("updated_date", Times.instant(comment.path("updated")));
    }

    private static void worklog(MaskedRow row, IssueView issue, JsonNode worklog) {
        Long seconds = Numbers.int64(worklog.path("timeSpentSeconds"));
        Integer minutes = seconds == null || Math.abs(seconds / 60) > Integer.MAX_VALUE ? null : (int) (seconds / 60);
        row.put("issue_id", issue.id())
                .put("author_id", worklog.path("author"))
                .put("comment", Text.of(worklog.path("comment")))
                .put("time_spent_minutes", minutes)
                .put("logged_date", Times.instant(worklog.path("created")))
                .put("started_date", Times.instant(worklog.path("started")));
    }

    private static @Nullable RowKey byTargetAndPhrase(JsonNode link, Privacy privacy) {
        String direction = link.hasNonNull("inwardIssue") ? "inward" : "outward";
        Long target = Numbers.int64(link.path(direction + "Issue").path("id"));
        String phrase = privacy.key(Text.of(link.path("type").path(direction)));
        return target == null || phrase == null ? null : RowKey.of(target, phrase);
    }

    private static @Nullable RowKey byId(JsonNode element) {
        return by(Numbers.int64(element.path("id")));
    }

    private static @Nullable RowKey by(@Nullable Object part) {
        return part == null ? null : RowKey.of(part);
    }
}
