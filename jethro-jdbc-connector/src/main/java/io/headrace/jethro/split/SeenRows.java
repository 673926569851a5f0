package io.headrace.jethro.split;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A summary of the rows that have been sent, by which a later run finds those that came late.
 *
 * @param database the id of the database that they came from
 * @param ranges of the incremental column, ascending and without gaps; the first is open below
 * @param nulls how many rows have no value
 * @param hashes of the rows above the last range, and of those with no value while they are few
 * @param checked when all ranges were last counted
 */
public record SeenRows(String database, List<Range> ranges, long nulls, String hashes, Instant checked) {
    private static final int MOST_RANGES = 48;
    private static final int CHARACTERS_PER_RANGE = 70;
    private static final long ROWS_PER_MINUTE_BETWEEN_CHECKS = 1_000_000;

    /** The rows above the previous range, up to and including the SQL literal {@code upTo}. */
    public record Range(String upTo, long rows) {}

    /** Whether it is time to count all ranges again. The larger the table, the rarer that is. */
    public boolean isCheckDue(Instant lastCheck, Instant now) {
        long rows = nulls + ranges.stream().mapToLong(Range::rows).sum();
        return Duration.between(lastCheck, now).abs().toMinutes() > rows / ROWS_PER_MINUTE_BETWEEN_CHECKS;
    }

    int storedSize() {
        return hashes.length() + ranges.size() * CHARACTERS_PER_RANGE;
    }

    /** Joins the neighbours that are smallest for their age, so that recent ranges stay cheap to send again. */
    static List<Range> bounded(List<Range> ranges) {
        List<Range> joined = new ArrayList<>(ranges);
        while (joined.size() > MOST_RANGES) {
            int best = 1;
            double smallest = Double.MAX_VALUE;
            double newerRows = IncrementSurvey.HASHED_ROWS;
            for (int i = joined.size() - 1; i > 0; i--) {
                double share = (joined.get(i - 1).rows() + joined.get(i).rows()) / newerRows;
                if (share <= smallest) {
                    smallest = share;
                    best = i;
                }
                newerRows += (double) joined.get(i).rows();
            }
            Range upper = joined.remove(best);
            joined.set(best - 1, new Range(upper.upTo(), joined.get(best - 1).rows() + upper.rows()));
        }
        return joined;
    }
}
