package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.DomainRow;
import io.headrace.domain.Entity;
import io.headrace.domain.Origin;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A stream with one row for each element of a list in an issue. */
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
        void fill(DomainRow row, IssueView issue, JsonNode element);
    }

    private final Function<FieldCatalog, Needs> needs;
    private final Function<IssueView, Iterable<JsonNode>> elements;
    private final Keying keying;
    private final Filling filling;
    private @Nullable String editDate;

    PartStream(
            Conversion conversion,
            Entity entity,
            Function<FieldCatalog, Needs> needs,
            Function<IssueView, Iterable<JsonNode>> elements,
            Keying keying,
            Filling filling) {
        super(conversion, entity);
        this.needs = needs;
        this.elements = elements;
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
        return needs.apply(catalog);
    }

    @Override
    public List<Row> rows(IssueView issue) {
        Map<RowKey, Row> rows = new LinkedHashMap<>();
        for (JsonNode element : elements.apply(issue)) {
            RowKey key = keying.keyOf(element);
            if (key != null) {
                DomainRow row = conversion.row(entity, origin(issue, key), jiraKey(issue.id(), key));
                filling.fill(row, issue, element);
                rows.putIfAbsent(key, Row.of(key, row.value()));
            }
        }
        return List.copyOf(rows.values());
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
