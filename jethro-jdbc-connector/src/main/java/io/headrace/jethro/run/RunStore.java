package io.headrace.jethro.run;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.StatusEvent;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds the latest run. It is read from the offsets once; each change goes to them and to the split readers. */
final class RunStore {
    private final JobContext context;
    private final SplitStateExchange exchange;
    private @Nullable Run run;

    RunStore(JobContext context, SplitStateExchange exchange) {
        this.context = context;
        this.exchange = exchange;
    }

    Optional<Run> latest() {
        if (run == null) {
            run = RunOffset.CODEC.decode(context.storedOffset(RunOffset.KEY)).orElse(null);
        }
        return Optional.ofNullable(run);
    }

    Instant now() {
        return context.clock().instant();
    }

    Run current() {
        return requireNonNull(run);
    }

    Receipt write(Run next) throws InterruptedException {
        return write(next, IngestionResult.under(RunOffset.KEY));
    }

    Receipt write(Run next, StatusEvent event) throws InterruptedException {
        return write(next, IngestionResult.under(RunOffset.KEY).announcing(event));
    }

    /**
     * Like {@code write}, for a step that may safely be repeated. It does not wait for Kafka while there is no plan,
     * because only a plan concerns the split readers.
     */
    void advance(Run next, Optional<StatusEvent> event) throws InterruptedException {
        IngestionResult.Builder result = IngestionResult.under(RunOffset.KEY);
        event.ifPresent(result::announcing);
        if (next.imported().plan() == null) {
            emit(next, result);
        } else {
            write(next, result);
        }
    }

    private Receipt write(Run next, IngestionResult.Builder result) throws InterruptedException {
        Receipt receipt = emit(next, result);
        receipt.awaitAcknowledged();
        exchange.publishRun(next);
        return receipt;
    }

    private Receipt emit(Run next, IngestionResult.Builder result) throws InterruptedException {
        Receipt receipt = context.emit(result.reaching(RunOffset.CODEC.encode(next)));
        run = next;
        return receipt;
    }
}
