package io.headrace.jethro.split;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.SettingErrors;
import io.headrace.jethro.sql.Select;
import io.headrace.jethro.sql.SqlText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Divides a run into splits of equally many rows. The database picks each cut from its own order, so no type needs
 * arithmetic, and neither skew nor a collation can lose a row.
 */
public final class Planner {
    /** How many values are fetched for each cut. The first that can be written as a safe literal is used. */
    private static final int CANDIDATES = 50;

    private final ImportSettings settings;
    private final Parameters parameters;
    private final Database database;
    private final DescribedQuery query;
    private final Optional<Increments> increments;

    public Planner(ImportSettings settings, Parameters parameters, Database database) {
        this.settings = settings;
        this.parameters = parameters;
        this.database = database;
        query = DescribedQuery.describe(settings, parameters, database);
        increments = query.incrementalColumn().map(column -> new Increments(settings, parameters, database, query));
    }

    public DescribedQuery query() {
        return query;
    }

    /** Whether rows at or below the watermark have changed. Without {@code checkAll}, only recent ones are looked at. */
    public boolean changedBelow(Watermark watermark, boolean checkAll) {
        return increments
                .filter(own -> own.fingerprint().equals(watermark.fingerprint())
                        && own.changedBelow(watermark, bounds(), checkAll))
                .isPresent();
    }

    /** The plan's watermark counts on rows that are visible now, so the splits must not read an earlier snapshot. */
    public Plan plan(String run, @Nullable Watermark earlier, Instant now) {
        List<String> bounds = bounds();
        Increments.Increment increment =
                increments.map(own -> own.next(bounds, earlier, now)).orElse(Increments.Increment.NONE);
        List<String> cuts = List.of();
        long rows = 0;
        if (query.splitColumn().isPresent()) {
            String column = query.splitColumn().get().expression();
            Select range =
                    query.select().where(increment.window()).where(bounds).where(column + " IS NOT NULL");
            rows = count(range);
            cuts = cuts(range, column, rows);
        }
        String fingerprint = settings.fingerprint();
        String id = StableId.of(run, fingerprint, increment.window(), bounds, cuts);
        Watermark reached = increment.reached();
        if (reached != null) {
            // Splits that were read before a crash count only if no row has come since.
            SeenRows seen = requireNonNull(reached.seen());
            id = StableId.of(id, reached.fingerprint(), seen.ranges(), seen.nulls(), seen.hashes());
        }
        return new Plan(
                id,
                fingerprint,
                increment.window(),
                bounds,
                cuts,
                query.splitColumn().isPresent(),
                rows,
                reached,
                increment.sent());
    }

    /** A plan of the whole query that cuts where this sample of the split column does. */
    Plan planFrom(List<Long> sample) {
        List<Long> sorted = sample.stream().sorted().toList();
        List<String> cuts = IntStream.range(1, settings.splits())
                .mapToObj(i -> sorted.get(sorted.size() * i / settings.splits()))
                .distinct()
                .map(database.dialect()::require)
                .toList();
        return new Plan("", settings.fingerprint(), List.of(), bounds(), cuts, true, 0, null, "");
    }

    /** The rows that a run would find if it started now. Bounds are taken afresh, so that new rows count. */
    public long recount() {
        return count(query.within(bounds()));
    }

    /** The conditions of the bounding query. A NULL or infinite end is open; two NULLs, as of an empty table, admit nothing. */
    public List<String> bounds() {
        if (settings.boundingQuery().isEmpty()) {
            return List.of();
        }
        SqlText bounding = settings.boundingQuery().get();
        String column = query.splitColumn().orElseThrow().expression();
        return SettingErrors.attribute(ImportSettings.BOUNDING_QUERY, () -> {
            var rows = database.firstRows(bounding.bind(parameters, database.dialect()), 2);
            if (rows.size() != 1 || rows.get(0).size() < 2) {
                throw new InvalidSetting(
                        ImportSettings.BOUNDING_QUERY,
                        "It must give one row of two columns, as SELECT MIN(id), MAX(id) FROM sales does.");
            }
            Object lowest = rows.get(0).get(0);
            Object highest = rows.get(0).get(1);
            if (lowest == null && highest == null) {
                return List.of("1 = 0");
            }
            List<String> bounds = new ArrayList<>();
            finite(lowest).ifPresent(literal -> bounds.add(column + " >= " + literal));
            finite(highest).ifPresent(literal -> bounds.add(column + " <= " + literal));
            database.columnsOf(query.select().where(bounds).probe());
            return bounds;
        });
    }

    private Optional<String> finite(@Nullable Object bound) {
        return Optional.ofNullable(bound)
                .filter(value -> !(value instanceof Number number) || Double.isFinite(number.doubleValue()))
                .map(database.dialect()::require);
    }

    private List<String> cuts(Select range, String column, long rows) {
        List<String> cuts = new ArrayList<>();
        int splits = (int) Math.min(settings.splits(), rows);
        for (int i = 1; i < splits; i++) {
            long step = rows * i / splits - rows * (i - 1) / splits;
            Select rest = cuts.isEmpty() ? range : range.where(column + " > " + cuts.get(cuts.size() - 1));
            String sql = rest.selecting(column + " AS headrace_cut").page("headrace_cut", CANDIDATES, step - 1);
            Optional<String> cut = database.firstRows(sql, CANDIDATES).stream()
                    // MySQL's zero date is read as NULL.
                    .flatMap(row -> Optional.ofNullable(row.get(0)).flatMap(database.dialect()::boundary).stream())
                    .findFirst();
            if (cut.isEmpty()) {
                break;
            }
            cuts.add(cut.get());
        }
        return cuts;
    }

    private long count(Select rows) {
        return ((Number) requireNonNull(value(rows.selecting("COUNT(*)")))).longValue();
    }

    private @Nullable Object value(Select aggregate) {
        return database.firstRows(aggregate.sql(), 1).get(0).get(0);
    }
}
