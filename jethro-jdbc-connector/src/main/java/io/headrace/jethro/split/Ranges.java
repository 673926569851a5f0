package io.headrace.jethro.split;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** Divides a whole query into statements that can be read side by side, in any order and without resuming. */
public final class Ranges {
    private Ranges() {}

    /** Whether the settings ask for more than one statement. */
    public static boolean divide(ImportSettings settings) {
        return settings.splits() > 1 || settings.boundingQuery().isPresent();
    }

    /** The same rows in one statement, which needs no shared snapshot. */
    public static Map<String, String> undivided(Planner planner) {
        return Map.of("0", planner.query().within(planner.bounds()).inOwnOrder());
    }

    /** By the names of their splits. */
    public static Map<String, String> of(Planner planner, ImportSettings settings) {
        DescribedQuery query = planner.query();
        if (!divide(settings)) {
            return undivided(planner);
        }
        Plan plan = planner.plan("", null, Instant.EPOCH);
        String column = query.splitColumn().orElseThrow().expression();
        Map<String, String> statements = new LinkedHashMap<>();
        plan.splits()
                .forEach(split -> statements.put(
                        split,
                        query.select().where(plan.conditions(split, column)).sql()));
        return statements;
    }
}
