package io.headrace.jethro.lineage;

import java.util.List;

/**
 * Where a result's fields come from. If the SQL could not be traced, there are fields but no tables or inputs.
 *
 * @param influences columns that decide which rows there are, as those of a filter or a join do
 */
public record Lineage(List<String> tables, List<Field> fields, List<InputColumn> influences) {
    public static final Lineage NONE = new Lineage(List.of(), List.of(), List.of());

    public record Field(String name, String type, List<InputColumn> inputs) {}

    public record InputColumn(String table, String column, Use use) {
        /** This input after a further step of the query. Of the two uses, the later one in {@link Use} is kept. */
        InputColumn through(Use step) {
            return step.compareTo(use) > 0 ? new InputColumn(table, column, step) : this;
        }
    }

    /** OpenLineage's subtypes of transformation. */
    public enum Use {
        IDENTITY,
        TRANSFORMATION,
        AGGREGATION,
        JOIN,
        FILTER,
        GROUP_BY;

        boolean isDirect() {
            return compareTo(AGGREGATION) <= 0;
        }
    }
}
