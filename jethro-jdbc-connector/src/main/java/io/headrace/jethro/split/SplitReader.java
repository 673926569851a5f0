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
import java.util.Objects;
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
    private final DescribedQuery query;
    private final Select select;
    private final Optional<DescribedQuery.NamedColumn> order;
    private final boolean ordered;
    private final Supplier<RowBatch> batches;
    private final Sink sink;
    private final Supplier<RowHashes> sentEarlier;
    private SplitPosition position = SplitPosition.START;

    public SplitReader(
            Database database, DescribedQuery query, Plan plan, String split, Supplier<RowBatch> batches, Sink sink) {
        this.database = database;
        this.batches = batches;
        this.sink = sink;
        this.query = query;
        ordered = plan.ordered();
        Optional<DescribedQuery.NamedColumn> divider = query.splitColumn().filter(column -> ordered);
        sentEarlier = () -> new RowHashes(query, plan.sent());
        Select rows = divider.map(column ->
                        query.select().where(plan.window()).where(plan.conditions(split, column.expression())))
                .orElseGet(() -> query.within(plan.bounds()).where(plan.window()));
        select = plan.sent().isEmpty() ? rows : sentEarlier.get().selectedIn(rows);
        order = divider.filter(column -> !split.equals(Plan.NULLS));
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
            return database.stream(sql(), Optional.ofNullable(position.snapshot()), this::copy);
        } catch (DatabaseException e) {
            if (e.kind() == DatabaseException.Kind.SNAPSHOT_LOST) {
                // The coordinator sees this, and checks the run's rows another way.
                position = position.withoutSnapshot();
                return position;
            }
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
        int extra = select.items().size()
                - query.select().items().size()
                + (order.filter(column -> column.output().isEmpty()).isPresent() ? 1 : 0);
        query.requireSameColumns(cursor.columns().subList(0, cursor.columns().size() - extra));
        int width = query.columns().size();
        boolean hashing = position.digest() != null;
        long digest = Objects.requireNonNullElse(position.digest(), 0L);
        long digestBeforeValue = digest;
        int key = order.map(column -> column.output().orElse(cursor.columns().size() - 1))
                .orElse(UNORDERED);
        long rows = position.rows();
        long rowsBeforeValue = rows;
        Object value = null;
        RowHashes earlier = sentEarlier.get();
        for (var row = cursor.next(); row != null; row = cursor.next()) {
            if (earlier.wasSent(row)) {
                continue;
            }
            Object next = key == UNORDERED ? null : row[key];
            if (next != null && !ties(next, value)) {
                value = next;
                rowsBeforeValue = rows;
                digestBeforeValue = digest;
            }
            if (batch.isFull()) {
                sendIfDue(batch, value, rowsBeforeValue, digestBeforeValue, rows);
            }
            digest += hashing ? RowDigest.of(row, width) : 0;
            batch.add(row);
            rows++;
        }
        send(batch, position.movedTo(null, rows, digest, true), rows);
    }

    /**
     * A full batch is held until the split column's value changes, so that a restart repeats no row. An overfull batch
     * is sent anyway.
     */
    private void sendIfDue(
            RowBatch batch, @Nullable Object value, long rowsBeforeValue, long digestBeforeValue, long rows)
            throws IOException, InterruptedException {
        if (value == null) {
            send(batch, position, rows);
        } else if (rowsBeforeValue == rows || batch.isOverfull()) {
            Optional<String> from = database.dialect().boundary(value);
            if (from.isPresent() || batch.isOverfull()) {
                send(
                        batch,
                        from.map(literal -> position.movedTo(literal, rowsBeforeValue, digestBeforeValue, false))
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
