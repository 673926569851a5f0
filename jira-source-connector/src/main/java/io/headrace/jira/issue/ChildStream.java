package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.Table;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A stream with a row for each element of one of an issue's lists. The issue's id is always part of the key: worklogs
 * and subtasks move between issues, and one issue's tombstone must not erase the other's row.
 */
public final class ChildStream extends TableStream implements OwnedStream {
    private static final Set<String> SET_AT_THE_END = Set.of("endDate", "durationSeconds");

    private final IssueList list;
    private boolean periods;
    private boolean edited = true;
    private Function<JsonNode, Optional<String>> warning = element -> Optional.empty();

    /** No setting changes a row that has neither people nor text, except by withholding its issue. */
    public ChildStream(String name, String doc, IssueList list, Table table, RecordSettings settings) {
        this(name, doc, list, table, settings, settings.disclosureShape(table));
    }

    /** Takes a hash of all the settings that shape the rows. */
    ChildStream(String name, String doc, IssueList list, Table table, RecordSettings settings, int settingsShape) {
        super(name, doc, table, settingsShape, settings.restrictions(table.holdsText()));
        this.list = list;
    }

    /** Declares that Jira adds and removes these rows, but never edits one. */
    ChildStream neverEdited() {
        edited = false;
        return this;
    }

    /** Declares that the rows are numbered by their start, and that an edit only ends some and appends others. */
    ChildStream ofPeriods() {
        periods = true;
        return neverEdited();
    }

    @Override
    public boolean ordinal() {
        return periods || super.ordinal();
    }

    @Override
    public Row asOf(Row row, Instant date) {
        if (!periods
                || !(row.value().get("endDate") instanceof Date end)
                || !end.toInstant().isAfter(date)) {
            return row;
        }
        Struct open = new Struct(row.value().schema());
        open.schema().fields().stream()
                .filter(field -> !SET_AT_THE_END.contains(field.name()))
                .forEach(field -> open.put(field, row.value().get(field)));
        return table().row(open);
    }

    /** Gives a row the warning that its element calls for. */
    ChildStream warningOf(Function<JsonNode, Optional<String>> ofElement) {
        warning = ofElement;
        return this;
    }

    @Override
    public @Nullable Instant changedAt(Struct value) {
        return edited ? super.changedAt(value) : Instant.EPOCH;
    }

    /** The owning issue's id, these columns, and the warnings. */
    public static Table table(String name, List<Column> columns) {
        List<Column> all = new ArrayList<>();
        all.add(Column.int64("issueId", "/id", "The issue's id.").ownerId());
        all.addAll(columns);
        all.add(IssueFields.WARNINGS);
        return Table.of(name, all);
    }

    @Override
    public Needs needs(FieldCatalog catalog) {
        return list.needs().apply(catalog);
    }

    @Override
    public List<Row> rows(IssueView issue) {
        return list.rows(issue, element -> row(issue, element));
    }

    private Optional<Row> row(IssueView issue, JsonNode element) {
        Reading reading = issue.newReading();
        warning.apply(element).ifPresent(reading::warn);
        Optional<Row> row = table().row(element, reading).map(read -> withWarnings(read, reading));
        if (row.isEmpty() && !keyIsDropped(issue)) {
            reading.warn("key:missing");
        }
        reading.warnings().forEach(own -> issue.note(List.of(name() + "." + own)));
        return row;
    }

    private boolean keyIsDropped(IssueView issue) {
        return columns().stream()
                .anyMatch(column -> column.isKey() && column.privacyClass().hides(issue.privacy()));
    }

    private Row withWarnings(Row row, Reading reading) {
        List<String> warnings = reading.warnings();
        return warnings.isEmpty() ? row : table().row(row.value().put(IssueFields.WARNINGS.name(), warnings));
    }
}
