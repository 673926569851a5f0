package io.headrace.jethro.run;

import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.ResultColumn;
import io.headrace.jethro.lineage.Lineage;
import io.headrace.jethro.lineage.LineageTracer;
import io.headrace.jethro.mirror.QueryMirror;
import io.headrace.jethro.output.RecordFormat;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.Planner;
import io.headrace.jethro.sql.Select;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.errors.ConnectException;

/** The import step of a run: stores the plan, then waits until the {@link SplitJob}s of all tasks have read it. */
record ImportStep(
        RunSettings settings,
        Database database,
        RunStore runs,
        SplitStateExchange exchange,
        RunReporter reporter,
        Optional<QueryMirror> mirror) {
    /** Returns once Kafka has every row. If a split fails, it throws once all the others have ended too. */
    void read(ImportSettings importing) throws InterruptedException {
        Run run = runs.current();
        var planner = new Planner(importing, run.parameters(), database);
        RecordFormat format = RecordFormat.of(settings.output(), planner.query().columns());
        Lineage lineage = LineageTracer.trace(
                importing.query().sql().bind(run.parameters(), database.dialect()),
                planner.query().columns(),
                format.fieldNames(),
                table -> ResultColumn.labels(database.columnsOf(
                        Select.allOf(table, database.dialect()).probe())));
        if (mirror.isPresent()) {
            reporter.lineageKnown(run.with(new Run.Import(null, lineage, Map.of())));
            runs.write(run.with(new Run.Import(null, lineage, mirror.get().run(planner))));
            return;
        }
        Plan plan = run.imported().plan();
        if (plan == null || !plan.fingerprint().equals(importing.fingerprint())) {
            plan = planner.plan(run.id(), run.watermark());
            runs.write(run.with(new Run.Import(plan, null, Map.of())));
        }
        reporter.lineageKnown(run.with(new Run.Import(plan, lineage, Map.of())));

        Map<String, SplitState> splits = awaitSplits(plan, run.identity().attempt());
        Map<String, Long> rows = new LinkedHashMap<>();
        splits.forEach((name, split) -> rows.put(name, split.position().rows()));
        runs.write(run.with(new Run.Import(plan, lineage, rows)));
        splits.forEach((name, split) -> {
            if (!split.position().finished()) {
                throw new ConnectException("Split " + name + " failed: " + split.failure());
            }
        });
    }

    /** Refuses a post-run query that could destroy rows which were loaded during the run, and so never read. */
    void recount(ImportSettings importing) {
        Run run = runs.current();
        long now = new Planner(importing, run.parameters(), database).recount();
        if (now != run.totalRows()) {
            throw new ConnectException(ActionSettings.AFTER + " was not run: " + run.totalRows()
                    + " rows were read, but the query now gives "
                    + now + ". Set trigger.id to a new value to import again. If the command destroys nothing, set "
                    + ActionSettings.RECOUNT + " to false.");
        }
    }

    private Map<String, SplitState> awaitSplits(Plan plan, int attempt) throws InterruptedException {
        Map<String, SplitState> ended = new LinkedHashMap<>();
        for (String split : plan.splits()) {
            ended.put(split, exchange.awaitSplit(split, state -> state.hasEnded(plan, attempt)));
        }
        return ended;
    }
}
