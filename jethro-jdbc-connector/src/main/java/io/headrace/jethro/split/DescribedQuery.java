package io.headrace.jethro.split;

import static io.headrace.jethro.database.ColumnType.BOOLEAN;
import static io.headrace.jethro.database.ColumnType.BYTES;
import static io.headrace.jethro.database.ColumnType.DATE;
import static io.headrace.jethro.database.ColumnType.DECIMAL;
import static io.headrace.jethro.database.ColumnType.INT32;
import static io.headrace.jethro.database.ColumnType.INT64;
import static io.headrace.jethro.database.ColumnType.TIMESTAMP;
import static io.headrace.jethro.database.ColumnType.UNKNOWN;
import static io.headrace.jethro.database.ColumnType.ZONED_TIMESTAMP;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Spelling;
import io.headrace.jethro.database.ColumnType;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.ResultColumn;
import io.headrace.jethro.database.SettingErrors;
import io.headrace.jethro.sql.Select;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.kafka.connect.errors.ConnectException;

/** The import query with one run's parameters, as the database describes it. */
public record DescribedQuery(
        Select select,
        List<ResultColumn> columns,
        Optional<NamedColumn> splitColumn,
        Optional<NamedColumn> incrementalColumn) {
    private static final Set<ColumnType> ORDERED = EnumSet.complementOf(EnumSet.of(BOOLEAN, BYTES, UNKNOWN));
    private static final Set<ColumnType> GROWING = EnumSet.of(INT32, INT64, DECIMAL, DATE, TIMESTAMP, ZONED_TIMESTAMP);

    /**
     * A column that a setting names.
     *
     * @param expression how a condition refers to it
     * @param output its place in the result, if it is there
     * @param sortName how ORDER BY refers to it
     */
    public record NamedColumn(String expression, OptionalInt output, String sortName, boolean isText) {
        private static final String ALIAS = "headrace_position";

        /** The column added to the end of a result that lacks it. */
        Select selectedIn(Select select) {
            return output.isPresent() ? select : select.alsoSelecting(expression + " AS " + ALIAS);
        }
    }

    /** Throws {@link InvalidSetting} for the setting that the database does not accept. */
    public static DescribedQuery describe(ImportSettings settings, Parameters parameters, Database database) {
        Select select = SettingErrors.attribute(
                ImportSettings.QUERY, () -> settings.query().bind(parameters, database.dialect()));
        List<ResultColumn> columns =
                SettingErrors.attribute(ImportSettings.QUERY, () -> database.columnsOf(select.probe()));
        var whole = new DescribedQuery(select, columns, Optional.empty(), Optional.empty());
        return new DescribedQuery(
                select,
                columns,
                settings.splitBy().map(name -> whole.find(ImportSettings.SPLIT_BY, name, ORDERED, database)),
                settings.incrementalColumn()
                        .map(name -> whole.find(ImportSettings.INCREMENTAL_COLUMN, name, GROWING, database)));
    }

    /** The split column's place in the result, if there is such a column and it is there. */
    public OptionalInt splitOutput() {
        return splitColumn.map(NamedColumn::output).orElse(OptionalInt.empty());
    }

    /** The rows within the conditions of a bounding query, and those whose split column is NULL. */
    public Select within(List<String> bounds) {
        if (bounds.isEmpty()) {
            return select;
        }
        return select.where("(" + String.join(" AND ", bounds) + " OR "
                + splitColumn.orElseThrow().expression() + " IS NULL)");
    }

    /** Values are taken by their place, so those of a table that has been altered would land in the wrong fields. */
    public void requireSameColumns(List<ResultColumn> found) {
        if (!namesAndTypes(found).equals(namesAndTypes(columns))) {
            throw new ConnectException("The query's columns changed during the run, from " + namesAndTypes(columns)
                    + " to " + namesAndTypes(found) + ". Restart the task to go on with the new ones.");
        }
    }

    private static List<String> namesAndTypes(List<ResultColumn> columns) {
        return columns.stream()
                .map(column -> column.label() + " " + column.type())
                .toList();
    }

    private NamedColumn find(String key, String name, Set<ColumnType> allowed, Database database) {
        List<Integer> outputs =
                ResultColumn.positionsOf(select.nested() ? ResultColumn.unqualified(name) : name, columns);
        if (outputs.size() == 1) {
            int output = outputs.get(0);
            ResultColumn column = columns.get(output);
            requireType(key, name, column, allowed);
            String quote = database.identifierQuote();
            String quoted = quote + column.label().replace(quote, quote + quote) + quote;
            Optional<String> expression = select.expressionAt(output, columns.size(), column.label(), quoted);
            if (expression.isPresent()) {
                return new NamedColumn(
                        expression.get(), OptionalInt.of(output), quoted, column.type() == ColumnType.TEXT);
            }
        }
        if (select.nested()) {
            throw new InvalidSetting(
                    key,
                    "The query groups, combines or removes rows, so it can be divided only by a"
                            + " column that its result has exactly once."
                            + Spelling.suggestion(name, ResultColumn.labels(columns)));
        }
        String expression = Select.operand(name);
        ResultColumn column = SettingErrors.attribute(
                        key,
                        () -> database.columnsOf(select.selecting(expression).probe()))
                .get(0);
        requireType(key, name, column, allowed);
        return new NamedColumn(expression, OptionalInt.empty(), NamedColumn.ALIAS, column.type() == ColumnType.TEXT);
    }

    private static void requireType(String key, String name, ResultColumn column, Set<ColumnType> allowed) {
        // SQLite has no type for dates and times, so they are read as text.
        boolean timeAsText =
                column.type() == ColumnType.TEXT && column.typeName().matches("(?i)DATE|DATETIME|TIMESTAMP");
        if (!allowed.contains(column.type()) && !timeAsText) {
            throw new InvalidSetting(
                    key,
                    name + " is of type " + column.typeName() + ". Choose "
                            + (allowed.equals(GROWING)
                                    ? "an integer, decimal, date or timestamp"
                                    : "a number, date, time or text")
                            + " column.");
        }
    }
}
