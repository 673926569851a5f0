package io.headrace.jethro.run;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.jethro.database.Database;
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
    private final Journal journal;
    private final Announcer announcer;
    private final Commands commands;
    private final Importer importer;
    private final Progress progress;

    Coordinator(RunSettings settings, Database database, Noticeboard board, Progress progress, JobContext context) {
        this.settings = settings;
        this.progress = progress;
        journal = new Journal(context, board);
        announcer = new Announcer(settings, context);
        commands = new Commands(settings.actions(), database, journal);
        importer = new Importer(settings, database, journal, board, announcer);
    }

    static String describe(RuntimeException failure) {
        String message = Objects.toString(failure.getMessage(), failure.toString());
        return message.substring(0, Math.min(message.length(), LONGEST_FAILURE));
    }

    @Override
    public void run(IngestionRequest request, JobContext context) throws InterruptedException {
        Firing firing = request.firing();
        Run last = journal.latest().orElse(null);
        if (last != null) {
            boolean same = last.identity().firing().equals(firing.id());
            settle(last, same, request);
            if (same || firing instanceof Firing.Start) {
                return;
            }
        }
        Watermark watermark = journal.latest().map(Run::watermark).orElse(null);
        carryOut(Run.begin(settings.connector(), request, watermark), false);
    }

    /** An interrupted run is finished before any other starts. A failed one is tried again, unless a new trigger id gives it up. */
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
        journal.note(run, Optional.of(announcer.started(run, resumed)));
        try {
            while (journal.run().step() != Step.REPORT) {
                advance();
            }
        } catch (CancellationException stopped) {
            throw stopped;
        } catch (RuntimeException e) {
            Run current = journal.run();
            Run failed = current.failed() ? current : failing(current, e);
            journal.write(failed, announcer.ended(failed));
            Run.Failure first = current.failure();
            String earlier = first == null ? "" : " The run had failed: " + first.message();
            throw new ConnectException(describe(e) + earlier, e);
        } finally {
            progress.acting(false);
        }
        Run ended = journal.run();
        journal.write(ended.ended(), announcer.ended(ended));
        Run.Failure failure = ended.failure();
        if (failure != null) {
            throw finalFailure(failure);
        }
    }

    private void advance() throws InterruptedException {
        Step step = journal.run().step();
        ActionSettings actions = settings.actions();
        Optional<ImportSettings> importing = settings.importing();
        progress.acting(step != Step.READ);
        try {
            switch (step) {
                case ACTION -> commands.perform(ActionSettings.BEFORE, actions.before(), () -> {}, Step.READ);
                case READ -> {
                    if (importing.isPresent()) {
                        importer.read(importing.get());
                    }
                    journal.write(journal.run().at(Step.AFTER_SUCCESS));
                }
                case AFTER_SUCCESS ->
                    commands.perform(
                            ActionSettings.AFTER,
                            actions.afterSuccess(),
                            () -> importing.filter(all -> actions.recount()).ifPresent(importer::recount),
                            Step.REPORT);
                case AFTER_FAILURE ->
                    commands.perform(ActionSettings.AFTER, actions.afterFailure(), () -> {}, Step.REPORT);
                case REPORT, ENDED -> throw new IllegalStateException("Nothing follows " + step);
            }
        } catch (CancellationException | Commands.InDoubt e) {
            throw e;
        } catch (RuntimeException e) {
            if (step == Step.AFTER_SUCCESS
                    || step == Step.AFTER_FAILURE
                    || actions.afterFailure().isEmpty()) {
                throw e;
            }
            journal.write(failing(journal.run(), e).at(Step.AFTER_FAILURE));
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
