package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Elements;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One of an issue's lists, of which a stream makes a row for each element: what to fetch, and where it then is. */
public record IssueList(Function<FieldCatalog, Needs> needs, Function<IssueView, Iterable<JsonNode>> elements) {
    public static final IssueList WORKLOGS = new IssueList(Needs.fields("worklog"), IssueView::worklogs);
    public static final IssueList LINKS = field("issuelinks");
    public static final IssueList SPRINTS = new IssueList(FieldCatalog::sprintNeeds, IssueView::sprints);

    public IssueList(Needs needs, Function<IssueView, Iterable<JsonNode>> elements) {
        this(catalog -> needs, elements);
    }

    /** The objects in one of the issue's fields. */
    static IssueList field(String id) {
        return at("/fields/" + id, Needs.fields(id));
    }

    /** The objects at a JSON pointer into the issue. */
    static IssueList at(String pointer, Needs needs) {
        return new IssueList(needs, issue -> Elements.objects(issue.json().at(pointer)));
    }

    /** The rows of the elements that give one. Pages can overlap, so of two with one key the later counts. */
    public List<Row> rows(IssueView issue, Function<JsonNode, Optional<Row>> toRow) {
        Map<RowKey, Row> rows = new LinkedHashMap<>();
        for (JsonNode element : elements.apply(issue)) {
            toRow.apply(element).ifPresent(row -> rows.put(row.key(), row));
        }
        return List.copyOf(rows.values());
    }
}
