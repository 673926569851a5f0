package io.headrace.jethro.run;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.mirror.QueryMirror;
import io.headrace.jethro.run.Run.Step;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Watermark;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each firing through one run: action, import, post-run query. Every step is stored, so a restart goes on from it. */
final class Coordinator implements BatchJob {
    private static final Logger LOG = LoggerFactory.getLogger(Coordinator.class);
    private static final int LONGEST_FAILURE = 4000;

    private final RunSettings settings;
    private final RunStore runs;
    private final RunReporter reporter;
    private final CommandRunner commands;
    private final ImportStep importStep;
    private final SplitMetrics metrics;

    Coordinator(
            RunSettings settings,
            Database database,
            SplitStateExchange exchange,
            SplitMetrics metrics,
            JobContext context,
            Optional<QueryMirror> mirror) {
        this.settings = settings;
        this.metrics = metrics;
        runs = new RunStore(context, exchange);
        reporter = new RunReporter(settings, context);
        commands = new CommandRunner(settings.actions(), database, runs);
        importStep = new ImportStep(settings, database, runs, exchange, reporter, mirror);
    }

    static String describe(RuntimeException failure) {
        String message = Objects.toString(failure.getMessage(), failure.toString());
        return message.substring(0, Math.min(message.length(), LONGEST_FAILURE));
    }

    @Override
    public void run(IngestionRequest request, JobContext context) throws InterruptedException {
        Firing firing = request.firing();
        Run last = runs.latest().orElse(null);
        if (last != null) {
            boolean same = last.identity().firing().equals(firing.id());
            settle(last, same, request);
            if (same || firing instanceof Firing.Start) {
                return;
            }
        }
        Watermark watermark = runs.latest().map(Run::watermark).orElse(null);
        carryOut(Run.begin(settings.connector(), request, watermark), false);
    }

    /**
     * Deals with the previous run. An interrupted one is finished first. A failed one is tried again, unless {@code
     * trigger.id} has changed since.
     */
    private void settle(Run last, boolean sameFiring, IngestionRequest request) throws InterruptedException {
        boolean inDoubt = last.pendingCommand() != null;
        Run.Failure failure = last.failure();
        if (failure == null) {
            if (last.step() != Step.ENDED) {
                carryOut(last, true);
            }
        } else if (!inDoubt && !failure.triggerId().equals(settings.triggerId())) {
            LOG.warn("Run {} failed, and is given up for a newer one", last.id());
        } else if (last.step() == Step.ENDED) {
            throw finalFailure(failure);
        } else if (last.step() == Step.AFTER_FAILURE || last.step() == Step.REPORT) {
            carryOut(last, true);
        } else {
            carryOut(last.retried(sameFiring ? request.parameters() : last.parameters()), true);
        }
    }

    private void carryOut(Run run, boolean resumed) throws InterruptedException {
        runs.advance(run, Optional.of(reporter.started(run, resumed)));
        try {
            while (runs.current().step() != Step.REPORT) {
                advance();
            }
        } catch (CancellationException stopped) {
            throw stopped;
        } catch (RuntimeException e) {
            Run current = runs.current();
            Run failed = current.failed() ? current : failing(current, e);
            runs.write(failed, reporter.ended(failed));
            Run.Failure first = current.failure();
            String earlier = first == null ? "" : " The run had failed: " + first.message();
            throw new ConnectException(describe(e) + earlier, e);
        } finally {
            metrics.acting(false);
        }
        Run ended = runs.current();
        runs.write(ended.ended(), reporter.ended(ended));
        Run.Failure failure = ended.failure();
        if (failure != null) {
            throw finalFailure(failure);
        }
    }

    private void advance() throws InterruptedException {
        Step step = runs.current().step();
        ActionSettings actions = settings.actions();
        Optional<ImportSettings> importing = settings.importing();
        metrics.acting(step != Step.READ);
        try {
            switch (step) {
                case ACTION -> commands.perform(ActionSettings.BEFORE, actions.before(), () -> {}, Step.READ);
                case READ -> {
                    if (importing.isPresent()) {
                        importStep.read(importing.get());
                    }
                    runs.write(runs.current().at(Step.AFTER_SUCCESS));
                }
                case AFTER_SUCCESS ->
                    commands.perform(
                            ActionSettings.AFTER,
                            actions.afterSuccess(),
                            () -> importing.filter(all -> actions.recount()).ifPresent(importStep::recount),
                            Step.REPORT);
                case AFTER_FAILURE ->
                    commands.perform(ActionSettings.AFTER, actions.afterFailure(), () -> {}, Step.REPORT);
                case REPORT, ENDED -> throw new IllegalStateException("Nothing follows " + step);
            }
        } catch (CancellationException | CommandRunner.InDoubt e) {
            throw e;
        } catch (RuntimeException e) {
            if (step == Step.AFTER_SUCCESS
                    || step == Step.AFTER_FAILURE
                    || actions.afterFailure().isEmpty()) {
                throw e;
            }
            runs.write(failing(runs.current(), e).at(Step.AFTER_FAILURE));
        }
    }

    private Run failing(Run run, RuntimeException cause) {
        return run.withFailure(describe(cause), settings.triggerId());
    }

    private static ConnectException finalFailure(Run.Failure failure) {
        return new ConnectException(failure.message() + " " + ActionSettings.AFTER + " has run for this failure, so the"
                + " run cannot resume. Mend the cause, and set trigger.id to a new value to start another.");
    }
}
