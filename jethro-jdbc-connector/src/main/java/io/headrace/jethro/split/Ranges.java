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

    /** By the names of their splits. */
    public static Map<String, String> of(Planner planner, ImportSettings settings) {
        DescribedQuery query = planner.query();
        if (!divide(settings)) {
            return Map.of("0", query.select().inOwnOrder());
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
