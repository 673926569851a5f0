package io.headrace.jira.flat;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.RowStream;
import io.headrace.jira.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What a format changes in the issue record before it is rendered. */
public final class FlatIssues {
    /** The issue's lists, each with the streams that together hold all of it. */
    private static final Map<String, List<String>> STREAMS_BY_LIST = new TreeMap<>(Map.ofEntries(
            Map.entry("affectedVersions", List.of("issue_affected_versions")),
            Map.entry("attachments", List.of("attachments")),
            Map.entry("comments", List.of("comments")),
            Map.entry("components", List.of("issue_components")),
            Map.entry("fields", List.of("issue_field_values")),
            Map.entry("fixVersions", List.of("issue_fix_versions")),
            Map.entry("issueLinks", List.of("issue_links")),
            Map.entry("labels", List.of("issue_labels")),
            Map.entry("sprints", List.of("sprint_issues", "sprints")),
            Map.entry("subtasks", List.of("issue_subtasks")),
            Map.entry("worklog", List.of("worklogs"))));

    /** With the issue's own, about as many text columns as fit a row of MySQL. PostgreSQL's rows hold a few more. */
    private static final int MOST_WILDCARD_COLUMNS = 150;

    /** What {@code deleted} and {@code readAt} add to a record, with their schemas. */
    private static final int MARK_BYTES = 512;

    private FlatIssues() {}

    /**
     * In the flat layout a list is left to its own stream if that is selected, so that it is neither rendered nor
     * compared twice. Throws a {@code ConfigException} if an alias would give a column a name that is taken.
     */
    public static RecordSettings adapt(RecordSettings records, RecordFormat format, Predicate<String> isSelected) {
        long room = records.maxRecordBytes() - (format.deletionRows() ? MARK_BYTES : 0);
        if (!format.flat()) {
            return records.narrowed(List.of(), records.customFields(), room);
        }
        checkAliases(records, format);
        List<String> lists = STREAMS_BY_LIST.entrySet().stream()
                .filter(list -> list.getValue().stream().allMatch(isSelected))
                .map(Map.Entry::getKey)
                .toList();
        // JSON text inside a JSON record is escaped twice, which can double its size.
        return records.narrowed(lists, records.customFields().limitedTo(MOST_WILDCARD_COLUMNS), room / 2);
    }

    private static void checkAliases(RecordSettings records, RecordFormat format) {
        RowStream issues = requireNonNull(
                new Families(records, "", name -> false, List.of()).streams().get(Families.ISSUES));
        List<Column> widest = new ArrayList<>(issues.columns());
        records.possibleTypedColumns().forEach(name -> widest.add(Column.string(name, name, "")));
        try {
            RecordForm.of(format, issues, Table.of("Issue", widest).schema());
        } catch (IllegalArgumentException e) {
            throw new InvalidSetting(
                    RecordSettings.CUSTOM_FIELDS,
                    records.customFields().named(),
                    e.getMessage() + " Choose another alias.");
        }
    }
}
