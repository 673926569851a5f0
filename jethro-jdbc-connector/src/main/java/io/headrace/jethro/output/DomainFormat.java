package io.headrace.jethro.output;

import static io.headrace.jethro.database.ColumnType.BOOLEAN;
import static io.headrace.jethro.database.ColumnType.DATE;
import static io.headrace.jethro.database.ColumnType.DECIMAL;
import static io.headrace.jethro.database.ColumnType.FLOAT32;
import static io.headrace.jethro.database.ColumnType.FLOAT64;
import static io.headrace.jethro.database.ColumnType.INT32;
import static io.headrace.jethro.database.ColumnType.INT64;
import static io.headrace.jethro.database.ColumnType.TEXT;
import static io.headrace.jethro.database.ColumnType.TIMESTAMP;
import static io.headrace.jethro.database.ColumnType.ZONED_TIMESTAMP;

import io.headrace.domain.Column;
import io.headrace.domain.DomainRow;
import io.headrace.domain.Entity;
import io.headrace.domain.LeadTime;
import io.headrace.domain.Origin;
import io.headrace.domain.Platform;
import io.headrace.domain.StandardStatus;
import io.headrace.domain.StandardType;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Spelling;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jethro.database.ColumnType;
import io.headrace.jethro.database.ResultColumn;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Each row as a row of a domain table, whose columns the query's aliases name. */
final class DomainFormat implements KeyedFormat {
    private static final String LEAD_TIME = "lead_time_minutes";
    private static final Syntax<StandardStatus> STATUS = Syntax.choice(StandardStatus.class);

    private final OutputSettings settings;
    private final Entity entity;
    private final Platform platform;
    private final List<Column> targets = new ArrayList<>();
    private final List<String> names;
    private final int[] keyPositions;
    private final RecordLimit limit;

    DomainFormat(OutputSettings settings, List<ResultColumn> columns) {
        this.settings = settings;
        entity = settings.entity().orElseThrow();
        limit = new RecordLimit(settings, entity.valueSchema());
        platform = new Platform("Jethro", settings.connectionId());
        columns.forEach(column -> targets.add(target(column)));
        names = targets.stream().map(Column::name).toList();
        for (Column key : entity.keyColumns()) {
            if (!targets.contains(key)) {
                throw unfit("The query has no column " + key.name() + ", which is in the key of " + entity.table()
                        + ". Add it with AS " + key.name() + ".");
            }
        }
        keyPositions = entity.keyColumns().stream().mapToInt(targets::indexOf).toArray();
    }

    private Column target(ResultColumn given) {
        String name = given.label().toLowerCase(Locale.ROOT);
        Column target = entity.column(name)
                .orElseThrow(() -> unfit(entity.table() + " has no column " + name + "."
                        + Spelling.suggestion(
                                name,
                                entity.columns().stream().map(Column::name).toList())));
        if (targets.contains(target)) {
            throw unfit("The query has the column " + name + " twice.");
        }
        if (!accepted(target.type()).contains(given.type())) {
            throw unfit("Column " + name + " is of type " + given.typeName() + ", but " + entity.table() + " needs "
                    + target.type().name().toLowerCase(Locale.ROOT) + ". Cast it.");
        }
        return target;
    }

    private static Set<ColumnType> accepted(Column.Type type) {
        return switch (type) {
            case TEXT -> Set.of(TEXT, INT32, INT64, DECIMAL, FLOAT32, FLOAT64);
            case INT32, INT64 -> Set.of(INT32, INT64, DECIMAL);
            case FLOAT64 -> Set.of(INT32, INT64, DECIMAL, FLOAT32, FLOAT64);
            // Jethro has no booleans.
            case BOOLEAN -> Set.of(BOOLEAN, INT32, INT64);
            case TIMESTAMP -> Set.of(TIMESTAMP, ZONED_TIMESTAMP, DATE);
        };
    }

    private static InvalidSetting unfit(String problem) {
        return new InvalidSetting(OutputSettings.ENTITY, problem);
    }

    @Override
    public List<String> fieldNames() {
        return names;
    }

    @Override
    public RowBatch newBatch() {
        return new RecordBatch(this, settings.topic());
    }

    @Override
    public int[] keyColumns() {
        return keyPositions.clone();
    }

    @Override
    public Schema valueSchema() {
        return entity.valueSchema();
    }

    @Override
    public Struct key(@Nullable Object[] keyCells) {
        return platform.key(entity, (Object[]) keyParts(keyCells));
    }

    private String[] keyParts(@Nullable Object[] keyCells) {
        String[] key = new String[keyPositions.length];
        for (int i = 0; i < key.length; i++) {
            Object part = keyCells[i];
            if (part == null || part.equals("")) {
                throw new DataException("A row has no value for " + names.get(keyPositions[i])
                        + ", which is in the key of " + entity.table() + ". Leave such rows out in the query.");
            }
            key[i] = text(part);
        }
        return key;
    }

    @Override
    public Struct value(@Nullable Object[] cells) {
        String[] key = keyParts(RecordBatch.select(cells, keyPositions));
        var origin = new Origin(settings.referenceName(), entity.table(), String.join(":", key));
        DomainRow row = platform.row(entity, origin, (Object[]) key);
        for (int i = 0; i < targets.size(); i++) {
            Object cell = cells[i];
            if (cell != null && !targets.get(i).key()) {
                row.put(names.get(i), convert(cell, targets.get(i), origin));
            }
        }
        if (entity == Entity.ISSUES && !names.contains(LEAD_TIME)) {
            row.put(LEAD_TIME, LeadTime.minutes(time(cells, "created_date"), time(cells, "resolution_date")));
        }
        return row.value();
    }

    @Override
    public IngestionRecord record(String topic, @Nullable Struct key, Struct value, int size) {
        return limit.record(topic, key, value, size);
    }

    private Object convert(Object cell, Column target, Origin origin) {
        try {
            return switch (target.type()) {
                case TEXT -> standardised(text(cell), target);
                case INT32 -> new BigDecimal(cell.toString()).intValueExact();
                case INT64 -> new BigDecimal(cell.toString()).longValueExact();
                case FLOAT64 -> Double.parseDouble(cell.toString());
                case BOOLEAN -> cell instanceof Number number ? number.longValue() != 0 : cell;
                case TIMESTAMP -> FieldType.instant(cell);
            };
        } catch (ArithmeticException e) {
            throw new DataException(
                    "The " + target.name() + " of row " + origin.key() + " is not a whole number that fits "
                            + target.type().name().toLowerCase(Locale.ROOT) + ". Round it in the query.",
                    e);
        }
    }

    private String standardised(String text, Column target) {
        if (entity != Entity.ISSUES) {
            return target.standardised(text);
        }
        return switch (target.name()) {
            case "status" -> status(text);
            case "type" -> StandardType.named(text).map(Enum::name).orElseGet(() -> text.toUpperCase(Locale.ROOT));
            default -> text;
        };
    }

    /** Refuses a status that is not a standard one, because reports on the domain layer would silently leave it out. */
    private static String status(String text) {
        return text.isEmpty()
                ? text
                : STATUS.parse("status (a column of import.query; map it with CASE)", text)
                        .name();
    }

    /** Writes 7, 7.0 and 7.00 alike, so that keys of different numeric types can be joined. */
    private static String text(Object cell) {
        return cell instanceof Number number && Double.isFinite(number.doubleValue())
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : cell.toString();
    }

    private @Nullable Instant time(@Nullable Object[] cells, String name) {
        Object cell = names.contains(name) ? cells[names.indexOf(name)] : null;
        return cell == null ? null : FieldType.instant(cell);
    }
}
