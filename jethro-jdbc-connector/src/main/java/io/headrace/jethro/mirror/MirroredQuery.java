package io.headrace.jethro.mirror;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jethro.database.Cursor;
import io.headrace.jethro.output.KeyedFormat;
import io.headrace.jethro.output.OutputSettings;
import io.headrace.jethro.output.RecordFormat;
import io.headrace.jethro.split.DescribedQuery;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Ranges;
import io.headrace.jethro.split.RowDigest;
import io.headrace.jethro.sql.SqlDialect;
import io.headrace.mirror.Operation;
import io.headrace.mirror.TableRead;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.kafka.connect.errors.DataException;

/** One run's query, checked for what a mirror needs of it. */
public final class MirroredQuery {
    private final DescribedQuery query;
    private final KeyedFormat format;
    private final KeyColumns key;
    private final int schema;

    private MirroredQuery(DescribedQuery query, OutputSettings output) {
        this.query = query;
        format = (KeyedFormat) RecordFormat.of(output, query.columns());
        key = new KeyColumns(format.keyColumns(), query.columns());
        schema = Fingerprint.of(format.valueSchema(), output.referenceName(), output.connectionId());
    }

    /** Throws {@link InvalidSetting} if the query cannot be mirrored. */
    public static MirroredQuery of(
            DescribedQuery query, ImportSettings importing, OutputSettings output, SqlDialect dialect) {
        MirroredQuery mirrored = new MirroredQuery(query, output);
        if (importing.boundingQuery().isPresent() && !mirrored.splitsByKey()) {
            throw new InvalidSetting(
                    ImportSettings.BOUNDING_QUERY,
                    "A row whose value passes a bound during a run would get a tombstone. Remove it, or split by a key column.");
        }
        if (dialect != SqlDialect.POSTGRESQL) {
            mirrored.requireNoSnapshotIsNeeded(importing);
        }
        return mirrored;
    }

    void requireNoSnapshotIsNeeded(ImportSettings importing) {
        if (Ranges.divide(importing) && !splitsByKey()) {
            throw new InvalidSetting(
                    "split.by",
                    "This database's splits share no snapshot, so a row whose value changes could be missed and get a tombstone. Split by a key column, or read with one split.");
        }
    }

    private boolean splitsByKey() {
        return query.splitOutput().stream().anyMatch(key::includes);
    }

    /** The split column's values in these keys, where the keys tell them. */
    List<Long> splitValuesOf(List<RowKey> keys) {
        return query.splitOutput().stream()
                .boxed()
                .flatMap(position -> key.integersAt(position, keys).stream())
                .toList();
    }

    KeyedFormat format() {
        return format;
    }

    KeyColumns key() {
        return key;
    }

    /**
     * Gives a result's rows to the read, and counts them.
     *
     * @param onProgress takes a number of further rows, and may throw to end the read
     */
    long compare(Cursor cursor, TableRead read, Operation ifNew, LongConsumer onProgress) throws SQLException {
        query.requireSameColumns(cursor.columns());
        long rows = 0;
        for (var cells = cursor.next(); cells != null; cells = cursor.next()) {
            RowKey id = key.of(cells);
            // Every row differs once the records' schema does.
            int hash = Long.hashCode(RowDigest.of(cells, cells.length)) ^ schema;
            if (!read.seeUnchanged(id, hash, TableRead.NO_PARENT)
                    && !read.see(
                            new Row(id, format.value(cells), hash, format.sizeOf(cells)), TableRead.NO_PARENT, ifNew)) {
                throw new DataException("The key " + key.describe(id) + " belongs to more than one row. Choose "
                        + OutputSettings.KEY_COLUMNS + " that identify a row, or make the query give each once.");
            }
            if (++rows % 1000 == 0) {
                onProgress.accept(1000);
            }
        }
        onProgress.accept(rows % 1000);
        return rows;
    }
}
