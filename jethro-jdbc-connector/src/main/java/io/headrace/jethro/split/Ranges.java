package io.headrace.jethro.split;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Divides a whole query into statements that can be read side by side, in any order and without resuming. */
public final class Ranges {
    private static final int SAMPLE_PER_SPLIT = 20;

    private Ranges() {}

    /** Whether the settings ask for more than one statement. */
    public static boolean divide(ImportSettings settings) {
        return settings.splits() > 1 || settings.boundingQuery().isPresent();
    }

    /** The same rows in one statement, which needs no shared snapshot. */
    public static Map<String, String> undivided(Planner planner) {
        return Map.of("0", planner.query().within(planner.bounds()).inOwnOrder());
    }

    /**
     * By the names of their splits.
     *
     * @param sample values of the split column. If there are enough to cut by, the database need not count and sort
     */
    public static Map<String, String> of(Planner planner, ImportSettings settings, List<Long> sample) {
        DescribedQuery query = planner.query();
        if (!divide(settings)) {
            return undivided(planner);
        }
        Plan plan = sample.size() >= SAMPLE_PER_SPLIT * settings.splits()
                ? planner.planFrom(sample)
                : planner.plan("", null, Instant.EPOCH);
        String column = query.splitColumn().orElseThrow().expression();
        Map<String, String> statements = new LinkedHashMap<>();
        plan.splits()
                .forEach(split -> statements.put(
                        split,
                        query.select().where(plan.conditions(split, column)).sql()));
        return statements;
    }
}
