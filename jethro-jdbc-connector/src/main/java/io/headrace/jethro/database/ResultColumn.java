package io.headrace.jethro.database;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A column of a query's result.
 *
 * @param typeName the driver's name for the type
 * @param scale of a decimal column whose values all have the same, or of a timestamp column finer than microseconds
 */
public record ResultColumn(String label, ColumnType type, String typeName, OptionalInt scale) {
    /** The positions of the columns that a typed name could mean: exact matches, or else those in any letter case. */
    public static List<Integer> positionsOf(String typed, List<ResultColumn> columns) {
        String name = unquoted(typed);
        List<Integer> loose = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).label().equalsIgnoreCase(name))
                .boxed()
                .toList();
        List<Integer> exact =
                loose.stream().filter(i -> columns.get(i).label().equals(name)).toList();
        return exact.isEmpty() ? loose : exact;
    }

    public static String unquoted(String name) {
        return name.replaceAll("^([\"`])(.+)\\1$", "$2");
    }

    /** A name without the table or alias before it. */
    public static String unqualified(String name) {
        return name.replaceFirst("^\\w++\\.", "");
    }

    public static List<String> labels(List<ResultColumn> columns) {
        return columns.stream().map(ResultColumn::label).toList();
    }
}
