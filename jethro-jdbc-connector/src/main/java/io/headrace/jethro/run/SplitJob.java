package io.headrace.jethro.run;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.StreamingJob;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.output.RecordFormat;
import io.headrace.jethro.split.DescribedQuery;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.SplitPosition;
import io.headrace.jethro.split.SplitReader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads one split of every run. A failure is stored in the split's offset, where the coordinator finds it and fails the
 * run.
 */
final class SplitJob implements StreamingJob {
    private static final Logger LOG = LoggerFactory.getLogger(SplitJob.class);
    private static final String RUN_HEADER = "headrace.run";

    private final String split;
    private final Map<String, String> key;
    private final RunSettings settings;
    private final ImportSettings importing;
    private final Database database;
    private final SplitStateExchange exchange;
    private final SplitMetrics metrics;
    private SplitState state = new SplitState("", 0, SplitPosition.START, null);

    SplitJob(String split, RunSettings settings, Database database, SplitStateExchange exchange, SplitMetrics metrics) {
        this.split = split;
        this.key = SplitOffset.key(split);
        this.settings = settings;
        this.importing = settings.importing().orElseThrow();
        this.database = database;
        this.exchange = exchange;
        this.metrics = metrics;
    }

    @Override
    public void stream(IngestionRequest request, JobContext context) throws InterruptedException {
        state = SplitOffset.CODEC.decode(context.storedOffset(key)).orElse(state);
        exchange.publishSplit(split, state);
        while (true) {
            Run run = exchange.awaitRun(this::hasWorkIn);
            read(run, Objects.requireNonNull(run.imported().plan()), context);
            exchange.publishSplit(split, state);
        }
    }

    private boolean hasWorkIn(Run run) {
        Plan plan = run.imported().plan();
        return plan != null
                && run.step() == Run.Step.READ
                && !run.failed()
                && plan.fits(importing)
                && plan.splits().contains(split)
                && !state.hasEnded(plan, run.identity().attempt());
    }

    private void read(Run run, Plan plan, JobContext context) throws InterruptedException {
        int attempt = run.identity().attempt();
        state = new SplitState(
                plan.id(), attempt, state.planId().equals(plan.id()) ? state.position() : SplitPosition.START, null);
        metrics.begin(plan, split, state.position());
        try {
            DescribedQuery query = DescribedQuery.describe(importing, run.parameters(), database);
            RecordFormat format = RecordFormat.of(settings.output(), query.columns());
            SplitPosition start = state.position().equals(SplitPosition.START)
                    ? SplitPosition.start(
                            new SplitCheck(settings, database, query, plan).needsDigest(),
                            run.imported().snapshot())
                    : state.position();
            SplitReader.Sink sink = (records, reached, rowsSent) -> {
                Receipt receipt = emit(run, records, new SplitState(plan.id(), attempt, reached, null), context);
                metrics.reach(split, rowsSent, reached.finished());
                if (reached.finished()) {
                    receipt.awaitAcknowledged();
                }
            };
            new SplitReader(database, query, plan, split, format::newBatch, sink).read(start);
        } catch (CancellationException stopped) {
            throw stopped;
        } catch (RuntimeException e) {
            LOG.error("Split {} of run {} failed", split, run.id(), e);
            emit(run, List.of(), new SplitState(plan.id(), attempt, state.position(), Coordinator.describe(e)), context)
                    .awaitAcknowledged();
        } finally {
            metrics.end(split);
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
