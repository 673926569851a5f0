package io.headrace.jethro.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jethro.database.ColumnType;
import io.headrace.jethro.database.ResultColumn;
import io.headrace.jethro.output.OutputSettings;
import io.headrace.mirror.row.RowKey;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Turns a row's key into the ledger's form, and back for a tombstone. Offsets hold that form. */
final class KeyColumns {

    private static final long MOST_ROWS_BY_INTEGER = 10_000_000;
    private static final long MOST_ROWS = 2_000_000;

    private static final Map<ColumnType, Function<String, Object>> PARSERS = Map.of(
            ColumnType.TEXT, text -> text,
            ColumnType.DECIMAL,
                    text -> text.equals("NaN") || text.endsWith("Infinity")
                            ? (Object) Double.valueOf(text)
                            : new BigDecimal(text),
            ColumnType.BOOLEAN, Boolean::valueOf,
            ColumnType.FLOAT32, Float::valueOf,
            ColumnType.FLOAT64, Double::valueOf,
            ColumnType.BYTES, text -> Base64.getDecoder().decode(text),
            ColumnType.DATE, LocalDate::parse,
            ColumnType.TIME, text -> text.startsWith("P") ? Duration.parse(text) : LocalTime.parse(text),
            ColumnType.TIMESTAMP, LocalDateTime::parse,
            ColumnType.ZONED_TIMESTAMP, OffsetDateTime::parse);

    private final int[] positions;
    private final List<ResultColumn> columns;

    KeyColumns(int[] positions, List<ResultColumn> all) {
        this.positions = positions.clone();
        this.columns = IntStream.of(positions).mapToObj(all::get).toList();
        for (ResultColumn column : columns) {
            if (!isInteger(column) && !PARSERS.containsKey(column.type())) {
                throw new InvalidSetting(
                        OutputSettings.KEY_COLUMNS,
                        "A mirror cannot be keyed by " + column.label() + ", of type " + column.typeName()
                                + ". Cast it to text.");
            }
        }
    }

    boolean includes(int position) {
        return IntStream.of(positions).anyMatch(own -> own == position);
    }

    /** The values that these keys have in a column of the result; none unless that is an integer of the key. */
    List<Long> integersAt(int position, List<RowKey> keys) {
        return IntStream.range(0, positions.length)
                .filter(index -> positions[index] == position && isInteger(columns.get(index)))
                .boxed()
                .flatMap(index -> keys.stream().map(key -> (Long) key.parts().get(index)))
                .toList();
    }

    long mostRows() {
        return columns.size() == 1 && isInteger(columns.get(0)) ? MOST_ROWS_BY_INTEGER : MOST_ROWS;
    }

    /** The names and kinds of the columns. */
    String signature() {
        return columns.stream()
                .map(column -> column.label().toLowerCase(Locale.ROOT) + " " + column.type())
                .collect(joining(", "));
    }

    RowKey of(@Nullable Object[] cells) {
        if (positions.length == 1) {
            return new RowKey(List.of(part(cells, 0)));
        }
        return new RowKey(IntStream.range(0, positions.length)
                .mapToObj(index -> part(cells, index))
                .toList());
    }

    private Object part(@Nullable Object[] cells, int index) {
        Object cell = cells[positions[index]];
        if (cell == null) {
            throw new DataException("A row has no value for "
                    + columns.get(index).label()
                    + ", which is in the key. Leave such rows out in the query, or choose other "
                    + OutputSettings.KEY_COLUMNS + ".");
        }
        if (isInteger(columns.get(index))) {
            return cell instanceof Long ? cell : Long.valueOf(((Number) cell).longValue());
        }
        if (columns.get(index).type() == ColumnType.TEXT && cell instanceof Double number && Double.isFinite(number)) {
            // A number in an untyped column of SQLite, spelt as the record's key spells it.
            return BigDecimal.valueOf(number).toPlainString();
        }
        return cell instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : cell.toString();
    }

    @Nullable
    Object[] cellsOf(RowKey key) {
        return IntStream.range(0, positions.length)
                .mapToObj(index -> cell(columns.get(index).type(), key.parts().get(index)))
                .toArray();
    }

    private static Object cell(ColumnType type, Object part) {
        if (part instanceof Long number) {
            return type == ColumnType.INT32 ? (Object) number.intValue() : part;
        }
        return requireNonNull(PARSERS.get(type)).apply((String) part);
    }

    String describe(RowKey key) {
        return IntStream.range(0, positions.length)
                .mapToObj(
                        index -> columns.get(index).label() + "=" + key.parts().get(index))
                .collect(joining(", "));
    }

    private static boolean isInteger(ResultColumn column) {
        return column.type() == ColumnType.INT32 || column.type() == ColumnType.INT64;
    }
}
