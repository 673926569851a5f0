package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.Entity;
import io.headrace.domain.Origin;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueList;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A domain stream with one row for each element of a list in an issue. */
final class PartStream extends EntityStream implements OwnedStream {
    @FunctionalInterface
    interface Keying {
        /** Null for an element that lacks a part of its key. */
        @Nullable
        RowKey keyOf(JsonNode element);
    }

    @FunctionalInterface
    interface Filling {
        /** Fills the columns outside the key. */
        void fill(MaskedRow row, IssueView issue, JsonNode element);
    }

    private final IssueList list;
    private final Keying keying;
    private final Filling filling;
    private @Nullable String editDate;

    PartStream(Conversion conversion, Entity entity, IssueList list, Keying keying, Filling filling) {
        super(conversion, entity);
        this.list = list;
        this.keying = keying;
        this.filling = filling;
    }

    /** Names the column that Jira moves whenever the row is edited. */
    PartStream datedBy(String column) {
        editDate = column;
        return this;
    }

    @Override
    public @Nullable Instant changedAt(Struct value) {
        return editDate != null && value.get(editDate) instanceof Date date ? date.toInstant() : null;
    }

    @Override
    public Needs needs(FieldCatalog catalog) {
        return list.needs().apply(catalog);
    }

    @Override
    public List<Row> rows(IssueView issue) {
        return list.rows(
                issue, element -> Optional.ofNullable(keying.keyOf(element)).map(key -> row(issue, element, key)));
    }

    private Row row(IssueView issue, JsonNode element, RowKey key) {
        MaskedRow row = conversion.row(entity, origin(issue, key), jiraKey(issue.id(), key));
        filling.fill(row, issue, element);
        return row.toRow(key);
    }

    @Override
    Object[] jiraKey(long issueId, RowKey key) {
        return entity == Entity.SPRINT_ISSUES
                ? new Object[] {key.parts().get(0), issueId}
                : super.jiraKey(issueId, key);
    }

    private Origin origin(IssueView issue, RowKey key) {
        return switch (entity) {
            case ISSUE_COMMENTS ->
                conversion.origin("comments", issue.id(), key.parts().get(0));
            case ISSUE_WORKLOGS ->
                conversion.origin("worklogs", issue.id(), key.parts().get(0));
            default -> conversion.origin("issues", issue.id());
        };
    }
}
