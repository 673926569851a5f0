package io.headrace.jethro.run;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.StreamingJob;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.output.Format;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.Position;
import io.headrace.jethro.split.Source;
import io.headrace.jethro.split.SplitReader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one split of every run that the coordinator plans. A failure is the coordinator's to act on, so it is only stored. */
final class SplitJob implements StreamingJob {
    private static final Logger LOG = LoggerFactory.getLogger(SplitJob.class);
    private static final String RUN_HEADER = "headrace.run";

    private final String split;
    private final Map<String, String> key;
    private final RunSettings settings;
    private final ImportSettings importing;
    private final Database database;
    private final Noticeboard board;
    private final Progress progress;
    private SplitState state = new SplitState("", 0, Position.START, null);

    SplitJob(String split, RunSettings settings, Database database, Noticeboard board, Progress progress) {
        this.split = split;
        this.key = SplitOffset.key(split);
        this.settings = settings;
        this.importing = settings.importing().orElseThrow();
        this.database = database;
        this.board = board;
        this.progress = progress;
    }

    @Override
    public void stream(IngestionRequest request, JobContext context) throws InterruptedException {
        state = SplitOffset.CODEC.decode(context.storedOffset(key)).orElse(state);
        board.post(key, state);
        while (true) {
            Run run = board.await(
                    () -> board.read(RunOffset.KEY, Run.class, RunOffset.CODEC).filter(this::hasWorkIn));
            read(run, Objects.requireNonNull(run.imported().plan()), context);
            board.post(key, state);
        }
    }

    private boolean hasWorkIn(Run run) {
        Plan plan = run.imported().plan();
        return plan != null
                && run.step() == Run.Step.READ
                && !run.failed()
                && plan.fingerprint().equals(importing.fingerprint())
                && plan.splits().contains(split)
                && !state.hasEnded(plan, run.identity().attempt());
    }

    private void read(Run run, Plan plan, JobContext context) throws InterruptedException {
        int attempt = run.identity().attempt();
        state = new SplitState(
                plan.id(), attempt, state.planId().equals(plan.id()) ? state.position() : Position.START, null);
        progress.begin(plan, split, state.position());
        try {
            Source source = Source.describe(importing, run.parameters(), database);
            Format format = Format.of(settings.output(), source.columns());
            SplitReader.Sink sink = (records, reached, rowsSent) -> {
                Receipt receipt = emit(run, records, new SplitState(plan.id(), attempt, reached, null), context);
                progress.reach(split, rowsSent, reached.finished());
                if (reached.finished()) {
                    receipt.awaitAcknowledged();
                }
            };
            new SplitReader(database, source, plan, split, format::newBatch, sink).read(state.position());
        } catch (CancellationException stopped) {
            throw stopped;
        } catch (RuntimeException e) {
            LOG.error("Split {} of run {} failed", split, run.id(), e);
            emit(run, List.of(), new SplitState(plan.id(), attempt, state.position(), Coordinator.describe(e)), context)
                    .awaitAcknowledged();
        } finally {
            progress.end(split);
        }
    }

    private Receipt emit(Run run, List<IngestionRecord> records, SplitState next, JobContext context)
            throws InterruptedException {
        Receipt receipt = context.emit(IngestionResult.under(key)
                .after(SplitOffset.CODEC.encode(state))
                .addAll(records)
                .header(RUN_HEADER, run.id())
                .reaching(SplitOffset.CODEC.encode(next)));
        state = next;
        return receipt;
    }
}
