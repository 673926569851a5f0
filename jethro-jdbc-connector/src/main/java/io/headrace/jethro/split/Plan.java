package io.headrace.jethro.split;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one run's rows are divided. Split {@code i} takes the values above cut {@code i - 1} up to and including cut
 * {@code i}, and the outer splits are open, so any ascending cuts leave no gap and no overlap.
 *
 * @param id the same whenever the same run is planned alike
 * @param fingerprint of the settings that it was made for
 * @param window conditions that keep an incremental run to its new rows
 * @param bounds conditions from the bounding query
 * @param cuts SQL literals
 * @param ordered whether there is a split column
 * @param expectedRows in all ranges when the plan was made; zero if not counted
 * @param watermark what a later incremental run starts from, if this one succeeds
 * @param sent the hashes of rows in the window that earlier runs sent
 */
public record Plan(
        String id,
        String fingerprint,
        List<String> window,
        List<String> bounds,
        List<String> cuts,
        boolean ordered,
        long expectedRows,
        @Nullable Watermark watermark,
        String sent) {
    /** The split of rows whose split column is NULL. Where NULLs sort in Jethro is unknown, so they get their own. */
    static final String NULLS = "nulls";

    /** Whether it was made for these settings and, if it is incremental, for this database. */
    public boolean fits(ImportSettings settings) {
        SeenRows seen = watermark == null ? null : watermark.seen();
        return fingerprint.equals(settings.fingerprint())
                && (seen == null || seen.database().equals(settings.source().id()));
    }

    public List<String> splits() {
        return Stream.concat(
                        IntStream.rangeClosed(0, cuts.size()).mapToObj(Integer::toString),
                        ordered ? Stream.of(NULLS) : Stream.empty())
                .toList();
    }

    /** The same rows as one split, which one statement reads. */
    public Plan undivided() {
        return new Plan(
                StableId.of(id, "undivided"),
                fingerprint,
                window,
                bounds,
                List.of(),
                false,
                expectedRows,
                watermark,
                sent);
    }

    public long expectedRows(String split) {
        return split.equals(NULLS) ? 0 : expectedRows / (cuts.size() + 1);
    }

    List<String> conditions(String split, String column) {
        if (split.equals(NULLS)) {
            return List.of(column + " IS NULL");
        }
        int index = Integer.parseInt(split);
        List<String> conditions = new ArrayList<>(bounds);
        if (index > 0) {
            conditions.add(column + " > " + cuts.get(index - 1));
        }
        conditions.add(index < cuts.size() ? column + " <= " + cuts.get(index) : column + " IS NOT NULL");
        return conditions;
    }
}
