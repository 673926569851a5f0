package io.headrace.jethro.split;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.SettingErrors;
import io.headrace.jethro.split.SeenRows.Range;
import io.headrace.jethro.sql.Select;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a query's rows with those seen before, to find which must be read. The newest rows are compared by their
 * hashes, and older ranges by their counts. It all happens before the rows are read, so a row that commits in between
 * may be sent twice, but is never taken as sent.
 */
final class IncrementSurvey {
    static final int HASHED_ROWS = 1000;

    /** So many rows below the hashed ones are counted at every run. */
    private static final int RECENT_ROWS = 100_000;

    /**
     * @param wanted conditions, of which a row to be read meets at least one
     * @param highest as in {@link Watermark}
     */
    record Findings(
            List<String> wanted, SeenRows seen, @Nullable String highest) {}

    private record HashedRow(String hash, @Nullable Object value) {}

    private final Database database;
    private final DescribedQuery query;
    private final Select rows;
    private final String column;
    private final int columnAt;

    IncrementSurvey(Database database, DescribedQuery query, List<String> scope) {
        this.database = database;
        this.query = query;
        DescribedQuery.NamedColumn incremental = query.incrementalColumn().orElseThrow();
        column = incremental.expression();
        columnAt = incremental.output().orElse(query.columns().size());
        rows = query.select().where(scope);
    }

    Findings since(SeenRows before, boolean checkAll, Instant now) {
        List<String> wanted = new ArrayList<>();
        List<Range> ranges = recounted(before.ranges(), checkAll, wanted);

        String floor = upperEnd(ranges, ranges.size());
        Optional<Object> surplus = fromTop(rows.where(between(floor, null)), HASHED_ROWS);
        if (surplus.isPresent()) {
            String raised = SettingErrors.attribute(
                    ImportSettings.INCREMENTAL_COLUMN, () -> database.dialect().require(surplus.get()));
            ranges.addAll(divided(floor, raised));
            wanted.add(between(floor, raised));
            floor = raised;
        }

        var sent = new RowHashes(query, before.hashes());
        List<HashedRow> newest = hashed(between(floor, null), sent);
        unsent(newest, sent, between(floor, null)).ifPresent(wanted::add);
        String highest =
                newest.isEmpty() ? floor : literal(newest.get(0).value()).orElse(null);

        String isNull = column + " IS NULL";
        long nulls = checkAll || before.nulls() <= RECENT_ROWS ? count(isNull) : before.nulls();
        List<HashedRow> valueless = nulls > 0 && nulls <= HASHED_ROWS ? hashed(isNull, sent) : List.of();
        if (nulls > Math.max(before.nulls(), HASHED_ROWS)
                || valueless.stream().anyMatch(row -> !sent.wasSent(row.hash()))) {
            wanted.add(isNull);
        }

        String hashes = Stream.concat(newest.stream(), valueless.stream())
                .map(HashedRow::hash)
                .sorted()
                .collect(joining());
        var seen = new SeenRows(
                before.database(), SeenRows.bounded(ranges), nulls, hashes, checkAll ? now : before.checked());
        return new Findings(wanted, seen, highest);
    }

    /** The ranges with today's counts. One that has grown is wanted whole, and divided so that less repeats next time. */
    private List<Range> recounted(List<Range> stored, boolean all, List<String> wanted) {
        int first = stored.size();
        for (long newer = 0; first > 0 && (all || newer < RECENT_ROWS); first--) {
            newer += stored.get(first - 1).rows();
        }
        List<Range> ranges = new ArrayList<>(stored.subList(0, first));
        List<String> ends = stored.stream().skip(first).map(Range::upTo).toList();
        List<Range> counted = counted(upperEnd(stored, first), ends);
        for (int i = first; i < stored.size(); i++) {
            Range range = counted.get(i - first);
            if (range.rows() > stored.get(i).rows()) {
                wanted.add(between(upperEnd(stored, i), range.upTo()));
                ranges.addAll(divided(upperEnd(stored, i), range.upTo()));
            } else {
                ranges.add(range);
            }
        }
        return ranges;
    }

    /** Ranges that double in size from the top down. */
    private List<Range> divided(@Nullable String above, String upTo) {
        List<String> ends = new ArrayList<>(List.of(upTo));
        for (long size = HASHED_ROWS; ; size *= 2) {
            Select lower = rows.where(between(above, null)).where(column + " < " + ends.get(0));
            Optional<String> end = fromTop(lower, size).flatMap(this::literal);
            if (end.isEmpty()) {
                return counted(above, ends);
            }
            ends.add(0, end.get());
        }
    }

    /** Counts neighbouring ranges in one statement. */
    private List<Range> counted(@Nullable String above, List<String> ends) {
        if (ends.isEmpty()) {
            return List.of();
        }
        String[] counts = IntStream.range(0, ends.size())
                .mapToObj(i ->
                        "COUNT(CASE WHEN " + between(i == 0 ? above : ends.get(i - 1), ends.get(i)) + " THEN 1 END)")
                .toArray(String[]::new);
        List<Long> found =
                numbers(rows.where(between(above, ends.get(ends.size() - 1))).selecting(counts));
        return IntStream.range(0, ends.size())
                .mapToObj(i -> new Range(ends.get(i), found.get(i)))
                .toList();
    }

    /** The highest first. One more than {@link #HASHED_ROWS} shows that rows have come since they were counted. */
    private List<HashedRow> hashed(String condition, RowHashes hashes) {
        String sql = hashes.selectedIn(rows.where(condition)).page((columnAt + 1) + " DESC", HASHED_ROWS + 1, 0);
        return database.retrying(() -> database.stream(sql, cursor -> {
            List<HashedRow> found = new ArrayList<>();
            for (var row = cursor.next(); row != null; row = cursor.next()) {
                found.add(new HashedRow(hashes.of(row), row[columnAt]));
            }
            return found;
        }));
    }

    /**
     * A condition for the new ones among the newest rows. It names their values, to leave a row that commits meanwhile to
     * the next run. If the literals do not find all those rows, it takes the whole stretch.
     */
    private Optional<String> unsent(List<HashedRow> newest, RowHashes sent, String stretch) {
        if (newest.size() > HASHED_ROWS) {
            return Optional.of(stretch);
        }
        Set<Optional<String>> values = new LinkedHashSet<>();
        for (HashedRow row : newest) {
            if (!sent.wasSent(row.hash())) {
                values.add(literal(row.value()));
            }
        }
        if (values.isEmpty()) {
            return Optional.empty();
        }
        if (values.contains(Optional.<String>empty())) {
            return Optional.of(stretch);
        }
        String named = values.stream().flatMap(Optional::stream).collect(joining(", ", column + " IN (", ")"));
        long expected = newest.stream()
                .filter(row -> values.contains(literal(row.value())))
                .count();
        return Optional.of(count(named) == expected ? named : stretch);
    }

    private Optional<Object> fromTop(Select among, long skipped) {
        String sql = among.selecting(column + " AS headrace_cut").page("headrace_cut DESC", 1, skipped);
        return database.firstRows(sql, 1).stream().findFirst().map(row -> row.get(0));
    }

    long count(String condition) {
        return numbers(rows.where(condition).selecting("COUNT(*)")).get(0);
    }

    private List<Long> numbers(Select aggregates) {
        return database.firstRows(aggregates.sql(), 1).get(0).stream()
                .map(value -> ((Number) requireNonNull(value)).longValue())
                .toList();
    }

    private Optional<String> literal(@Nullable Object value) {
        return Optional.ofNullable(value).flatMap(database.dialect()::boundary);
    }

    private String between(@Nullable String above, @Nullable String upTo) {
        if (upTo == null) {
            return column + (above == null ? " IS NOT NULL" : " > " + above);
        }
        return (above == null ? "" : column + " > " + above + " AND ") + column + " <= " + upTo;
    }

    /** Where the first {@code count} ranges end. */
    private static @Nullable String upperEnd(List<Range> ranges, int count) {
        return count == 0 ? null : ranges.get(count - 1).upTo();
    }
}
