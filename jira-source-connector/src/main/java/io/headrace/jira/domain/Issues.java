package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Entity;
import io.headrace.domain.LeadTime;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RichText;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code domain.issues}. */
final class Issues extends EntityStream implements OwnedStream {
    private static final Needs FIELDS = Needs.fields(("summary description issuetype status resolutiondate created"
                    + " updated timetracking timeoriginalestimate timeestimate timespent creator assignee parent"
                    + " priority components fixVersions project")
            .split(" "));

    private final Standards standards;
    private final SiteFacts directory;

    Issues(Conversion conversion, SiteFacts directory) {
        super(
                conversion,
                Entity.ISSUES,
                conversion.settings().types().pairs(),
                conversion.settings().statuses().pairs(),
                conversion.settings().dueDateField(),
                conversion.records().storyPointsFields());
        this.directory = directory;
        standards = new Standards(conversion.settings(), directory);
    }

    @Override
    public Needs needs(FieldCatalog catalog) {
        return FIELDS.and(Needs.fields(conversion.settings().dueDateField()))
                .and(RichText.needsIfConverted(conversion.records()))
                .and(catalog.planningNeeds(conversion.records()));
    }

    @Override
    public boolean isOnePerIssue() {
        return true;
    }

    @Override
    public List<Row> rows(IssueView issue) {

        JsonNode type = issue.field("issuetype");
        SiteFacts.Status status = status(issue.field("status"));
        Instant created = Times.instant(issue.field("created"));
        Instant resolved = Times.instant(issue.field("resolutiondate"));
        JsonNode time = issue.timeTracking();
        MaskedRow row = conversion
                .row(entity, conversion.origin("issues", issue.id()), issue.id())
                .put("url", issue.url())
                .put("icon_url", Text.of(type.path("iconUrl")))
                .put("issue_key", issue.key())
                .put("title", Text.of(issue.field("summary")))
                .put(
                        "description",
                        Text.of(
                                conversion.records().textFormat().isConverted()
                                        ? RichText.field(issue, "description")
                                        : issue.field("description")))
                .put("epic_key", issue.epicKey())
                .put("type", standards.type(type))
                .put("original_type", Text.of(type.path("name")))
                .put("status", standards.status(type, status))
                .put("original_status", status.name())
                .put("story_point", issue.storyPoints())
                .put("resolution_date", resolved)
                .put("created_date", created)
                .put("updated_date", Times.instant(issue.field("updated")))
                .put("lead_time_minutes", LeadTime.minutes(created, resolved))
                .put("original_estimate_minutes", Numbers.int64(time.path("originalEstimateMinutes")))
                .put("time_spent_minutes", Numbers.int64(time.path("timeSpentMinutes")))
                .put("time_remaining_minutes", Numbers.int64(time.path("remainingEstimateMinutes")))
                .put("creator_id", issue.field("creator"))
                .put("creator_name", issue.field("creator"))
                .put("assignee_id", issue.field("assignee"))
                .put("assignee_name", issue.field("assignee"))
                .put("parent_issue_id", Numbers.int64(issue.field("parent").path("id")))
                .put("priority", Text.of(issue.field("priority").path("name")))
                .put("component", names(issue.field("components")))
                .put("fix_versions", names(issue.field("fixVersions")))
                .put("original_project", Text.of(issue.field("project").path("name")))
                .put(
                        "is_subtask",
                        type.hasNonNull("subtask") ? type.path("subtask").asBoolean() : null)
                .put("due_date", dueDate(issue));
        return List.of(row.toRow(RowKey.EMPTY));
    }

    /** Some replies leave a status's category out. */
    private SiteFacts.Status status(JsonNode json) {
        SiteFacts.Status embedded = SiteFacts.Status.of(json);
        return embedded.category() != null || !json.hasNonNull("id")
                ? embedded
                : directory.status(json.path("id").asText()).orElse(embedded);
    }

    /** A bare day starts at the offset in which Jira wrote the issue's creation, as in DevLake. */
    private @Nullable Instant dueDate(IssueView issue) {
        JsonNode due = issue.field(conversion.settings().dueDateField());
        Instant exact = Times.instant(due);
        LocalDate day = Times.day(due);
        if (exact != null || day == null) {
            return exact;
        }
        OffsetDateTime created = Times.withOffset(issue.field("created"));
        return day.atStartOfDay().toInstant(created == null ? ZoneOffset.UTC : created.getOffset());
    }

    /** Sorted, since Jira's order can differ between reads. */
    private static String names(JsonNode list) {
        return list.valueStream()
                .map(item -> Text.of(item.path("name")))
                .filter(Objects::nonNull)
                .sorted(Text.BY_CODE_POINT)
                .collect(Collectors.joining(","));
    }
}
