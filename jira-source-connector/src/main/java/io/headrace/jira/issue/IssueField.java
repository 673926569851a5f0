package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.table.Column;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A top-level field of the issue record, with what must be fetched for it.
 *
 * @param derivation works out the column's JSON where its path does not lead straight to it
 */
record IssueField(
        Column column,
        Function<FieldCatalog, Needs> needs,
        @Nullable Function<IssueView, JsonNode> derivation) {
    private static final Pattern JIRA_FIELD = Pattern.compile("/fields\\.(\\w+)");

    /** A field that needs the Jira field with which its path begins. */
    static IssueField field(Column column) {
        Matcher path = JIRA_FIELD.matcher(column.cloudPath().orElseThrow());
        Needs needs = path.lookingAt() ? Needs.fields(path.group(1)) : Needs.NOTHING;
        return new IssueField(column, catalog -> needs, null);
    }

    IssueField derived(Function<IssueView, JsonNode> function) {
        return new IssueField(column.from((derived, issue) -> derived.path(column.name())), needs, function);
    }

    IssueField needing(Function<FieldCatalog, Needs> more) {
        return new IssueField(column, catalog -> needs.apply(catalog).and(more.apply(catalog)), derivation);
    }

    IssueField uncounted() {
        return new IssueField(column.uncounted(), needs, derivation);
    }

    String name() {
        return column.name();
    }
}
