package io.headrace.jethro.run;

import io.headrace.ingest.Trigger;
import io.headrace.ingest.TriggerFunction;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Planner;
import io.headrace.jethro.split.SeenRows;
import io.headrace.jethro.split.Watermark;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Asks for a run when rows have appeared at or below the watermark. They may not change what the user's trigger looks
 * at, such as the highest id.
 */
final class LateRowTrigger implements TriggerFunction {
    private final ImportSettings importing;
    private final Database database;
    private final Supplier<Optional<Run>> latestRun;
    private final InstantSource clock;
    private Instant checkedAll = Instant.EPOCH;

    LateRowTrigger(
            ImportSettings importing, Database database, Supplier<Optional<Run>> latestRun, InstantSource clock) {
        this.importing = importing;
        this.database = database;
        this.latestRun = latestRun;
        this.clock = clock;
    }

    @Override
    public Optional<Trigger> check() {
        return latestRun
                .get()
                .filter(run -> run.step() == Run.Step.ENDED && !run.failed() && hasLateRows(run))
                .map(run -> new Trigger("late-rows-after-" + run.id(), run.parameters(), NameFilter.ALL));
    }

    private boolean hasLateRows(Run run) {
        Watermark watermark = run.watermark();
        SeenRows seen = watermark == null ? null : watermark.seen();
        if (watermark == null || seen == null) {
            return false;
        }
        Instant now = clock.instant();
        boolean all = seen.isCheckDue(seen.checked(), now) && seen.isCheckDue(checkedAll, now);
        boolean late;
        try {
            late = new Planner(importing, run.parameters(), database).changedBelow(watermark, all);
        } catch (InvalidSetting betweenRuns) {
            // The table may exist only during a run, or the query may have changed. A run reports a true mistake.
            return false;
        }
        if (all && !late) {
            checkedAll = now;
        }
        return late;
    }
}
