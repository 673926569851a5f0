package io.headrace.jethro.run;

import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.ResultColumn;
import io.headrace.jethro.database.TableFiles;
import io.headrace.jethro.lineage.Lineage;
import io.headrace.jethro.lineage.LineageTracer;
import io.headrace.jethro.mirror.QueryMirror;
import io.headrace.jethro.output.RecordFormat;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.Planner;
import io.headrace.jethro.split.SplitPosition;
import io.headrace.jethro.split.Tally;
import io.headrace.jethro.sql.Select;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The import step of a run: stores the plan, then waits until the {@link SplitJob}s of all tasks have read it. */
record ImportStep(
        RunSettings settings,
        Database database,
        RunStore runs,
        SplitStateExchange exchange,
        RunReporter reporter,
        Optional<QueryMirror> mirror) {
    private static final Logger LOG = LoggerFactory.getLogger(ImportStep.class);

    /** Returns once every row is emitted, which for an import is once Kafka has it. If a split fails, it throws once all the others have ended too. */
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
            runs.advance(run.with(new Run.Import(null, lineage, mirror.get().run(planner))), Optional.empty());
            return;
        }
        Plan plan = run.imported().plan();
        boolean isNew = plan == null || !plan.fits(importing);
        if (plan == null || isNew) {
            plan = planner.plan(run.id(), run.watermark(), runs.now());
        }
        boolean doubtful;
        boolean shared = isNew && plan.ordered();
        Optional<TableFiles> files = shared ? TableFiles.of(planner.query().select(), database) : Optional.empty();
        // A resumed run's snapshot ended with the coordinator that held it.
        try (Database.Snapshot snapshot = shared ? database.snapshot() : Database.Snapshot.NONE) {
            if (isNew) {
                runs.write(run.with(
                        new Run.Import(plan, null, Map.of(), null, snapshot.id().orElse(null))));
            }
            reporter.lineageKnown(run.with(new Run.Import(plan, lineage, Map.of())));
            doubtful = new SplitCheck(settings, database, planner.query(), plan)
                    .mayHaveMissedRows(readSplits(plan, lineage), files);
        }
        if (doubtful) {
            LOG.warn("The splits of run {} may have missed rows, so one statement reads all rows again", run.id());
            Plan undivided = plan.undivided();
            runs.write(run.with(new Run.Import(undivided, null, Map.of())));
            readSplits(undivided, lineage);
        }
    }

    /** Refuses a post-run query that could destroy rows or values which came during the run, and so were never read. */
    void recount(ImportSettings importing) {
        Run run = runs.current();
        var planner = new Planner(importing, run.parameters(), database);
        Tally now = Tally.read(database, planner.query(), planner.bounds(), List.of(), "", Optional.empty());
        if (!now.matches(new Tally(run.totalRows(), run.imported().digest()))) {
            String change = now.rows() == run.totalRows()
                    ? "rows have changed since they were read"
                    : run.totalRows() + " rows were read, but the query now gives " + now.rows();
            throw new ConnectException(ActionSettings.AFTER + " was not run: " + change
                    + ". Set trigger.id to a new value to import again. If the command destroys nothing, set "
                    + ActionSettings.RECOUNT + " to false.");
        }
    }

    private List<SplitPosition> readSplits(Plan plan, Lineage lineage) throws InterruptedException {
        Run run = runs.current();
        Map<String, SplitState> splits = awaitSplits(plan, run.identity().attempt());
        List<SplitPosition> positions =
                splits.values().stream().map(SplitState::position).toList();
        Map<String, Long> rows = new LinkedHashMap<>();
        splits.forEach((name, split) -> rows.put(name, split.position().rows()));
        runs.write(
                run.with(new Run.Import(plan, lineage, rows, Tally.of(positions).digest(), null)));
        splits.forEach((name, split) -> {
            if (!split.position().finished()) {
                throw new ConnectException("Split " + name + " failed: " + split.failure());
            }
        });
        return positions;
    }

    private Map<String, SplitState> awaitSplits(Plan plan, int attempt) throws InterruptedException {
        Map<String, SplitState> ended = new LinkedHashMap<>();
        for (String split : plan.splits()) {
            ended.put(split, exchange.awaitSplit(split, state -> state.hasEnded(plan, attempt)));
        }
        return ended;
    }
}
