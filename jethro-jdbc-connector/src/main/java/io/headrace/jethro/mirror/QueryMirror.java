package io.headrace.jethro.mirror;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Phase;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.DatabaseException;
import io.headrace.jethro.database.TableFiles;
import io.headrace.jethro.output.OutputSettings;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Planner;
import io.headrace.jethro.split.Ranges;
import io.headrace.jethro.sql.SqlText;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.KeyedStream;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.Operation;
import io.headrace.mirror.Output;
import io.headrace.mirror.TableRead;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.offsets.OffsetFormat;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.RowKey;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the topic equal to the query, one run at a time. A run that is cut short reads everything again, and the ledger
 * keeps it from sending any row twice.
 */
public final class QueryMirror {
    private static final Logger LOG = LoggerFactory.getLogger(QueryMirror.class);
    private static final Map<String, String> KEY_OFFSET = Map.of("state", "key");
    private static final String COLUMNS = "columns";

    private final ImportSettings importing;
    private final OutputSettings settings;
    private final Database database;
    private final JobContext context;
    private final Mirror mirror;
    private final HashedBuckets layout;
    private final Output output;
    private final MirrorWriter writer;
    private final DeletionGuard guard;
    private final long scope;
    private String signature;
    private boolean unfinished;

    /** That of the latest run, which is over only once its records are made. */
    private volatile @Nullable MirroredQuery latest;

    /** @param defaults the connector's parameters */
    public QueryMirror(
            MirrorSettings mirroring,
            ImportSettings importing,
            OutputSettings settings,
            Parameters defaults,
            Database database,
            Jobs jobs) {
        this.importing = importing;
        this.settings = settings;
        this.database = database;
        context = jobs.context();
        mirror = Mirror.register(
                jobs,
                Map.of(),
                (to, key, row, headers) -> query().format().record(to.topic(), key, row.value(), row.bytes()));
        layout = HashedBuckets.undivided(settings.referenceName(), 0, 1);
        output = Output.of(new QueryStream(), settings.topic());
        writer = mirror.writer(layout, List.of(output), Map.of());
        guard = new DeletionGuard(context, mirroring.releasedUntil());
        scope = Fingerprint.of(
                importing.query().sql().text(),
                importing.boundingQuery().map(SqlText::text).orElse(""),
                defaults.toText());
        signature = String.valueOf(
                OffsetFormat.readable(context.storedOffset(KEY_OFFSET)).getOrDefault(COLUMNS, ""));
    }

    /** Returns once every change is emitted, with the number of rows that each split read. */
    public Map<String, Long> run(Planner planner) throws InterruptedException {
        if (unfinished) {
            // A failed run may have left records of another schema waiting.
            mirror.awaitSent();
        }
        unfinished = true;
        MirroredQuery query = MirroredQuery.of(planner.query(), importing, settings, database.dialect());
        requireSameKey(query.key().signature()
                + settings.entity()
                        .map(entity -> " of " + entity.table() + " " + settings.connectionId())
                        .orElse(" in " + settings.precision()));
        latest = query;
        if (writer.ledger().bytes() == 0) {
            requireWithinLimit(planner.recount());
        }
        Map<String, Long> rows = compareWhole(planner);
        mirror.awaitSent();
        unfinished = false;
        return rows;
    }

    private Map<String, Long> compareWhole(Planner planner) {
        // Keys are hashed into buckets, so any one of them is a fair sample of the last run's rows.
        List<RowKey> sample = writer.ledger()
                .page(layout.slots().get(0))
                .entries()
                .map(entry -> entry.id().key())
                .toList();
        Map<String, String> statements = Ranges.of(planner, importing, query().splitValuesOf(sample));
        try {
            return database.retrying(() -> compare(planner, statements));
        } catch (DatabaseException e) {
            if (e.kind() != DatabaseException.Kind.SNAPSHOT_LOST) {
                throw e;
            }
            LOG.warn("One statement reads all rows again. {}", e.getMessage());
            return database.retrying(() -> compare(planner, Ranges.undivided(planner)));
        }
    }

    /** Only a read without a break is evidence that a row is gone, so a lost connection starts it over. */
    private Map<String, Long> compare(Planner planner, Map<String, String> statements) {
        TableRead read = new TableRead(writer, layout, output);
        Operation ifNew = read.rowsBefore() == 0 ? Operation.SNAPSHOT : Operation.CREATE;
        Map<String, Long> rows = new ConcurrentSkipListMap<>();
        AtomicLong done = new AtomicLong();
        Workers.Group splits = new Workers(context.executor("split"), statements.size()).newGroup();
        context.metrics().phase(Phase.RECONCILING);
        context.metrics().gauge(Metric.ITEMS_DONE, done::get);
        LongConsumer onProgress = more -> {
            requireWithinLimit(done.addAndGet(more));
            if (splits.hasFailed()) {
                throw new CancellationException("Another split has failed");
            }
        };
        boolean divided = statements.size() > 1;
        Optional<TableFiles> files = divided ? TableFiles.of(planner.query().select(), database) : Optional.empty();
        try (Database.Snapshot snapshot = divided ? database.snapshot() : Database.Snapshot.NONE) {
            if (divided && snapshot.id().isEmpty()) {
                query().requireNoSnapshotIsNeeded(importing);
            }
            statements.forEach((split, sql) -> splits.start(() -> rows.put(
                    split,
                    database.stream(sql, snapshot.id(), cursor -> query().compare(cursor, read, ifNew, onProgress)))));
            splits.await();
        }
        files.ifPresent(TableFiles::requireUnchanged);
        context.metrics().set(Metric.ITEMS_EXPECTED, (double) done.get());
        List<Entry> missing = read.finish(parent -> true, scope);
        List<EntryId> gone = guard.pass(writer, missing, read.rowsBefore(), () -> DeletionGuard.Others.NONE);
        writer.remove(gone, Operation.GONE, id -> true);
        guard.report(output.name(), missing.size() - gone.size());
        return rows;
    }

    private void requireWithinLimit(long rows) {
        long most = query().key().mostRows();
        if (rows > most) {
            throw new ConnectException(String.format(
                    Locale.ROOT,
                    "The query gives over %,d rows, which is the most that a mirror with this key can keep track of. Divide it among several connectors, or use incremental.column.",
                    most));
        }
    }

    private void requireSameKey(String present) throws InterruptedException {
        if (!signature.equals(present)
                && !signature.isEmpty()
                && writer.ledger().bytes() > 0) {
            throw new ConnectException(
                    "The mirror's key was (" + signature + ") and is now (" + present
                            + "), so the rows in the topic cannot be matched. Restore it; or delete the topic and the connector's offsets, and start over.");
        }
        if (!signature.equals(present)) {
            signature = present;
            context.emit(IngestionResult.under(KEY_OFFSET)
                    .independent()
                    .reaching(OffsetFormat.versioned(Map.of(COLUMNS, present))));
        }
    }

    private MirroredQuery query() {
        return requireNonNull(latest);
    }

    private final class QueryStream implements KeyedStream {
        @Override
        public String name() {
            return settings.referenceName();
        }

        /** The schema is known only in a run, so it counts in each row's hash. */
        @Override
        public int shape() {
            return 0;
        }

        @Override
        public Struct key(long ownerId, RowKey key) {
            return query().format().key(query().key().cellsOf(key));
        }
    }
}
