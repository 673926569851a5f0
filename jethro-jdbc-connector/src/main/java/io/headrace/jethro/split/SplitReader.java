package io.headrace.jethro.split;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jethro.database.Cursor;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.DatabaseException;
import io.headrace.jethro.output.RowBatch;
import io.headrace.jethro.sql.Select;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Streams one split in the order of the split column, and resumes it after a lost connection. Rows with equal values
 * have no order, so a split resumes at the first row of a value.
 */
public final class SplitReader {
    private static final int UNORDERED = -1;

    /** Takes a batch, with the position to resume from once it is in Kafka. That can be before the batch's end. */
    public interface Sink {
        void accept(List<IngestionRecord> records, SplitPosition reached, long rowsSent) throws InterruptedException;
    }

    private final Database database;
    private final Select select;
    private final Optional<DescribedQuery.NamedColumn> order;
    private final boolean ordered;
    private final Supplier<RowBatch> batches;
    private final Sink sink;
    private SplitPosition position = SplitPosition.START;

    public SplitReader(
            Database database, DescribedQuery query, Plan plan, String split, Supplier<RowBatch> batches, Sink sink) {
        this.database = database;
        this.batches = batches;
        this.sink = sink;
        select = query.select()
                .where(plan.window())
                .where(query.splitColumn()
                        .map(column -> plan.conditions(split, column.expression()))
                        .orElse(List.of()));
        ordered = plan.ordered();
        order = query.splitColumn().filter(column -> !split.equals(Plan.NULLS));
    }

    public void read(SplitPosition start) {
        position = start;
        while (!position.finished()) {
            database.retrying(this::attempt);
        }
    }

    /** An attempt that made progress counts as a success, which restarts the count of retries. */
    private SplitPosition attempt() {
        SplitPosition before = position;
        try {
            return database.stream(sql(), this::copy);
        } catch (DatabaseException e) {
            if (!position.finished() && (!e.isTransient() || position.rows() == before.rows())) {
                throw e;
            }
            database.noteRetry(e);
            return position;
        }
    }

    private String sql() {
        if (order.isEmpty()) {
            return ordered ? select.sql() : select.inOwnOrder();
        }
        DescribedQuery.NamedColumn column = order.get();
        Select rest = position.from() == null ? select : select.where(column.expression() + " >= " + position.from());
        return column.selectedIn(rest).orderedBy(column.sortName());
    }

    private SplitPosition copy(Cursor cursor) throws SQLException {
        try (RowBatch batch = batches.get()) {
            copy(cursor, batch);
            return position;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private void copy(Cursor cursor, RowBatch batch) throws SQLException, IOException, InterruptedException {
        int key = order.map(column -> column.output().orElse(cursor.columns().size() - 1))
                .orElse(UNORDERED);
        long rows = position.rows();
        long rowsBeforeValue = rows;
        Object value = null;
        for (var row = cursor.next(); row != null; row = cursor.next()) {
            Object next = key == UNORDERED ? null : row[key];
            if (next != null && !ties(next, value)) {
                value = next;
                rowsBeforeValue = rows;
            }
            if (batch.isFull()) {
                sendIfDue(batch, value, rowsBeforeValue, rows);
            }
            batch.add(row);
            rows++;
        }
        send(batch, new SplitPosition(null, rows, true), rows);
    }

    /**
     * A full batch is held until the split column's value changes, so that a restart repeats no row. An overfull batch
     * is sent anyway.
     */
    private void sendIfDue(RowBatch batch, @Nullable Object value, long rowsBeforeValue, long rows)
            throws IOException, InterruptedException {
        if (value == null) {
            send(batch, position, rows);
        } else if (rowsBeforeValue == rows || batch.isOverfull()) {
            Optional<String> from = database.dialect().boundary(value);
            if (from.isPresent() || batch.isOverfull()) {
                send(
                        batch,
                        from.map(literal -> new SplitPosition(literal, rowsBeforeValue, false))
                                .orElse(position),
                        rows);
            }
        }
    }

    /** Whether SQL takes two values as equal, as it does 0 and -0, or 1.5 and 1.50. */
    private static boolean ties(Object value, @Nullable Object other) {
        if (value instanceof BigDecimal decimal && other instanceof BigDecimal otherDecimal) {
            return decimal.compareTo(otherDecimal) == 0;
        }
        return value.equals(other) || (isZero(value) && isZero(other));
    }

    private static boolean isZero(@Nullable Object value) {
        return value instanceof Number number && number.doubleValue() == 0;
    }

    private void send(RowBatch batch, SplitPosition reached, long rows) throws IOException, InterruptedException {
        batch.sendTo(records -> sink.accept(records, reached, rows));
        position = reached;
    }
}
